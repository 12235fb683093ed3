variable "password" {
  sensitive = true
}

resource "ovh_hosting_privatedatabase_user" "shop" {
  service_name = "ab12345-001"
  user_name    = "shop"
  password     = var.password
}

# --- suite ---

after {
  password = "${var.password}2"
}

after "replace" {
  user_name = "billing"
}

suite {
  exempt = {
    "generated" = "The password is required, and the API never returns it."
    "rival"     = "Only the password changes in place, and it cannot be read."
  }
}
