data "rancher2_node_driver" "openstack" {
  name = "openstack"
}
