resource "ovh_cloud_project" "shop" {
  ovh_subsidiary = "FR"
  description    = "Shop"

  plan {
    plan_code    = "project.2018"
    duration     = "P1M"
    pricing_mode = "default"
  }
}

# --- suite ---

after {
  description = "Shop and warehouse"
}

suite {
  exempt = {
    "changes.description"    = "An empty one is none, which leaves it as it is."
    "changes.ovh_subsidiary" = "An empty one is none, which leaves it as it is."
    "campaign"               = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
