variable "service_name" {}

data "ovh_cloud_key_manager_secret_consumers" "all" {
  service_name = var.service_name
  secret_id    = ovh_cloud_key_manager_secret.website.id
}

resource "ovh_cloud_key_manager_secret" "website" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "website"
  secret_type  = "OPAQUE"
}

# --- suite ---

resource "ovh_cloud_key_manager_secret_consumer" "balancer" {
  service_name  = var.service_name
  secret_id     = ovh_cloud_key_manager_secret.website.id
  service       = "LOADBALANCER"
  resource_type = "LOADBALANCER"
  resource_id   = "3f6c1a52-7d0e-4b89-a2c4-5e91b7d08f36"
}

expect {
  consumers = [{ id = ovh_cloud_key_manager_secret_consumer.balancer.id }]
}
