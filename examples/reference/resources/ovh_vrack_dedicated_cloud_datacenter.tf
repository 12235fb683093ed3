resource "ovh_vrack_dedicated_cloud_datacenter" "shop" {
  service_name = "pn-10042"
  datacenter   = "pcc-192-0-2-10_datacenter1042"
}

# --- suite ---

after {
  service_name = "pn-10043"
}

rival {
  service_name = "pn-10043"
}

refused "cannot move to pn-404" {
  service_name = "pn-404"
}

suite {
  import_id = "${self.service_name}/${self.datacenter}"
  exempt    = { deleted = "A datacenter is always in a vRack, so a destroy leaves it where it is." }
}
