variable "service_name" {}

resource "ovh_cloud_floating_ip" "storefront" {
  service_name = var.service_name
  region       = "GRA11"
  description  = "Named in DNS; keep it when the instance is replaced"
}

# --- suite ---

after {
  description = "Named in DNS"
}

after {
  description = null
}

after "replace" {
  region = "SBG5"
}
