resource "openstack_sharedfilesystem_sharenetwork_v2" "shop" {
  name                 = "shop"
  neutron_net_id       = openstack_networking_network_v2.shop.id
  neutron_subnet_id    = openstack_networking_subnet_v2.shop.id
  security_service_ids = [openstack_sharedfilesystem_securityservice_v2.directory.id]
}

resource "openstack_sharedfilesystem_securityservice_v2" "directory" {
  name   = "directory"
  type   = "ldap"
  server = "directory.example.com"
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

# --- suite ---

resource "openstack_sharedfilesystem_securityservice_v2" "standby" {
  name   = "standby"
  type   = "ldap"
  server = "standby.example.com"
}

data "openstack_sharedfilesystem_sharenetwork_v2" "found" {
  neutron_net_id      = openstack_sharedfilesystem_sharenetwork_v2.shop.neutron_net_id
  security_service_id = one(openstack_sharedfilesystem_sharenetwork_v2.shop.security_service_ids)
  depends_on          = [openstack_sharedfilesystem_sharenetwork_v2.shop]

  lifecycle {
    postcondition {
      condition     = length(self.security_service_ids) == 1
      error_message = "It did not find what was made."
    }
  }
}

after {
  description          = "For uploads"
  security_service_ids = [openstack_sharedfilesystem_securityservice_v2.standby.id]
}
