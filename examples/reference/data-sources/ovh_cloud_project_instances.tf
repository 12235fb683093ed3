variable "service_name" {}

data "ovh_cloud_project_instances" "all" {
  service_name = var.service_name
  region       = "GRA11"
}

# --- suite ---

variable "image_id" {}
variable "flavor_id" {}

resource "ovh_cloud_project_instance" "web" {
  service_name   = var.service_name
  region         = "GRA11"
  name           = "web"
  billing_period = "hourly"

  flavor {
    flavor_id = var.flavor_id
  }

  boot_from {
    image_id = var.image_id
  }

  network {
    public = true
  }

  ssh_key {
    name = "operator"
  }
}

expect {
  instances = [{ name = "web", status = "ACTIVE" }]
}
