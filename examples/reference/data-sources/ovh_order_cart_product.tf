data "ovh_order_cart" "prices" {
  ovh_subsidiary = "FR"
}

data "ovh_order_cart_product" "balancers" {
  cart_id = data.ovh_order_cart.prices.id
  product = "ipLoadbalancing"
}

# --- suite ---

expect {
  result = [{ plan_code = "iplb-lb1" }]
}
