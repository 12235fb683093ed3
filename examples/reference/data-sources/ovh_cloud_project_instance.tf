variable "service_name" {}

data "ovh_cloud_project_instance" "web" {
  service_name = var.service_name
  region       = "GRA11"
  instance_id  = "9d2f6c81-4e07-4a53-b9c6-1f8a7e30d5b2"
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

instead {
  service_name = var.service_name
  region       = "GRA11"
  instance_id  = ovh_cloud_project_instance.web.id
}

expect {
  flavor_name = "b3-8"
  ssh_key     = "operator"
  addresses   = [{ ip = "203.0.113.50", version = 4 }]
}
