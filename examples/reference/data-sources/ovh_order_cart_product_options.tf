data "ovh_order_cart" "prices" {
  ovh_subsidiary = "FR"
}

data "ovh_order_cart_product_options" "zones" {
  cart_id   = data.ovh_order_cart.prices.id
  product   = "ipLoadbalancing"
  plan_code = "iplb-lb1"
}

# --- suite ---

expect {
  result = [{ plan_code = "iplb-zone-lb1-gra", family = "zone" }, { plan_code = "iplb-zone-lb1-rbx" }]
}
