resource "openstack_compute_interface_attach_v2" "storage" {
  instance_id = "0b6f3c52-8e1d-4a79-b2c4-7f5e9d1a3c68"
  network_id  = "9a27d4e1-b6c3-4f58-8d02-1c7e5a3b9f46"
  fixed_ip    = "10.8.0.15"
}
