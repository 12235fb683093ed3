variable "project_id" {
  type = string
}

data "openstack_networking_quota_v2" "analytics" {
  project_id = var.project_id
}
