resource "ovh_dedicated_ceph_acl" "web" {
  service_name = "94d8a3f0-6c1b-4e27-b5d9-0f7e2a4c8b63"
  network      = "203.0.113.0"
  netmask      = "255.255.255.240"
}

# --- suite ---

after "replace" {
  netmask = "255.255.255.0"
}
