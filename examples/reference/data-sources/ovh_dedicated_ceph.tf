data "ovh_dedicated_ceph" "shop" {
  service_name = "94d8a3f0-6c1b-4e27-b5d9-0f7e2a4c8b63"
}

# --- suite ---

expect {
  ceph_mons = ["192.0.2.51", "192.0.2.52"]
  size      = 3
  status    = "INSTALLED"
}
