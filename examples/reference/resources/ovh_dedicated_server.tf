resource "ovh_dedicated_server" "database" {
  ovh_subsidiary = "FR"
  display_name   = "database"
  os             = "debian12_64"
  monitoring     = true

  customizations = {
    hostname = "db.example.com"
  }

  plan = [{
    plan_code    = "24adv01"
    duration     = "P1M"
    pricing_mode = "default"
    configuration = [
      { label = "dedicated_datacenter", value = "gra" },
      { label = "dedicated_os", value = "none_64.en" },
      { label = "region", value = "europe" },
    ]
  }]
}

# --- suite ---

after {
  display_name = "primary"
  monitoring   = false
  rescue_mail  = "admin@example.com"
}

after {
  os = "debian13_64"
  storage = [{
    partitioning = {
      layout = [{ file_system = "ext4", mount_point = "/", raid_level = 0, size = 0 }]
    }
  }]
}

suite {
  exempt = {
    "campaign" = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
