//! The loss gate, and warnings that stay apart.

use std::collections::BTreeSet;

use serde_json::Value;
use tetra_harness::{Cli, Outcome, Running, Workspace};

use crate::support::{Project, Service, lab};

const TETRA: &str = env!("CARGO_BIN_EXE_tetra");
const VOLUME: &str = "openstack_blockstorage_volume_v3";

/// Two nodes on one image, two volumes of one name, and something that holds no data.
fn stack(image: &str) -> String {
    format!(
        r#"
        resource "openstack_compute_instance_v2" "node" {{
          count        = 2
          name         = "control-${{count.index}}"
          image_name   = "{image}"
          flavor_id    = "1"
          network_mode = "none"
        }}
        resource "{VOLUME}" "data" {{
          count = 2
          name  = "data"
          size  = 1
        }}
        resource "openstack_networking_network_v2" "main" {{}}
        "#
    )
}

/// Each listed object as `ACTION NAME`, with `!` if it was refused.
fn listed(workspace: &Workspace) -> Vec<String> {
    let report: Value = serde_json::from_str(&workspace.read("losses.json")).unwrap();
    let describe = |it: &Value| {
        assert!(it["losses"][0]["detail"].is_string() && it["id"].is_string(), "{it}");
        let mark = if it["refused"] == true { "!" } else { "" };
        format!("{} {}{mark}", it["action"].as_str().unwrap(), it["name"].as_str().unwrap())
    };
    let mut objects: Vec<_> = report["objects"].as_array().unwrap().iter().map(describe).collect();
    objects.sort();
    objects
}

fn exec(workspace: &Workspace, options: &[&str], args: &[&str]) -> Outcome {
    let mut command = workspace.command(TETRA);
    command.args(["exec", "--data-loss-report=losses.json"]).args(options).arg("--");
    Running::start(command.arg(workspace.cli().path()).args(args).arg("-json")).wait()
}

#[test]
fn every_way_to_lose_data_is_refused_and_listed() {
    let project = Project::new();
    let member = project.member();
    let mut workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]).as_shipped();
    let provider = member.provider("");
    workspace.configure(provider.clone() + &stack(lab::IMAGE));
    exec(&workspace, &["--refuse-data-loss"], &["apply", "-auto-approve"]).assert_success();
    assert!(listed(&workspace).is_empty());
    let first = workspace.state().id(&format!("{VOLUME}.data[0]"));
    let replace = format!("-replace={VOLUME}.data[0]");

    for (cli, registry) in [(Cli::Tofu, "registry.opentofu.org"), (Cli::Terraform, "registry.terraform.io")] {
        workspace.switch_cli(cli);
        workspace.write("terraform.tfstate", workspace.state().text().replace("registry.opentofu.org", registry));
        // The flags, on a rebuild and on a replacement that only the CLI knows of.
        workspace.configure(provider.clone() + &stack("lab-kubernetes"));
        let options = ["--refuse-data-loss", "--allow-data-loss=openstack_compute_instance_v2:control-1"];
        let refused = exec(&workspace, &options, &["plan", &replace]).assert_error(&format!("{VOLUME}:{first}"));
        assert_eq!(refused.errors().len(), 2, "{refused}");
        assert_eq!(listed(&workspace), ["replace data!", "update control-0!", "update control-1"]);

        // A tainted volume, beside a sound and a new one of its name.
        workspace.configure(provider.clone() + &stack(lab::IMAGE).replace("count = 2", "count = 3"));
        workspace.run(&["taint", &format!("{VOLUME}.data[0]")]).assert_success();
        let refused = exec(&workspace, &["--refuse-data-loss"], &["plan"]).assert_error(&format!("{VOLUME}:{first}"));
        assert_eq!(refused.errors().len(), 1, "{refused}");
        assert_eq!(listed(&workspace), ["replace data!"]);
        workspace.run(&["untaint", &format!("{VOLUME}.data[0]")]).assert_success();
        exec(&workspace, &["--refuse-data-loss"], &["plan"]).assert_success();
        assert!(listed(&workspace).is_empty());

        // An open gate only lists, and the CLI finds no two warnings to fold.
        workspace.configure(member.provider(r#"data_loss_report = "losses.json""#) + &stack(lab::IMAGE));
        let warned = workspace.run(&["plan", "-destroy", "-json"]).assert_success().warnings();
        let summaries: BTreeSet<_> = warned.iter().map(|it| &it.summary).filter(|it| it.contains("loses")).collect();
        assert_eq!(summaries.len(), 4, "{summaries:?}");
        assert_eq!(listed(&workspace), ["delete control-0", "delete control-1", "delete data", "delete data"]);
    }

    let settings = "refuse_data_loss = true\nallow_data_loss = [\"openstack_compute_instance_v2\"]";
    workspace.configure(member.provider(settings) + &stack(lab::IMAGE));
    assert_eq!(workspace.destroy().assert_error("refuses to lose data").errors().len(), 2);
    workspace.run(&["taint", &format!("{VOLUME}.data[0]")]).assert_success();
    exec(&workspace, &[], &["apply", "-auto-approve", "-refresh=false"]).assert_error("refuses to lose data");
    assert_eq!(listed(&workspace), ["delete data!"]);
    assert_eq!(workspace.state().id(&format!("{VOLUME}.data[0]")), first);
    assert_eq!(member.api.get(Service::Volume, &format!("/volumes/{first}"))["volume"]["status"], "available");

    workspace.set_env("TETRA_ALLOW_DATA_LOSS", format!("{VOLUME}:data"));
    workspace.destroy().assert_success();
}
