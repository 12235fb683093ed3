variable "service_name" {}

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 18
  regions      = ["GRA11"]
}

resource "ovh_cloud_project_network_private_subnet_v2" "web" {
  service_name = var.service_name
  region       = "GRA11"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  name         = "web"
  cidr         = "10.0.0.0/24"
}

resource "ovh_cloud_project_loadbalancer" "shop" {
  service_name = var.service_name
  region_name  = "GRA11"
  name         = "shop"
  description  = "In front of the shop"
  flavor_id    = "846f3045-7eb8-106a-a406-23c0e217dc0c"

  network = {
    private = {
      network = {
        id        = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
        subnet_id = ovh_cloud_project_network_private_subnet_v2.web.id
      }
    }
  }

  listeners = [{
    port     = 80
    protocol = "http"
    pool = {
      algorithm = "roundRobin"
      protocol  = "http"
      members   = [{ address = "10.0.0.11", protocol_port = 8080 }]
      health_monitor = {
        name         = "alive"
        monitor_type = "tcp"
        delay        = 5
        timeout      = 3
        max_retries  = 2
      }
    }
  }]
}

# --- suite ---

after {
  name        = "store"
  description = "In front of the store"
  flavor_id   = "0ca08824-c496-37b0-a3c3-6739d0c0cadc"
}

after "replace" {
  listeners = [{ port = 443, protocol = "tcp" }]
}
