data "openstack_sharedfilesystem_availability_zones_v2" "all" {}
