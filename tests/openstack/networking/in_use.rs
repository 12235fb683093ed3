//! Deletes that are refused because the object is in use: the warning, the error, and the remedies that they name.

use serde_json::json;
use tetra_harness::{Apply, Cli, Fail, Plan, Step, Workspace};

use super::*;
use crate::support::{Project, TETRA};

const CREATE_FIRST: &str = "lifecycle { create_before_destroy = true }";

/// A group for a port, and groups that an instance names. `used` are those that it has.
fn groups(lifecycle: &str, is_replaced: bool, names: &[&str], used: &[&str]) -> String {
    format!(
        r#"
        resource "openstack_networking_network_v2" "net" {{}}
        resource "openstack_networking_subnet_v2" "net" {{
          network_id = openstack_networking_network_v2.net.id
          cidr       = "10.7.0.0/24"
        }}
        resource "openstack_networking_secgroup_v2" "api" {{
          name                 = "api"
          delete_default_rules = {is_replaced}
          {lifecycle}
        }}
        resource "openstack_networking_port_v2" "vip" {{
          name               = "vip"
          network_id         = openstack_networking_subnet_v2.net.network_id
          security_group_ids = [openstack_networking_secgroup_v2.api.id]
        }}
        resource "openstack_networking_secgroup_v2" "named" {{
          for_each = toset({names:?})
          name     = each.key
          {lifecycle}
        }}
        resource "openstack_compute_instance_v2" "vm" {{
          name            = "vm"
          image_name      = "lab-image"
          flavor_id       = "1"
          security_groups = [for name in {used:?} : openstack_networking_secgroup_v2.named[name].name]
          network {{ uuid = openstack_networking_subnet_v2.net.network_id }}
        }}
        "#
    )
}

#[test]
fn b33_b34_a_group_that_is_replaced_or_swapped_while_in_use() {
    let project = Project::new();
    let dead_end = groups("", true, &["new"], &["new"]);
    project
        .member()
        .scenario()
        .step(Apply::config(groups("", false, &["old"], &["old"])))
        .step(
            Plan::config(&dead_end)
                .warns("port \"vip\"")
                .warns("held by openstack_compute_instance_v2 \"vm\", until the change to `security_groups`"),
        )
        .step(
            Fail::apply(dead_end, "port \"vip\"")
                .and("of instance \"vm\"")
                .and("create_before_destroy")
                .and("take two applies"),
        )
        .step(Apply::config(groups(CREATE_FIRST, true, &["old", "new"], &["new"])).no_warnings())
        // The second of the two applies, together with a swap that now takes one.
        .step(Apply::config(groups(CREATE_FIRST, true, &["newer"], &["newer"])).no_warnings())
        .step(Step::custom(|workspace| {
            let planned = workspace.run(&["plan", "-destroy", "-json"]).assert_success();
            assert!(!planned.mentions("in use"), "{planned}");
        }))
        .check_destroyed(nothing_is_left(project.member()))
        .run(Cli::Terraform);
}

