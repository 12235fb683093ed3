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

# --- suite ---

after "replace" {
  name      = "shop"
  user_data = "#cloud-config"
}

refused "use `count`" {
  bulk = 2
}

suite {
  exempt = {
    "generated" = "The API does not show the required arguments that an instance was made with."
  }
}
