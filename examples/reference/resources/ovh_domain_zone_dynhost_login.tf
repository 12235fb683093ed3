variable "password" {
  type      = string
  sensitive = true
}

resource "ovh_domain_zone_dynhost_login" "office" {
  zone_name    = "example.com"
  login_suffix = "router"
  sub_domain   = "office"
  password     = var.password
}

# --- suite ---

after {
  sub_domain = "depot"
}

after {
  password = "${var.password}-2"
}

after "replace" {
  login_suffix = "modem"
}

suite {
  exempt = { generated = "The password is required, and the API never shows it." }
}
