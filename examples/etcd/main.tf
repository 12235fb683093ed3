# Nothing here names tetra: this is a configuration for the upstream provider, run with `tetra exec -- tofu ...`.
terraform {
  required_providers {
    etcd = {
      source  = "ferlab-ste-justine/etcd"
      version = "0.11.0"
    }
  }
}

# The endpoint comes from ETCDCTL_ENDPOINTS.
provider "etcd" {
  skip_tls = true
}

resource "etcd_key" "greeting" {
  key   = "/demo/greeting"
  value = "hello"
}

resource "etcd_key_prefix" "settings" {
  prefix = "/demo/settings/"

  keys {
    key   = "replicas"
    value = "3"
  }

  keys {
    key   = "log_level"
    value = "info"
  }
}
