data "openstack_workflow_workflow_v2" "rotate" {
  name = "rotate_keys"
}
