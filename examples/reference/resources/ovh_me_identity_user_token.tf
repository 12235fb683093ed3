variable "password" {
  sensitive = true
}

resource "ovh_me_identity_user_token" "backups" {
  user_login  = ovh_me_identity_user.robot.login
  name        = "backups"
  description = "For the nightly backup"
  expires_at  = "2040-01-31T12:00:00Z"
}

resource "ovh_me_identity_user" "robot" {
  login    = "robot"
  email    = "robot@example.com"
  password = var.password
}

# --- suite ---

after {
  description = "For all backups"
  expires_at  = "2041-01-31T14:00:00+02:00"
}

after "replace" {
  name = "restores"
}

suite {
  exempt = {
    "import.token" = "The API shows it only once."
  }
}
