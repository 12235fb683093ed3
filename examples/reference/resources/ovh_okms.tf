resource "ovh_okms" "main" {
  ovh_subsidiary = "FR"
  region         = "eu-west-gra"
  display_name   = "main"
}

# --- suite ---

after {
  display_name = "payments"
}

after "replace" {
  region = "eu-west-rbx"
}

suite {
  exempt = {
    "campaign" = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
