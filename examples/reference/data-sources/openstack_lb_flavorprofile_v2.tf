data "openstack_lb_flavorprofile_v2" "redundant" {
  name = "redundant"
}
