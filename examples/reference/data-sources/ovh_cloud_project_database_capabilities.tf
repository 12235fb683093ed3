variable "service_name" {}

data "ovh_cloud_project_database_capabilities" "offer" {
  service_name = var.service_name
}

# --- suite ---

expect {
  engines = [{ name = "postgresql", versions = ["16", "17"] }]
  flavors = [{ name = "db1-4", memory = 4 }]
  plans   = [{ backup_retention = "P2D" }]
}
