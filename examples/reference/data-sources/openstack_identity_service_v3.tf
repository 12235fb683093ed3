data "openstack_identity_service_v3" "compute" {
  type = "compute"
}
