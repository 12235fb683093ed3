data "openstack_networking_port_ids_v2" "of_instance" {
  device_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
}
