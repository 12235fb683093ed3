variable "service_name" {}
variable "image_id" {}

data "ovh_cloud_project_image" "web" {
  service_name = var.service_name
  image_id     = var.image_id
}

# --- suite ---

expect {
  name = "Debian 13"
  size = 2.5
}
