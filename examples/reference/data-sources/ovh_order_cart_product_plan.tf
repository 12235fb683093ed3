data "ovh_order_cart" "prices" {
  ovh_subsidiary = "FR"
}

data "ovh_order_cart_product_plan" "balancer" {
  cart_id        = data.ovh_order_cart.prices.id
  product        = "ipLoadbalancing"
  plan_code      = "iplb-lb1"
  price_capacity = "renew"
}

# --- suite ---

expect {
  selected_price = [{ duration = "P1M", price = [{ value = 12 }] }]
}
