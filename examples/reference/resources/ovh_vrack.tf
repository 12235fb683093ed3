resource "ovh_vrack" "backbone" {
  ovh_subsidiary = "FR"
  name           = "backbone"
  description    = "Joins the regions"

  plan {
    plan_code    = "vrack"
    duration     = "P1M"
    pricing_mode = "default"
  }
}

# --- suite ---

after {
  name        = "spine"
  description = "Joins all regions"
}

after "replace" {
  ovh_subsidiary = "DE"
}

suite {
  exempt = {
    "campaign" = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
