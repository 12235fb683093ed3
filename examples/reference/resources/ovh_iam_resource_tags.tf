resource "ovh_iam_resource_tags" "server" {
  urn  = "urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"
  tags = { environment = "staging", team = "shop" }
}

# --- suite ---

after {
  tags = { environment = "production" }
}

rival {
  tags = { environment = "test" }
}

refused "which is OVHcloud's" {
  tags = { "ovh:type" = "vps" }
}

refused "may have only" {
  tags = { team = "the shop" }
}
