variable "service_name" {}

resource "ovh_cloud_project_failover_ip_attach" "shop" {
  service_name = var.service_name
  ip           = "203.0.113.77"
  routed_to    = "5c1e7a90-3b24-4d6f-8e15-a2f9c0d47b38"
}

# --- suite ---

after "replace" {
  routed_to = "e4d80b63-6a1f-4c97-b052-7f3c9e1a8d25"
}

suite {
  exempt = {
    "deleted" = "An address cannot be detached."
  }
}
