resource "openstack_networking_secgroup_v2" "database" {
  name                 = "database"
  description          = "No outgoing traffic"
  delete_default_rules = true
}
