variable "service_name" {}

data "ovh_cloud_project_rancher" "main" {
  project_id = var.service_name
  id         = "2e8d6c15-94a7-4b03-a1f9-c5b70e3d8a42"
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
  id = ovh_cloud_project_rancher.main.id
}

expect {
  target_spec   = { name = "main", plan = "STANDARD" }
  current_state = { url = ovh_cloud_project_rancher.main.current_state.url }
}
