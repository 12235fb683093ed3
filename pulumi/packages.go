package main

// pulumiPackage is what one Pulumi package needs beyond the Terraform provider's schema.
type pulumiPackage struct {
	// The official package's version, for the SDKs warn of a plugin that is older than they are.
	version string
	// Whether a type's first word is its module, and its version suffix is dropped. Otherwise all are in `index`.
	hasModules bool
	// Names that the rule in tokens.go does not give, as `module/Name`, by Terraform type without its prefix.
	resources, lookups map[string]string
	// By type, a list that upstream limits to one item. The official SDK takes the item alone, and protocol 6 cannot
	// tell the bridge so.
	singles map[string]string
	// Types of which the old and the new object cannot exist together, or where deleting the old would undo the new.
	deletedFirst []string
	// The official plugins for providers on Terraform's old SDK delete first whenever the program sets `name`.
	deletesNamedFirst bool
	// For types without an `id`, the property that stands in for it.
	ids map[string]string
}

var packages = map[string]pulumiPackage{
	"etcd": {
		version: "0.1.0",
		deletedFirst: []string{
			"auth", "key", "key_prefix", "range_scoped_state", "role", "synchronized_directory",
			"synchronized_key_prefixes", "user",
		},
	},

	"openstack": {
		version:           "5.5.3",
		hasModules:        true,
		deletesNamedFirst: true,
		resources: map[string]string{
			"blockstorage_qos_association_v3":       "blockstorage/QosAssociationV3",
			"blockstorage_qos_v3":                   "blockstorage/QosV3",
			"blockstorage_quotaset_v3":              "blockstorage/QuoteSetV3",
			"blockstorage_volume_type_access_v3":    "blockstorage/VolumeTypeAccessV3",
			"blockstorage_volume_type_v3":           "blockstorage/VolumeTypeV3",
			"compute_servergroup_v2":                "compute/ServerGroup",
			"identity_group_v3":                     "identity/GroupV3",
			"identity_user_membership_v3":           "identity/UserMembershipV3",
			"lb_listener_v2":                        "loadbalancer/Listener",
			"lb_loadbalancer_v2":                    "loadbalancer/LoadBalancer",
			"lb_member_v2":                          "loadbalancer/Member",
			"lb_members_v2":                         "loadbalancer/Members",
			"lb_monitor_v2":                         "loadbalancer/Monitor",
			"lb_pool_v2":                            "loadbalancer/Pool",
			"networking_floatingip_associate_v2":    "networking/FloatingIpAssociate",
			"networking_floatingip_v2":              "networking/FloatingIp",
			"networking_port_secgroup_associate_v2": "networking/PortSecGroupAssociate",
			"networking_secgroup_rule_v2":           "networking/SecGroupRule",
			"networking_secgroup_v2":                "networking/SecGroup",
			"objectstorage_account_v1":              "objectstorage/AccountV1",
			"objectstorage_object_v1":               "objectstorage/ContainerObject",
			"objectstorage_tempurl_v1":              "objectstorage/TempUrl",
		},
		lookups: map[string]string{
			"blockstorage_availability_zones_v3": "blockstorage/getAvailabilityZonesV3",
			"blockstorage_quotaset_v3":           "blockstorage/getQuotasetV3",
			"blockstorage_snapshot_v3":           "blockstorage/getSnapshotV3",
			"blockstorage_volume_v3":             "blockstorage/getVolumeV3",
			"compute_instance_v2":                "compute/getInstanceV2",
			"compute_servergroup_v2":             "compute/getServergroupV2",
			"identity_project_ids_v3":            "identity/getProjectIdsV3",
			"lb_listener_v2":                     "loadbalancer/getListenerV2",
			"lb_loadbalancer_v2":                 "loadbalancer/getLoadbalancerV2",
			"lb_pool_v2":                         "loadbalancer/getPoolV2",
			"networking_floatingip_v2":           "networking/getFloatingIp",
			"networking_secgroup_v2":             "networking/getSecGroup",
			"networking_subnet_ids_v2":           "networking/getSubnetIdsV2",
		},
		singles: map[string]string{"compute_servergroup_v2": "policies"},
		deletedFirst: []string{
			"blockstorage_qos_association_v3", "blockstorage_quotaset_v3", "blockstorage_volume_attach_v3",
			"blockstorage_volume_type_access_v3", "compute_interface_attach_v2", "compute_volume_attach_v2",
			"identity_role_assignment_v3", "identity_user_membership_v3", "lb_listener_v2", "lb_member_v2",
			"lb_members_v2", "lb_monitor_v2", "lb_pool_v2", "networking_floatingip_associate_v2",
			"networking_port_secgroup_associate_v2", "networking_router_interface_v2", "networking_router_route_v2",
			"networking_secgroup_rule_v2", "networking_subnet_route_v2", "networking_subnet_v2",
			"objectstorage_account_v1",
		},
	},

	"ovh": {
		version:      "2.22.0",
		resources:    map[string]string{"cloud_ssh_key": "index/CloudSSHKey"},
		deletedFirst: []string{"cloud_network_private_vrack_subnet", "cloud_ssh_key", "cloud_storage_file_share_acl"},
		ids:          map[string]string{"cloud_ssh_key": "name"},
	},

	"rancher2": {
		version:           "10.3.0",
		deletesNamedFirst: true,
		deletedFirst:      []string{"node_driver", "node_pool"},
	},
}
