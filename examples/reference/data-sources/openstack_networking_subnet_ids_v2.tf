data "openstack_networking_subnet_ids_v2" "public" {
  network_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  ip_version = 4
  sort_key   = "name"
}
