variable "service_name" {}

data "ovh_cloud_project_rancher_plan" "all" {
  project_id = var.service_name
}

# --- suite ---

expect {
  plans = [{ name = "OVHCLOUD_EDITION" }, { name = "STANDARD" }]
}
