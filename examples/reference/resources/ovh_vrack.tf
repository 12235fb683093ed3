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
    "changes.description"    = "An empty one is none, which leaves it as it is."
    "changes.name"           = "An empty one is none, which leaves it as it is."
    "changes.ovh_subsidiary" = "An empty one is none, which leaves it as it is."
    "campaign"               = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
