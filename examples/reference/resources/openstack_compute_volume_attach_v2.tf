resource "openstack_compute_volume_attach_v2" "data" {
  instance_id = "0b6f3c52-8e1d-4a79-b2c4-7f5e9d1a3c68"
  volume_id   = "c41e7a90-3d25-4b86-a1f7-5e2c8b6d0f39"
}
