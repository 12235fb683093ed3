resource "ovh_ip_service" "mail" {
  ovh_subsidiary = "FR"
  description    = "Outgoing mail"

  plan {
    plan_code    = "ip-failover-ripe"
    duration     = "P1M"
    pricing_mode = "default"

    configuration {
      label = "country"
      value = "FR"
    }
  }
}

# --- suite ---

after {
  description = "All mail"
}

suite {
  exempt = {
    "changes.description"    = "An empty one is none, which leaves it as it is."
    "changes.ovh_subsidiary" = "An empty one is none, which leaves it as it is."
    "campaign"               = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
