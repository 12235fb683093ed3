resource "ovh_vrackservices" "storage" {
  ovh_subsidiary = "FR"

  plan = [{
    plan_code    = "vrack-services"
    duration     = "P1M"
    pricing_mode = "default"
    configuration = [
      { label = "region_name", value = "eu-west-gra" },
    ]
  }]

  target_spec = {
    subnets = [{
      cidr              = "192.168.0.0/24"
      display_name      = "storage"
      service_range     = { cidr = "192.168.0.0/29" }
      service_endpoints = []
    }]
  }
}

# --- suite ---

after {
  target_spec = {
    subnets = [{
      cidr              = "192.168.0.0/24"
      display_name      = "files"
      vlan              = 30
      service_range     = { cidr = "192.168.0.0/29" }
      service_endpoints = []
    }]
  }
}

rival {
  target_spec = {
    subnets = [{
      cidr              = "192.168.0.0/24"
      display_name      = "theirs"
      service_range     = { cidr = "192.168.0.0/29" }
      service_endpoints = []
    }]
  }
}

suite {
  exempt = {
    "campaign" = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
