//! `tetra adopt` on a project that holds the example.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;
use tetra_harness::{Apply, Cli, Implementation, State, Step, Workspace};

use super::example;
use crate::support::{Project, Service, TETRA, User, unique};

/// Applies the example with DNS and a share, and gives `test` an empty folder with the same login.
fn with_project(test: impl Fn(&User, &State, Workspace)) {
    let project = Project::new();
    let user = project.member();
    let folder = || Workspace::new(TETRA, Cli::Tofu, &["openstack"]).as_shipped().logged_in_as(&user.provider(""));
    example(user)
        .env("TF_VAR_name", unique("cluster"))
        .step(Apply::config(include_str!("dns_and_share.tf")))
        .step(Step::outside(|state| test(user, state, folder())))
        .run(Cli::Tofu);
}

fn count_types<'a>(types: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    types.filter_map(|it| it.split(['.', '\t']).next()).for_each(|name| *counts.entry(name).or_default() += 1);
    counts
}

fn plans_only_imports(folder: &mut Workspace) {
    for cli in Cli::BOTH {
        folder.switch_cli(cli);
        folder.assert_only_imports();
    }
}

#[test]
fn a_project_is_adopted_as_it_was_written() {
    with_project(|user, state, mut folder| {
        fs::remove_file(folder.path("versions.tf")).unwrap();
        folder.write("openstack_dns.tf", "# Mine.\n");
        folder.adopt(TETRA, &[]).assert_success();
        assert_eq!(folder.read("openstack_dns.tf"), "# Mine.\n");
        folder.run(&["fmt", "-check", "-diff"]).assert_success();

        let imports = folder.read("imports.tf");
        let adopted = count_types(imports.lines().filter_map(|line| line.strip_prefix("  to = ")));
        assert_eq!(adopted, count_types(state.managed().into_iter()), "no more and no less than the example has");
        let families = ["blockstorage", "compute", "dns_2", "lb", "networking", "sharedfilesystem"];
        let written: String = families.map(|family| folder.read(&format!("openstack_{family}.tf"))).concat();
        for address in state.managed().into_iter().filter(|it| !it.contains("keypair")) {
            assert!(!written.contains(&state.id(address)), "{address} is named by its id:\n{written}");
        }
        for reference in
            [".vip_port_id", "data.openstack_networking_network_v2.public.id", "_v2.home.id", "group = openstack_"]
        {
            assert!(written.contains(reference), "{reference} is missing:\n{written}");
        }
        for default in ["admin_state_up", "region", "tenant_id", "gateway_ip", "mac_address", "enable_dhcp"] {
            assert!(!written.contains(default), "{default} is written:\n{written}");
        }
        fs::remove_file(folder.path("upstream_override.tf")).unwrap();
        plans_only_imports(&mut folder);

        // Once it is all imported, or in some state, only what someone adds is found.
        let group = state.id("openstack_networking_secgroup_v2.nodes");
        let rule = json!({"security_group_id": group, "direction": "ingress", "protocol": "udp"});
        let rule = user.api.create(Service::Network, "/v2.0/security-group-rules", "security_group_rule", rule);
        folder.write("~/state", state.text());
        let elsewhere = [folder.path("~/empty"), folder.path("~/state")].map(|it| it.display().to_string());
        for place in [&["."][..], &[&elsewhere[0], "--state", &elsewhere[1]]] {
            let listed = folder.adopt(TETRA, &[place, &["--list"]].concat()).assert_success().stdout;
            assert!(listed.starts_with(&format!("openstack_networking_secgroup_rule_v2\t{rule}\t")), "{listed}");
            assert_eq!(listed.lines().count(), 1, "{listed}");
        }

        user.api.call(Service::Network, "PUT", &format!("/v2.0/security-groups/{group}/tags/audited")).succeed();
        for (filters, expected) in [
            (["--tag=audited", "--type=*networking*"], [("secgroup_rule_v2", 3), ("secgroup_v2", 1)]),
            (["--name=*-worker-1", "--type=openstack_compute_*"], [("instance_v2", 1), ("volume_attach_v2", 1)]),
        ] {
            let listed = folder.adopt(TETRA, &[&elsewhere[0], "--list", filters[0], filters[1]]).stdout;
            let found: Vec<_> = count_types(listed.lines())
                .into_iter()
                .map(|(name, count)| (name.splitn(3, '_').last().unwrap(), count))
                .collect();
            assert_eq!(found, expected, "{filters:?}");
        }
    });
}

#[test]
#[ignore = "needs PEERS"]
fn peer_an_adopted_project_plans_only_imports() {
    with_project(|_, _, mut folder| {
        folder.adopt(TETRA, &[]).assert_success();
        for implementation in [Implementation::Upstream, Implementation::Tetra] {
            folder.switch_to(implementation);
            plans_only_imports(&mut folder);
        }
    });
}
