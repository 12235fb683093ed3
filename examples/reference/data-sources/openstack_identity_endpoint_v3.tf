data "openstack_identity_endpoint_v3" "swift" {
  service_type    = "object-store"
  endpoint_region = "RegionOne"
}
