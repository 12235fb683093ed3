data "ovh_email_domain_accounts" "shop" {
  domain      = "example.com"
  description = "Shop"
}

# --- suite ---

resource "ovh_email_domain_account" "orders" {
  domain       = "example.com"
  account_name = "orders"
  description  = "Shop"
  password     = "correct-horse-7"
}

resource "ovh_email_domain_account" "press" {
  domain       = "example.com"
  account_name = "press"
  description  = "Office"
  password     = "correct-horse-7"
}

expect {
  accounts = ["orders"]
}
