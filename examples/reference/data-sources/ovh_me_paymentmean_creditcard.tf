data "ovh_me_paymentmean_creditcard" "reserve" {
  description_regexp = "^Res"
  states             = ["valid"]
}

# --- suite ---

expect {
  id    = "2"
  state = "valid"
}
