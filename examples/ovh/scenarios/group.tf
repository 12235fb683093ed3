# Members of an anti-affinity group run on different hosts.

resource "ovh_cloud_instance_group" "apart" {
  service_name = var.project
  region       = local.region
  name         = "apart"
  policy       = "ANTI_AFFINITY"
}

resource "ovh_cloud_instance" "replica" {
  count = 2

  service_name = var.project
  region       = local.region
  name         = "replica-${count.index}"
  flavor_id    = local.flavor_id
  image_id     = local.image_id
  group_id     = ovh_cloud_instance_group.apart.id
  networks     = [{ auto_assign_public_ip = true }]
}
