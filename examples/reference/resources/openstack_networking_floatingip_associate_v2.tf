resource "openstack_networking_floatingip_associate_v2" "bastion" {
  floating_ip = "203.0.113.20"
  port_id     = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
}
