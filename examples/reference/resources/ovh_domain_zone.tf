resource "ovh_domain_zone" "shop" {
  ovh_subsidiary = "FR"

  plan {
    plan_code    = "zone"
    duration     = "P1Y"
    pricing_mode = "default"

    configuration {
      label = "zone"
      value = "shop.example.com"
    }

    configuration {
      label = "template"
      value = "minimized"
    }
  }
}

# --- suite ---

after {
  plan {
    plan_code    = "zone"
    duration     = "P1Y"
    pricing_mode = "default"

    configuration {
      label = "zone"
      value = "shop.example.com"
    }

    configuration {
      label = "template"
      value = "basic"
    }
  }
}

suite {
  exempt = {
    "changes.ovh_subsidiary" = "An empty one is none, which leaves it as it is."
    "campaign"               = "A lost reply may leave an unpaid order, which no plan removes."
    "rival"                  = "Nothing of a zone is changed in place."
  }
}
