resource "openstack_vpnaas_endpoint_group_v2" "office" {
  name      = "office"
  type      = "cidr"
  endpoints = ["172.16.0.0/16", "172.17.0.0/16"]
}

# --- suite ---

after {
  description = "Both floors"
}

after "replace" {
  endpoints = ["172.16.0.0/16"]
}
