variable "project_id" {
  type = string
}

data "openstack_compute_quotaset_v2" "analytics" {
  project_id = var.project_id
}
