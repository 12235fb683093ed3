resource "ovh_vps" "web" {
  ovh_subsidiary = "FR"
  display_name   = "web"
  image_id       = "45b2f222-ab10-44ed-863f-720942762b6f"
  public_ssh_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 admin@example.com"

  do_not_send_password = true

  plan = [{
    plan_code    = "vps-2025-model1"
    duration     = "P1M"
    pricing_mode = "default"
    configuration = [
      { label = "vps_datacenter", value = "GRA" },
      { label = "vps_os", value = "Debian 13" },
    ]
  }]
}

# --- suite ---

after {
  display_name = "www"
  netboot_mode = "local"
}

after {
  image_id = "7c1d9e30-64f2-4b8a-a5c7-0e3b9d2f6a18"
}

refused "only reports" {
  vcore = 8
}

suite {
  exempt = {
    "campaign" = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
