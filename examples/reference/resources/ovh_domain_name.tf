resource "ovh_domain_name" "shop" {
  ovh_subsidiary = "FR"
  domain_name    = "example.org"

  target_spec = {
    dns_configuration = {
      name_servers = [{ name_server = "ns1.example.net" }, { name_server = "ns2.example.net" }]
    }
  }
}

# --- suite ---

after {
  target_spec = {
    dns_configuration = {
      name_servers = [{ name_server = "dns1.example.net" }, { name_server = "dns2.example.net" }]
    }
  }
}

rival {
  target_spec = {
    dns_configuration = {
      name_servers = [{ name_server = "other1.example.net" }, { name_server = "other2.example.net" }]
    }
  }
}

suite {
  exempt = {
    "changes.target_spec" = "An empty one is none, which leaves it as it is."
    "campaign"            = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