#[test]
fn what_others_have_made_is_named_and_the_destroy_goes_through_without_it() {
    let project = Project::new();
    let (user, made) = (project.admin(), std::cell::RefCell::new(Vec::new()));
    let config = include_str!("held.tf").replace("example", &crate::support::unique("example"));
    let hold = |state: &State| {
        let make = |service, path: &str, kind: &str, mut fields: Value| {
            fields["name"] = format!("their-{}", made.borrow().len()).into();
            let id = user.api.create(service, path, kind, fields);
            made.borrow_mut().push((service, format!("{path}/{id}")));
            id
        };
        let neutron = |kind: &str, fields| make(Service::Network, path(kind, "").trim_end_matches('/'), kind, fields);
        let id = |kind: &str| state.id(&at(kind, "it"));
        let port = neutron("port", json!({"network_id": id("network"), "qos_policy_id": id("qos_policy")}));
        neutron("trunk", json!({"port_id": id("port")}));
        let network = neutron("network", json!({}));
        neutron("subnet", json!({"network_id": network, "ip_version": 4, "subnetpool_id": id("subnetpool")}));
        let policy = json!({"egress_firewall_policy_id": state.id("openstack_fw_policy_v2.it")});
        make(Service::Network, "/v2.0/fwaas/firewall_groups", "firewall_group", policy);
        let volume = json!({"volume_id": state.id("openstack_blockstorage_volume_v3.it")});
        make(Service::Volume, "/snapshots", "snapshot", volume);
        let share = json!({"share_id": state.id("openstack_sharedfilesystem_share_v2.it")});
        make(Service::SharedFileSystem, "/snapshots", "snapshot", share);
        let typed = json!({"size": 1, "volume_type": state.id("openstack_blockstorage_volume_type_v3.it")});
        make(Service::Volume, "/volumes", "volume", typed);
        for ((service, path), kind) in made.borrow()[5..].iter().zip(["snapshot", "snapshot", "volume"]) {
            user.api.wait_for(*service, path, &format!("/{kind}/status"), "available");
        }
        neutron("port", json!({"network_id": state.id(&at("network", "bare"))}));
        let address =
            json!({"floating_network_id": state.string(&at("router", "it"), "external_network_id"), "port_id": port});
        let address = user.api.create(Service::Network, "/v2.0/floatingips", "floatingip", address);
        made.borrow_mut().push((Service::Network, path("floatingip", &address)));
    };
    let release = |_: &State| {
        for (service, path) in made.borrow().iter().rev() {
            user.api.delete(*service, path);
            user.api.wait_until_gone(*service, path);
        }
    };
    let holders = [
        "port \"their-0\"",
        "trunk \"their-1\"",
        "subnet \"their-3\"",
        "firewall group \"their-4\"",
        "snapshot \"their-5\"",
        "snapshot \"their-6\"",
        "volume \"their-7\"",
        "port \"their-8\"",
    ];
    user.scenario()
        .step(Apply::config(&config))
        .step(Step::outside(hold))
        .step(Step::custom(|workspace| {
            // The other holders might belong to the configuration, and go in time.
            let warnings = workspace.run(&["plan", "-destroy", "-json"]).assert_success().warnings();
            let in_use: Vec<_> = warnings.iter().filter(|it| it.mentions("it is in use")).collect();
            assert_eq!(in_use.len(), 2, "{in_use:?}");
            assert!(in_use.iter().all(|it| it.mentions("snapshot \"their-")), "{in_use:?}");
        }))
        .step(holders.into_iter().fold(Fail::destroy("- floating IP \"198.18."), Fail::and))
        .step(Step::outside(release))
        .step(Apply::config(&config))
        .run(Cli::Tofu);
}

/// Each object of `held_elsewhere.tf` that is labelled `theirs` belongs to another stack.
#[test]
fn what_another_stack_holds_is_named_in_every_service() {
    let project = Project::new();
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    let config = include_str!("held_elsewhere.tf").replace("example", &crate::support::unique("example"));
    workspace.configure(project.admin().provider("") + &config);
    workspace.apply().assert_success();
    let whole = workspace.read("terraform.tfstate");
    let listed = workspace.run(&["state", "list"]).assert_success().stdout;
    let theirs = listed.lines().filter(|it| it.contains(".theirs"));
    workspace.run(&["state", "rm"].into_iter().chain(theirs).collect::<Vec<_>>()).assert_success();

    let refused = workspace.run(&["destroy", "-auto-approve", "-json", "-parallelism=20"]);
    for (held, holder) in [
        ("networking_segment_v2", "their-subnet"),
        ("networking_addressscope_v2", "their-pool"),
        ("networking_address_group_v2", "security group rule"),
        ("networking_router_v2", "their-interface"),
        ("vpnaas_service_v2", "their-connection"),
        ("vpnaas_ike_policy_v2", "their-connection"),
        ("vpnaas_ipsec_policy_v2", "their-connection"),
        ("vpnaas_endpoint_group_v2", "their-connection"),
        ("lb_pool_v2", "their-policy"),
        ("lb_flavor_v2", "their-balancer"),
        ("lb_flavorprofile_v2", "their-flavor"),
        ("containerinfra_clustertemplate_v1", "their-cluster"),
        ("sharedfilesystem_sharenetwork_v2", "their-share"),
        ("sharedfilesystem_securityservice_v2", "their-share-network"),
    ] {
        let errors = refused.errors();
        let error = errors.iter().find(|it| it.mentions(&format!("openstack_{held}")));
        assert!(error.is_some_and(|it| it.mentions("It is held by") && it.mentions(holder)), "{held}: {refused}");
    }

    workspace.write("terraform.tfstate", whole);
    workspace.destroy().assert_success();
}
