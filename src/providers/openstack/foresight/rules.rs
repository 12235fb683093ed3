//! What each type refers to, offers to others, and takes of the quotas.

use super::kind::*;
use super::quota::{CINDER, DESIGNATE, MANILA, NEUTRON, NOVA, OCTAVIA};
use super::{compute, fact};
use crate::framework::foresight::Key::{Id, Name, NameOrId};
use crate::framework::foresight::Offered::{Any, As, Nameless};
use crate::framework::foresight::Share::{Each, One, OneUnless, Size};
use crate::framework::foresight::{Amount, Rule, Sketch, Thing};

/// A type that only counts towards one quota.
macro_rules! counted {
    ($type_name:literal, $family:ident, $meter:literal) => {
        Rule { takes: &[($family, $meter, One)], ..Rule::of($type_name) }
    };
}

/// A type that may bring about, or give access to, anything of these kinds.
macro_rules! opening {
    ($type_name:literal, $($kind:ident),+) => {
        Rule { offers: &[$(($kind, Any)),+], ..Rule::of($type_name) }
    };
}

pub const ALL: &[Rule] = &[
    compute::needs::RULE,
    Rule { offers: &[(KEY_PAIR, As("name"))], ..Rule::of("openstack_compute_keypair_v2") },
    Rule { offers: &[(FLAVOR, As("name")), (FLAVOR, As("flavor_id"))], ..Rule::of("openstack_compute_flavor_v2") },
    Rule {
        offers: &[(SERVER_GROUP, Nameless)],
        takes: &[(NOVA, "server_groups", One)],
        ..Rule::of("openstack_compute_servergroup_v2")
    },
    Rule {
        refers: &[("instance_id", INSTANCE, Id)],
        more: |sketch| {
            // That option is for clouds on which Cinder must not be asked.
            if sketch.object.get("vendor_options").at(0).get("ignore_volume_confirmation").is_empty() {
                sketch.refer("volume_id", VOLUME, Id);
            }
        },
        ..Rule::of("openstack_compute_volume_attach_v2")
    },
    Rule {
        refers: &[("instance_id", INSTANCE, Id), ("port_id", PORT, Id), ("network_id", NETWORK, Id)],
        takes: &[(NEUTRON, "port", OneUnless("port_id"))],
        ..Rule::of("openstack_compute_interface_attach_v2")
    },
    opening!("openstack_compute_aggregate_v2", COMPUTE_ZONE),
    opening!("openstack_compute_flavor_access_v2", FLAVOR),
    opening!("openstack_compute_quotaset_v2", NOVA),
    opening!("openstack_identity_limit_v3", NOVA),
    opening!("openstack_identity_registered_limit_v3", NOVA),
    Rule { offers: &[(IMAGE, As("name")), (IMAGE, As("image_id"))], ..Rule::of("openstack_images_image_v2") },
    opening!("openstack_images_image_access_v2", IMAGE),
    opening!("openstack_images_image_access_accept_v2", IMAGE),
    Rule {
        refers: &[("volume_type", VOLUME_TYPE, NameOrId), ("availability_zone", VOLUME_ZONE, Name)],
        offers: &[(VOLUME, Nameless)],
        more: volume,
        ..Rule::of("openstack_blockstorage_volume_v3")
    },
    Rule { offers: &[(VOLUME_TYPE, As("name"))], ..Rule::of("openstack_blockstorage_volume_type_v3") },
    opening!("openstack_blockstorage_volume_type_access_v3", VOLUME_TYPE),
    opening!("openstack_blockstorage_quotaset_v3", CINDER),
    Rule { offers: &[(NETWORK, As("name"))], ..counted!("openstack_networking_network_v2", NEUTRON, "network") },
    Rule {
        refers: &[("network_id", NETWORK, Id)],
        offers: &[(SUBNET, Nameless)],
        ..counted!("openstack_networking_subnet_v2", NEUTRON, "subnet")
    },
    Rule {
        refers: &[
            ("network_id", NETWORK, Id),
            ("fixed_ip.subnet_id", SUBNET, Id),
            ("security_group_ids", SECURITY_GROUP, Id),
        ],
        offers: &[(PORT, Nameless)],
        ..counted!("openstack_networking_port_v2", NEUTRON, "port")
    },
    Rule {
        refers: &[("external_network_id", NETWORK, Id)],
        ..counted!("openstack_networking_router_v2", NEUTRON, "router")
    },
    Rule {
        refers: &[("subnet_id", SUBNET, Id)],
        takes: &[(NEUTRON, "port", OneUnless("port_id"))],
        ..Rule::of("openstack_networking_router_interface_v2")
    },
    Rule { more: floating_ip, ..counted!("openstack_networking_floatingip_v2", NEUTRON, "floatingip") },
    Rule {
        offers: &[(SECURITY_GROUP, As("name"))],
        more: security_group,
        ..counted!("openstack_networking_secgroup_v2", NEUTRON, "security_group")
    },
    counted!("openstack_networking_secgroup_rule_v2", NEUTRON, "security_group_rule"),
    counted!("openstack_networking_subnetpool_v2", NEUTRON, "subnetpool"),
    counted!("openstack_networking_trunk_v2", NEUTRON, "trunk"),
    Rule {
        offers: &[(NETWORK, Any), (SUBNET, Any), (SECURITY_GROUP, Any)],
        ..counted!("openstack_networking_rbac_policy_v2", NEUTRON, "rbac_policy")
    },
    opening!("openstack_networking_quota_v2", NEUTRON),
    counted!("openstack_fw_group_v2", NEUTRON, "firewall_group"),
    counted!("openstack_fw_policy_v2", NEUTRON, "firewall_policy"),
    counted!("openstack_fw_rule_v2", NEUTRON, "firewall_rule"),
    counted!("openstack_vpnaas_service_v2", NEUTRON, "vpnservice"),
    counted!("openstack_vpnaas_endpoint_group_v2", NEUTRON, "endpoint_group"),
    counted!("openstack_vpnaas_ike_policy_v2", NEUTRON, "ikepolicy"),
    counted!("openstack_vpnaas_ipsec_policy_v2", NEUTRON, "ipsecpolicy"),
    counted!("openstack_vpnaas_site_connection_v2", NEUTRON, "ipsec_site_connection"),
    Rule {
        refers: &[
            ("vip_subnet_id", SUBNET, Id),
            ("vip_network_id", NETWORK, Id),
            ("vip_port_id", PORT, Id),
            ("flavor_id", LB_FLAVOR, Id),
        ],
        takes: &[(OCTAVIA, "load_balancer", One), (NEUTRON, "port", OneUnless("vip_port_id"))],
        ..Rule::of("openstack_lb_loadbalancer_v2")
    },
    counted!("openstack_lb_listener_v2", OCTAVIA, "listener"),
    counted!("openstack_lb_pool_v2", OCTAVIA, "pool"),
    counted!("openstack_lb_member_v2", OCTAVIA, "member"),
    Rule { takes: &[(OCTAVIA, "member", Each("member"))], ..Rule::of("openstack_lb_members_v2") },
    counted!("openstack_lb_monitor_v2", OCTAVIA, "health_monitor"),
    counted!("openstack_lb_l7policy_v2", OCTAVIA, "l7policy"),
    counted!("openstack_lb_l7rule_v2", OCTAVIA, "l7rule"),
    opening!("openstack_lb_quota_v2", OCTAVIA),
    Rule {
        refers: &[
            ("share_type", SHARE_TYPE, NameOrId),
            ("availability_zone", SHARE_ZONE, Name),
            ("share_network_id", SHARE_NETWORK, Id),
            ("snapshot_id", SHARE_SNAPSHOT, Id),
        ],
        takes: &[(MANILA, "shares", One), (MANILA, "gigabytes", Size("size"))],
        ..Rule::of("openstack_sharedfilesystem_share_v2")
    },
    Rule {
        offers: &[(SHARE_NETWORK, Nameless)],
        ..counted!("openstack_sharedfilesystem_sharenetwork_v2", MANILA, "share_networks")
    },
    counted!("openstack_dns_zone_v2", DESIGNATE, "zones"),
    opening!("openstack_dns_quota_v2", DESIGNATE),
    Rule {
        refers: &[("flavor_id", FLAVOR, Id), ("network.uuid", NETWORK, Id)],
        ..Rule::of("openstack_db_instance_v1")
    },
    Rule {
        refers: &[("flavor_id", FLAVOR, NameOrId), ("image_id", IMAGE, NameOrId)],
        ..Rule::of("openstack_containerinfra_nodegroup_v1")
    },
    Rule {
        refers: &[("keypair", KEY_PAIR, Name), ("flavor", FLAVOR, NameOrId), ("master_flavor", FLAVOR, NameOrId)],
        ..Rule::of("openstack_containerinfra_cluster_v1")
    },
    opening!(
        "openstack_orchestration_stack_v1",
        IMAGE,
        FLAVOR,
        KEY_PAIR,
        NETWORK,
        SECURITY_GROUP,
        VOLUME_TYPE,
        SHARE_TYPE
    ),
];

