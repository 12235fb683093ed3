resource "openstack_bgpvpn_v2" "backbone" {
  name          = "backbone"
  route_targets = ["64512:1"]
}

# --- suite ---

after {
  name           = "core"
  local_pref     = 200
  route_targets  = ["64512:1", "64512:2"]
  import_targets = ["64512:3"]
}

after "replace" {
  type = "l2"
}

suite {
  login = "admin"
}
