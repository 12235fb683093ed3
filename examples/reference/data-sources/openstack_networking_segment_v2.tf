data "openstack_networking_segment_v2" "rack" {
  name = "rack-2"
}