fn volume(sketch: &mut Sketch) {
    let (volume, size) = (sketch.object, sketch.object.get("size").as_integer().map(Amount::Fixed));
    charge_volume(sketch, size.clone(), volume.get("volume_type").as_str(), false);
    for (path, kind, by) in [
        // Cinder takes an image's name too.
        ("image_id", IMAGE, NameOrId as fn(_) -> _),
        ("snapshot_id", SNAPSHOT, Id),
        ("source_vol_id", VOLUME, Id),
        ("backup_id", BACKUP, Id),
    ] {
        if let Some((source, size)) = sketch.refer(path, kind, by).zip(size.clone()) {
            fill_volume(sketch, path, size, &source);
        }
    }
}

/// A volume counts towards the project's totals, and towards those of its type.
pub fn charge_volume(sketch: &mut Sketch, size: Option<Amount>, volume_type: Option<&str>, outlives: bool) {
    let of_type = volume_type.filter(|it| !it.is_empty()).map(|it| format!("_{it}"));
    for ending in [String::new()].into_iter().chain(of_type) {
        sketch.charge(CINDER, &format!("volumes{ending}"), Amount::Fixed(1), outlives);
        if let Some(size) = &size {
            sketch.charge(CINDER, &format!("gigabytes{ending}"), size.clone(), outlives);
        }
    }
}

/// A new volume must be able to hold its source.
pub fn fill_volume(sketch: &mut Sketch, path: &str, size: Amount, source: &Thing) {
    let problem = format!("A volume of {{have}} GiB is too small for its {}, which needs {{want}} GiB", source.kind);
    sketch.need_at_least(path, size, source.fact(fact::SIZE), problem);
}

/// An address stays in a pool that is renamed.
fn floating_ip(sketch: &mut Sketch) {
    if sketch.prior.is_null() {
        sketch.refer("pool", NETWORK, NameOrId);
    }
}

/// Neutron gives each group a way out for IPv4 and one for IPv6.
fn security_group(sketch: &mut Sketch) {
    if sketch.object.get("delete_default_rules").is_empty() {
        sketch.take(NEUTRON, "security_group_rule", Amount::Fixed(2));
    }
}
