data "ovh_me_paymentmean_bankaccount" "oldest" {
  state      = "valid"
  use_oldest = true
}

# --- suite ---

expect {
  id          = "2"
  description = "Reserve"
  default     = false
}
