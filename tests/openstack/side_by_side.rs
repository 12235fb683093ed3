//! tetra and upstream in one stack, with `provider = tetra` on chosen resources.

use std::fs;

use tetra_harness::{Cli, Running, Workspace, required_providers, upstream_binary, upstream_source};

use crate::support::{Project, TETRA};

/// Both in a mirror, from which `init` installs them.
fn install_both(workspace: &Workspace) {
    let mirror = workspace.path("~/mirror");
    let install = ["install", "--only", "openstack", "--dir"];
    Running::start(workspace.command(TETRA).args(install).arg(&mirror)).wait().assert_success();
    let ours = mirror.join("tetra.invalid/tetra/openstack").join(env!("CARGO_PKG_VERSION"));
    let platform = fs::read_dir(ours).unwrap().next().unwrap().unwrap().file_name();
    let binary = upstream_binary("openstack", None);
    let name = binary.file_name().unwrap().to_str().unwrap();
    let host = if workspace.cli() == Cli::Tofu { "registry.opentofu.org" } else { "registry.terraform.io" };
    let version = name.rsplit_once("_v").unwrap().1;
    let folder = mirror.join(host).join(upstream_source("openstack")).join(version).join(platform);
    fs::create_dir_all(&folder).unwrap();
    fs::copy(&binary, folder.join(name)).unwrap();
    let config = format!("provider_installation {{\n filesystem_mirror {{\n path = {mirror:?}\n }}\n}}\n");
    fs::write(workspace.cli_config(), config).unwrap();
}

#[test]
#[ignore = "needs PEERS"]
fn peer_resources_move_one_at_a_time_between_upstream_and_tetra() {
    for cli in Cli::BOTH {
        let (project, workspace) = (Project::new(), Workspace::new(TETRA, cli, &["openstack"]).as_shipped());
        install_both(&workspace);
        let own = "tetra = { source = \"tetra.invalid/tetra/openstack\" }\nopenstack = ";
        workspace.write("versions.tf", required_providers(&["openstack"]).replace("openstack = ", own));
        let settings = project.member().provider("");
        workspace.write("providers.tf", settings.replace("provider \"openstack\"", "provider \"tetra\"") + &settings);
        let apply_with = |[group, rule]: [&str; 2], is_new: bool| {
            workspace.configure(format!(
                r#"resource "openstack_networking_secgroup_v2" "a" {{
                  provider = {group}
                  name     = "a"
                }}
                resource "openstack_networking_secgroup_rule_v2" "a" {{
                  provider          = {rule}
                  security_group_id = openstack_networking_secgroup_v2.a.id
                  direction         = "ingress"
                  ethertype         = "IPv4"
                }}"#
            ));
            if is_new {
                workspace.run(&["init"]).assert_success();
            } else {
                workspace.assert_empty_plan();
            }
            workspace.apply().assert_success();
            let state: serde_json::Value = serde_json::from_str(workspace.state().text()).unwrap();
            let is_ours = |it: &serde_json::Value| it["provider"].as_str().unwrap().contains("tetra.invalid");
            let stored: Vec<_> = state["resources"].as_array().unwrap().iter().map(is_ours).collect();
            assert_eq!(stored, [rule == "tetra", group == "tetra"]);
        };
        apply_with(["openstack", "tetra"], true);
        apply_with(["tetra", "openstack"], false);
        apply_with(["openstack", "tetra"], false);

        let check = Running::start(workspace.command(TETRA).args(["check", "--cli"]).arg(cli.path())).wait();
        let verdicts = "openstack on upstream: can be switched\nopenstack at tetra.invalid: runs on tetra already\n";
        assert!(check.success() && check.stdout.starts_with(verdicts), "{check}");
        workspace.destroy().assert_success();
    }
}
