data "ovh_order_cart" "prices" {
  ovh_subsidiary = "FR"
}

data "ovh_order_cart_product_options_plan" "zone" {
  cart_id           = data.ovh_order_cart.prices.id
  product           = "ipLoadbalancing"
  plan_code         = "iplb-lb1"
  options_plan_code = "iplb-zone-lb1-rbx"
  price_capacity    = "renew"
}

# --- suite ---

expect {
  plan_code      = "iplb-zone-lb1-rbx"
  selected_price = [{ duration = "P1M", price = [{ value = 5 }] }]
}
