resource "ovh_vrack_ipv6" "public" {
  service_name = "pn-10042"
  block        = "2001:db8:200::/56"
}

resource "ovh_vrack_ipv6_routed_subrange" "containers" {
  service_name    = ovh_vrack_ipv6.public.service_name
  block           = ovh_vrack_ipv6.public.block
  routed_subrange = "2001:db8:200:1::/64"
  nexthop         = "2001:db8:200::10"
}

# --- suite ---

after "replace" {
  nexthop = "2001:db8:200::11"
}

suite {
  import_id = "${self.service_name},${self.block},${self.routed_subrange}"
}
