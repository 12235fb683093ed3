variable "openstack_password" {
  type      = string
  sensitive = true
}

resource "rancher2_node_template" "worker" {
  name                = "worker"
  cloud_credential_id = rancher2_cloud_credential.openstack.id
  engine_opt          = { "log-driver" = "journald" }
  labels              = { team = "platform" }
  annotations         = { contact = "ops@example.com" }

  openstack_config {
    auth_url          = "https://keystone.example.com/v3"
    region            = "RegionOne"
    availability_zone = "nova"
    domain_name       = "Default"
    tenant_name       = "platform"
    username          = "rancher"
    flavor_name       = "m1.large"
    image_name        = "ubuntu-24.04"
    net_name          = "nodes"
    ssh_user          = "ubuntu"
  }
}

resource "rancher2_cloud_credential" "openstack" {
  name = "openstack"

  openstack_credential_config {
    password = var.openstack_password
  }
}

# --- suite ---

after {
  description              = "For the shop"
  engine_opt               = { "log-driver" = "local" }
  engine_env               = { HTTP_PROXY = "http://proxy.example.com" }
  engine_label             = { tier = "worker" }
  engine_insecure_registry = ["registry.example.com"]
  engine_registry_mirror   = ["https://mirror.example.com"]
  engine_storage_driver    = "overlay2"
  labels                   = { team = "shop" }

  node_taints {
    key   = "workload"
    value = "shop"
  }

  openstack_config {
    auth_url          = "https://keystone.example.com/v3"
    region            = "RegionOne"
    availability_zone = "nova"
    domain_name       = "Default"
    tenant_name       = "platform"
    username          = "rancher"
    flavor_name       = "m1.xlarge"
    image_name        = "ubuntu-24.04"
    net_name          = "nodes"
    ssh_user          = "ubuntu"
    config_drive      = true
  }
}

after "replace" {
  use_internal_ip_address = false
}

spelled {
  name = " worker\n"
}

suite {
  login = "2.11"
}
