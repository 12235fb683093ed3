data "ovh_me_identity_user" "support" {
  user = "support"
}

# --- suite ---

variable "password" {
  sensitive = true
}

resource "ovh_me_identity_user" "support" {
  login    = "support"
  email    = "support@example.com"
  password = var.password
}

expect {
  email = "support@example.com"
  group = "DEFAULT"
}
