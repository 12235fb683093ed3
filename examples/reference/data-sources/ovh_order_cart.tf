data "ovh_order_cart" "prices" {
  ovh_subsidiary = "fr"
  description    = "Prices"
  assign         = true
}

# --- suite ---

expect {
  description = "Prices"
  read_only   = false
}
