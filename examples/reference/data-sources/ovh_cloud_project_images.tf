variable "service_name" {}

data "ovh_cloud_project_images" "linux" {
  service_name = var.service_name
  region       = "GRA11"
  os_type      = "linux"
}

# --- suite ---

expect {
  images = [{ name = "Debian 13" }, { name = "Debian 12" }, { name = "Ubuntu 24.04" }]
}
