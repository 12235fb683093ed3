data "ovh_email_domain_account" "orders" {
  domain       = "example.com"
  account_name = "orders"
}

# --- suite ---

resource "ovh_email_domain_account" "orders" {
  domain       = "example.com"
  account_name = "orders"
  description  = "Shop"
  password     = "correct-horse-7"
}

expect {
  email       = "orders@example.com"
  description = "Shop"
}
