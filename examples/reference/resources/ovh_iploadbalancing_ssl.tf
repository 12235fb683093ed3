variable "certificate" {
  type = string
}

variable "private_key" {
  type      = string
  sensitive = true
}

resource "ovh_iploadbalancing_ssl" "shop" {
  service_name = "loadbalancer-7f3a"
  display_name = "shop"
  certificate  = var.certificate
  key          = var.private_key
}

# --- suite ---

variable "next_certificate" {
  type = string
}

after {
  display_name = "storefront"
}

after "replace" {
  certificate = var.next_certificate
}

suite {
  exempt = { generated = "The certificate and key are required, and the API shows neither." }
}
