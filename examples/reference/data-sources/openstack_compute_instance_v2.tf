data "openstack_compute_instance_v2" "bastion" {
  id = "0b6f3c52-8e1d-4a79-b2c4-7f5e9d1a3c68"
}
