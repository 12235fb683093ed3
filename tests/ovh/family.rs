//! The data sources, and what is particular to the types around an instance.

use serde_json::json;
use tetra_harness::Action::Replace;
use tetra_harness::{Apply, Cli, Fail, Plan, State, Step};
use tetra_ovh_sim::{OTHER_PROJECT, PROJECT};

use crate::support::*;

const GROUP: &str = "ovh_cloud_instance_group.it";
const KEY: &str = "ovh_cloud_ssh_key.it";
const FIREWALL: &str = "ovh_cloud_security_group.it";
const NETWORK: &str = "ovh_cloud_network_private_vrack.it";
const SUBNET: &str = "ovh_cloud_network_private_vrack_subnet.it";
const GATEWAY: &str = "ovh_cloud_gateway.it";
const FLOATING: &str = "ovh_cloud_floating_ip.it";
const VOLUME: &str = "ovh_cloud_storage_block_volume.it";
const SNAPSHOT: &str = "ovh_cloud_storage_block_volume_snapshot.it";
const BACKUP: &str = "ovh_cloud_storage_block_volume_backup.it";
const SHARE: &str = "ovh_cloud_storage_file_share.it";
const ACL: &str = "ovh_cloud_storage_file_share_acl.it";
const SHARE_NETWORK: &str = "ovh_cloud_storage_file_share_network.it";
const SHARE_SNAPSHOT: &str = "ovh_cloud_storage_file_share_snapshot.it";

/// The types that can change in place.
pub const MUTABLE: [&str; 11] =
    [WEB, FIREWALL, NETWORK, SUBNET, GATEWAY, FLOATING, VOLUME, SNAPSHOT, BACKUP, SHARE, SHARE_SNAPSHOT];

