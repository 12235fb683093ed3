variable "service_name" {}

resource "ovh_cloud_project_kube" "shop" {
  service_name = var.service_name
  name         = "shop"
  region       = "GRA11"
  version      = "1.32"
  plan         = "standard"

  private_network_id = "5b1c7e02-3d4a-4f68-9a57-0c8e2d6f1b94"
  nodes_subnet_id    = "8e4f0a19-6c2b-4d73-b5e1-97a3c0d82f46"
}

# --- suite ---

after {
  name                     = "shop-eu"
  update_policy            = "MINIMAL_DOWNTIME"
  load_balancers_subnet_id = "c2a9d5f7-1e08-4b36-8f4c-5d7b3e9a0c12"

  private_network_configuration {
    default_vrack_gateway              = "192.0.2.1"
    private_network_routing_as_default = true
  }

  customization_apiserver {
    admissionplugins {
      enabled  = ["NodeRestriction"]
      disabled = ["AlwaysPullImages"]
    }
  }

  customization_kube_proxy {
    iptables {
      min_sync_period = "PT0S"
      sync_period     = "PT45S"
    }
  }

  customization_cilium {
    hubble {
      enabled = true
      ui {
        enabled = false
      }
    }
  }
}

after {
  version                       = "1.33"
  private_network_configuration = null
  customization_kube_proxy      = null
}

after "replace" {
  version         = "1.32"
  kube_proxy_mode = "ipvs"

  ip_allocation_policy {
    pods_ipv4_cidr     = "10.20.0.0/16"
    services_ipv4_cidr = "10.30.0.0/16"
  }
}

refused "only go from 1.32 to 1.33" {
  version = "1.34"
}

refused "cannot change its `plan`" {
  plan = "free"
}

suite {
  exempt = {
    "changes.name"            = "An empty text leaves the choice to the server, which keeps what it has."
    "changes.nodes_subnet_id" = "An empty text leaves the choice to the server, which keeps what it has."
    "changes.version"         = "An empty text leaves the choice to the server, which keeps what it has."
  }
}
