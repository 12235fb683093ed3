variable "service_name" {}

data "ovh_cloud_project_rancher_capabilities_version" "main" {
  project_id = var.service_name
  rancher_id = "2e8d6c15-94a7-4b03-a1f9-c5b70e3d8a42"
}

# --- suite ---

resource "ovh_cloud_project_rancher" "main" {
  project_id = var.service_name
  target_spec = {
    name = "main"
    plan = "STANDARD"
  }
}

instead {
  rancher_id = ovh_cloud_project_rancher.main.id
}

expect {
  versions = [{ name = "2.13.1", status = "AVAILABLE" }]
}
