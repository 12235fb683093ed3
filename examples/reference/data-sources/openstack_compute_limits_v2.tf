variable "project_id" {
  type = string
}

data "openstack_compute_limits_v2" "analytics" {
  project_id = var.project_id
}
