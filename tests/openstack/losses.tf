resource "openstack_dns_zone_v2" "it" {
  name  = "example.com."
  email = "hostmaster@example.org"
}

resource "openstack_sharedfilesystem_share_v2" "it" {
  name        = "uploads"
  share_proto = "NFS"
  size        = 1
}

resource "openstack_keymanager_secret_v1" "it" {}

resource "openstack_db_instance_v1" "it" {
  name      = "shop"
  flavor_id = "2"
  size      = 1

  datastore {
    type    = "mysql"
    version = "8.4"
  }
}

resource "openstack_db_database_v1" "it" {
  instance_id = openstack_db_instance_v1.it.id
  name        = "orders"
}

resource "openstack_orchestration_stack_v1" "it" {
  name          = "empty"
  template_opts = { Bin = "heat_template_version: 2021-04-16" }
}

resource "openstack_containerinfra_clustertemplate_v1" "it" {
  name          = "stable"
  coe           = "kubernetes"
  image         = "lab-kubernetes"
  flavor        = "m1.small"
  master_flavor = "m1.small"
}

resource "openstack_containerinfra_cluster_v1" "it" {
  name                = "shop"
  cluster_template_id = openstack_containerinfra_clustertemplate_v1.it.id
}
