# SHUTOFF keeps the instance's place on its host; SHELVED gives it up. ACTIVE starts either again.

resource "ovh_cloud_instance" "standby" {
  for_each = toset(["SHUTOFF", "SHELVED"])

  service_name = var.project
  region       = local.region
  name         = "standby-${lower(each.key)}"
  flavor_id    = local.flavor_id
  image_id     = local.image_id
  power_state  = each.key
  networks     = [{ auto_assign_public_ip = true }]
}
