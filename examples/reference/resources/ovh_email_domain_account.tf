variable "password" {
  type      = string
  sensitive = true
}

resource "ovh_email_domain_account" "orders" {
  domain       = "example.com"
  account_name = "orders"
  description  = "Orders from the shop"
  password     = var.password
}

# --- suite ---

after {
  description = "Orders and returns"
  size        = 2500000000
  password    = "${var.password}-2"
}

after "replace" {
  account_name = "returns"
}

suite {
  exempt = { generated = "The password is required, and the API never shows it." }
}
