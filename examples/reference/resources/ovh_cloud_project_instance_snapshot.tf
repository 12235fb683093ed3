variable "service_name" {}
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

resource "ovh_cloud_project_instance_snapshot" "web" {
  service_name = var.service_name
  instance_id  = ovh_cloud_project_instance.web.id
  name         = "before-upgrade"
}

# --- suite ---

after "replace" {
  name = "after-upgrade"
}

suite {
  exempt = {
    "generated" = "The API does not show which instance was copied."
  }
}
