variable "service_name" {}

data "ovh_cloud_key_manager_container_consumer" "balancer" {
  service_name = var.service_name
  container_id = ovh_cloud_key_manager_container.website.id
  consumer_id  = ovh_cloud_key_manager_container_consumer.balancer.id
}

resource "ovh_cloud_key_manager_container_consumer" "balancer" {
  service_name  = var.service_name
  container_id  = ovh_cloud_key_manager_container.website.id
  service       = "LOADBALANCER"
  resource_type = "LOADBALANCER"
  resource_id   = "3f6c1a52-7d0e-4b89-a2c4-5e91b7d08f36"
}

resource "ovh_cloud_key_manager_container" "website" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "website"
  type         = "GENERIC"
}

# --- suite ---

expect {
  service     = "LOADBALANCER"
  resource_id = ovh_cloud_key_manager_container_consumer.balancer.resource_id
}
