resource "ovh_hosting_privatedatabase" "blog" {
  ovh_subsidiary = "FR"
  display_name   = "blog"

  advanced_configuration = {
    max_connections = "200"
  }

  plan {
    plan_code    = "private-sql-512-instance"
    duration     = "P1M"
    pricing_mode = "default"

    configuration {
      label = "dc"
      value = "gra3"
    }

    configuration {
      label = "engine"
      value = "postgresql_17"
    }
  }
}

# --- suite ---

after {
  display_name           = "journal"
  advanced_configuration = { max_connections = "50" }
}

refused "names another service" {
  service_name = "ab12345-001"
}

suite {
  exempt = {
    "changes.display_name"           = "An empty one is none, which leaves it as it is."
    "changes.ovh_subsidiary"         = "An empty one is none, which leaves it as it is."
    "campaign"                       = "A lost reply may leave an unpaid order, which no plan removes."
    "changes.advanced_configuration" = "A parameter that is left out keeps its value: the API cannot unset one."
  }
}
