resource "ovh_iploadbalancing" "front" {
  ovh_subsidiary    = "FR"
  display_name      = "front"
  ssl_configuration = "intermediate"

  plan {
    plan_code    = "iplb-lb1"
    duration     = "P1M"
    pricing_mode = "default"
  }

  plan_option {
    plan_code    = "iplb-zone-lb1-gra"
    duration     = "P1M"
    pricing_mode = "default"
  }
}

# --- suite ---

after {
  display_name      = "front door"
  ssl_configuration = "modern"
}

suite {
  exempt = {
    "changes.display_name"   = "An empty one is none, which leaves it as it is."
    "changes.ovh_subsidiary" = "An empty one is none, which leaves it as it is."
    "campaign"               = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
