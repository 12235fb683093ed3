data "ovh_okms_secret" "database" {
  okms_id      = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
  path         = "shop/database"
  include_data = true
}

# --- suite ---

resource "ovh_okms_secret" "database" {
  okms_id = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
  path    = "shop/database"
  version = { data = jsonencode({ user = "shop" }) }
}

expect {
  version = 1
  data    = jsonencode({ user = "shop" })
}
