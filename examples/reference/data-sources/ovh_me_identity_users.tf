data "ovh_me_identity_users" "all" {}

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
  users = ["support"]
}
