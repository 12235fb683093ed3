resource "openstack_networking_subnetpool_v2" "teams" {
  name              = "teams"
  prefixes          = ["10.65.0.0/16", "10.64.0.0/16"]
  default_prefixlen = 24
}

# --- suite ---

resource "openstack_networking_addressscope_v2" "routed" {
  name = "routed"
}

data "openstack_networking_subnetpool_v2" "found" {
  name = openstack_networking_subnetpool_v2.teams.name

  lifecycle {
    postcondition {
      condition     = self.id == openstack_networking_subnetpool_v2.teams.id && self.default_prefixlen > 20
      error_message = "It did not find what was made."
    }
  }
}

after {
  description       = "One subnet for each team"
  default_prefixlen = 26
  default_quota     = 1024
  address_scope_id  = openstack_networking_addressscope_v2.routed.id
  tags              = ["private"]
}

after {
  prefixes         = ["10.64.0.0/15", "10.80.0.0/16"]
  address_scope_id = null
}

spelled {
  prefixes = ["10.64.0.0/15"]
}

refused "not that of the `prefixes`" {
  ip_version = 6
}

suite {
  exempt = {
    "drift.tags" = "It names only what must be there. What others add shows in `all_tags`."
    "revert"     = "A pool cannot shrink."
  }
}
