variable "service_name" {}

data "ovh_cloud_project_rancher_version" "all" {
  project_id = var.service_name
}

# --- suite ---

expect {
  versions = [{ name = "2.12.3" }, { name = "2.13.1" }]
}