/// One of each type. `edition`, 1 or 2, is in every argument that can change in place.
pub fn resources(edition: u8) -> String {
    let named = format!(r#"name = "name-{edition}""#);
    let described = format!(r#"{named}; description = "text {edition}""#);
    let (flavor, image, private) = (flavor("b3-8"), image("Debian 13"), on_network("it", ","));
    let (volume_type, model) = if edition == 1 { ("CLASSIC", "S") } else { ("HIGH_SPEED", "M") };
    let rules = format!(
        r#"{{ direction = "INGRESS", ethernet_type = "IPV4", protocol = "TCP", port_range_min = 8{edition}, port_range_max = 90 }},
           {{ direction = "EGRESS", ethernet_type = "IPV6", remote_ip_prefix = "2001:db8::/32", description = "out" }}"#
    );
    let subnet = format!(
        r#"{described}; network_id = {NETWORK}.id; cidr = "10.0.0.0/24"; dns_nameservers = ["10.0.0.{edition}"]
           dhcp_enabled = {}; allocation_pools = [{{ start = "10.0.0.{edition}0", end = "10.0.0.99" }}]"#,
        edition == 1
    );
    let share = format!(r#"protocol = "NFS"; share_type = "STANDARD_1AZ"; share_network_id = {SHARE_NETWORK}.id"#);
    let others = [
        ("instance_group", r#"name = "apart"; policy = "AFFINITY""#.to_owned()),
        ("ssh_key", r#"name = "a key?"; public_key = "ssh-ed25519 AAAA me""#.to_owned()),
        ("security_group", format!("{described}; rule = [{rules}]")),
        ("network_private_vrack", format!(r#"{named}; description = "fixed"; vlan_id = 0"#)),
        ("network_private_vrack_subnet", subnet),
        (
            "gateway",
            format!(
                r#"{described}; subnet_ids = [{SUBNET}.id]; external_gateway = {{ enabled = true, model = "{model}" }}"#
            ),
        ),
        ("floating_ip", format!(r#"description = "text {edition}""#)),
        (
            "storage_block_volume",
            format!(r#"{named}; size = {edition}0; volume_type = "{volume_type}"; encryption = {{ enabled = true }}"#),
        ),
        ("storage_block_volume_snapshot", format!("{described}; volume_id = {VOLUME}.id")),
        ("storage_block_volume_backup", format!("{described}; volume_id = {VOLUME}.id")),
        ("storage_file_share_network", format!(r#"name = "nfs"; {}"#, on_network("it", ";"))),
        ("storage_file_share", format!("{described}; size = {edition}50; {share}")),
        (
            "storage_file_share_acl",
            format!(r#"share_id = {SHARE}.id; access_to = "10.0.0.0/24"; access_level = "READ_WRITE""#),
        ),
        ("storage_file_share_snapshot", format!("{described}; share_id = {SHARE}.id")),
    ];
    let web = format!(
        r#"{named}; flavor_id = "{flavor}"; image_id = "{image}"; networks = [{{ {private} }}]; depends_on = [{GATEWAY}]"#
    );
    others.iter().map(|(kind, arguments)| resource(kind, "it", arguments)).collect::<String>()
        + &resource("instance", "web", &web)
}

/// Each type's two data sources: the attribute that holds its list, and an attribute that both must show.
const LOOKUPS: [(&str, &str, &str); 15] = [
    (WEB, "instances", "flavor_id"),
    (GROUP, "instance_groups", "policy"),
    (KEY, "ssh_keys", "public_key"),
    (FIREWALL, "security_groups", "rule"),
    (NETWORK, "networks", "vlan_id"),
    (SUBNET, "subnets", "allocation_pools"),
    (GATEWAY, "gateways", "external_gateway"),
    (FLOATING, "floating_ips", "description"),
    (VOLUME, "volumes", "volume_type"),
    (SNAPSHOT, "snapshots", "volume_id"),
    (BACKUP, "backups", "description"),
    (SHARE, "file_shares", "share_network_id"),
    (ACL, "share_acls", "access_level"),
    (SHARE_NETWORK, "share_networks", "subnet_id"),
    (SHARE_SNAPSHOT, "share_snapshots", "share_id"),
];

fn kind(address: &str) -> &str {
    address.trim_start_matches("ovh_cloud_").split('.').next().unwrap()
}

pub fn data_sources() -> String {
    let of_family = LOOKUPS.map(|(address, ..)| {
        let (scope, filter) = match address {
            SUBNET => (format!("network_id = {NETWORK}.id"), String::new()),
            ACL => (format!("share_id = {SHARE}.id"), String::new()),
            SNAPSHOT | BACKUP => (String::new(), format!(r#"region = "GRA11"; volume_id = {VOLUME}.id"#)),
            VOLUME | SHARE | SHARE_NETWORK => (String::new(), r#"region = "GRA11""#.to_owned()),
            _ => Default::default(),
        };
        let key = if address == KEY { "name" } else { "id" };
        data(kind(address), &format!("{scope}; {key} = {address}.{key}"))
            + &data(&format!("{}s", kind(address)), &format!("{scope}; {filter}; depends_on = [{address}]"))
    });
    of_family.concat()
        + &data("instance_flavor", &format!(r#"id = "{}""#, flavor("b3-16")))
        + &data("instance_image", &format!(r#"id = "{}""#, image("Debian 12")))
        + &data("instance_flavors", "")
        + &data("instance_images", r#"region = "SBG5""#)
}

fn check_data_sources(state: &State) {
    for (address, list, attribute) in LOOKUPS {
        let (kind, expected) = (kind(address), state.get(address, attribute));
        assert!(!expected.is_null());
        assert_eq!(state.get(&format!("data.ovh_cloud_{kind}.it"), attribute), expected, "{kind}");
        let listed = state.get(&format!("data.ovh_cloud_{kind}s.it"), list);
        assert_eq!(listed.as_array().unwrap().last().unwrap()[attribute], expected, "{kind}s");
    }
    assert_eq!(state.get("data.ovh_cloud_storage_block_volume.it", "status"), "AVAILABLE");
    assert_eq!(state.get("data.ovh_cloud_gateway.it", "location.region"), "GRA11");
    assert_eq!(state.get("data.ovh_cloud_instance_flavor.it", "ram"), 16000);
    assert_eq!(state.get("data.ovh_cloud_instance_image.it", "name"), "Debian 12");
    assert_eq!(state.get("data.ovh_cloud_instance_flavors.it", "flavors.#"), 12);
    assert_eq!(state.get("data.ovh_cloud_instance_images.it", "images.#"), 3);
}

#[test]
fn every_type_is_looked_up() {
    let cloud = simulator();
    scenario(&cloud)
        .step(
            Apply::config(resources(1) + &data_sources())
                .no_warnings()
                .attr(SUBNET, "gateway_ip", "10.0.0.1")
                .check(check_data_sources),
        )
        .run(Cli::Tofu);
}

#[test]
fn removed_and_empty_arguments_clear_the_server_and_settle() {
    let cloud = simulator();
    let config = |firewall: &str, gateway: &str| {
        network("it", "FD00:0::/64")
            + &resource("security_group", "it", &format!(r#"name = "fw"; {firewall}"#))
            + &resource("gateway", "it", &format!(r#"name = "gw"; {gateway}"#))
            + &resource("ssh_key", "it", r#"name = "key"; public_key = "ssh-ed25519 AAAA me\r\n""#)
    };
    let rule = r#"rule = [{ direction = "INGRESS", ethernet_type = "IPV6", remote_ip_prefix = "2001:DB8:0::/32", protocol = "" }]"#;
    let is_bare = |_: &State| {
        for (route, name) in [("/securityGroup", "fw"), ("/gateway", "gw")] {
            let spec = &cloud.find(route, name).unwrap()["targetSpec"];
            assert!(!["old", "INGRESS", "\"id\""].iter().any(|trace| spec.to_string().contains(trace)), "{spec}");
        }
    };
    scenario(&cloud)
        .step(Apply::config(config(
            &format!(r#"description = "old"; {rule}"#),
            &format!(r#"description = "old"; subnet_ids = [{SUBNET}.id]"#),
        )))
        .step(
            Apply::config(config("rule = []", r#"description = """#)).attr(FIREWALL, "rule", json!([])).check(is_bare),
        )
        .run(Cli::Terraform);
}

#[test]
fn plans_warn_of_lost_data_and_refuse_what_cannot_work() {
    let cloud = simulator();
    let copies = resource("storage_block_volume_backup", "it", &format!(r#"name = "copy"; volume_id = {VOLUME}.id"#))
        + &volume("restored", &format!("create_from = {{ backup_id = {BACKUP}.id }}"));
    scenario(&cloud)
        .step(Apply::config(volume("it", "") + &copies).attr(VOLUME, "volume_type", "CLASSIC"))
        .step(
            Plan::config(volume("it", "encryption = { enabled = true }") + &copies)
                .expect(VOLUME, Replace)
                .warns("`encryption`"),
        )
        .step(Plan::config(volume("it", "").replace("size = 10", "size = 5") + &copies).warns("cannot shrink"))
        .step(
            Fail::validate(
                volume("a", r#"create_from = { backup_id = "b", snapshot_id = "s" }"#)
                    + &volume("b", r#"create_from = { image_id = "i" }"#)
                    + &resource("network_private_vrack", "it", r#"name = "n"; vlan_id = 5000"#)
                    + &resource("instance_group", "it", r#"name = "n"; policy = "NEAR""#),
                "snapshot_id",
            )
            .and("needs a `volume_type`")
            .and("from 0 to 4096")
            .and("ANTI_AFFINITY"),
        )
        .run(Cli::Tofu);
}

#[test]
fn the_project_falls_back_to_its_variable() {
    const VARIABLE: &str = "OVH_CLOUD_PROJECT_SERVICE";
    let cloud = simulator();
    let config = (volume("it", "") + &data("floating_ips", "")).replace(&format!("service_name = \"{PROJECT}\""), "");
    scenario(&cloud)
        .step(Fail::plan(config.clone(), VARIABLE))
        .step(Step::custom(|workspace| workspace.set_env(VARIABLE, PROJECT)))
        .step(Apply::config(config).attr(VOLUME, "service_name", PROJECT).attr(
            "data.ovh_cloud_floating_ips.it",
            "service_name",
            PROJECT,
        ))
        .step(Step::custom(|workspace| workspace.set_env(VARIABLE, OTHER_PROJECT)))
        .step(Plan::again().expect(VOLUME, Replace).warns("`service_name`"))
        .run(Cli::Tofu);
}

#[test]
fn a_value_that_the_api_did_not_echo_is_still_sent_and_an_empty_description_clears() {
    let cloud = simulator();
    let config = |model: &str, description: &str| {
        volume("it", r#"volume_type = ""; create_from = {}"#)
            + &resource(
                "gateway",
                "it",
                &format!(r#"name = "gw"; external_gateway = {{ enabled = true, model = {model} }}"#),
            )
            + &resource(
                "storage_block_volume_backup",
                "it",
                &format!(r#"name = "b"; volume_id = {VOLUME}.id; description = "{description}""#),
            )
    };
    scenario(&cloud)
        .step(Apply::config(config("null", "old")))
        .step(Apply::config(config(r#""L""#, "")).attr(GATEWAY, "current_state.external_gateway.model", "L").check(
            |_| {
                assert_eq!(cloud.find("/storage/block/backup", "b").unwrap()["targetSpec"]["description"], "");
            },
        ))
        .step(Apply::config(config(r#""L""#, "").replace("create_from = {}", "")).no_warnings())
        .step(Apply::config(config(r#""L""#, "")).no_warnings())
        .run(Cli::Tofu);
}
