//! Stacks that reach a provider in another way: by tetra's own address, through Terragrunt, or from Pulumi.

use std::fs;

use serde_json::{Value, json};
use tetra_harness::{Cli, Workspace, required_providers};

use super::{check, lacking, stack};
use crate::support::*;

const KEY: &str = "resource \"etcd_key\" \"a\" {\n key = \"a\"\n value = \"b\"\n}\n";
const LEASE: &str = "resource \"etcd_lease\" \"a\" {}\n";

#[test]
fn each_side_of_a_stack_has_its_own_verdict() {
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["etcd"]);
    let config = fs::read_to_string(workspace.cli_config()).unwrap();
    let upstreams = config.lines().find(|line| line.contains("ferlab")).unwrap();
    let both = format!("{upstreams}\n{}", upstreams.replace("ferlab-ste-justine", "tetra.invalid/tetra"));
    fs::write(workspace.cli_config(), config.replace(upstreams, &both)).unwrap();
    let own = "tetra = { source = \"tetra.invalid/tetra/etcd\" }\n";
    workspace.write("versions.tf", required_providers(&["etcd"]).replace("etcd = ", &format!("{own}etcd = ")));
    let chosen = |bytes: &str| {
        format!("resource \"etcd_key\" \"b\" {{\n provider = tetra\n key = \"b\"\n value_base64 = \"{bytes}\"\n}}\n")
    };

    workspace.configure(chosen("AA==") + KEY);
    let verdicts = "etcd on upstream: can be switched\netcd at tetra.invalid: runs on tetra already\n";
    assert_eq!(check(&workspace, &[]), (0, format!("{verdicts}\nTo switch: tetra exec -- tofu plan\n")));

    workspace.configure(chosen("!") + KEY);
    let (status, output) = check(&workspace, &[]);
    let verdict = "etcd at tetra.invalid: cannot run\n  main.tf:4: tetra refuses";
    assert!(status == 1 && output.contains(verdict) && !output.contains("cannot be switched"), "{output}");

    workspace.configure(chosen("AA==") + LEASE);
    let (status, output) = check(&workspace, &[]);
    let verdicts = "etcd on upstream: cannot be switched yet\n  main.tf:6: tetra has no resource etcd_lease\n";
    assert!(status == 1 && output.starts_with(verdicts), "{output}");

    require(&workspace, "tetra.invalid/tetra/etcd", VERSION);
    workspace.configure(KEY);
    assert_eq!(check(&workspace, &[]), (0, "etcd at tetra.invalid: runs on tetra already\n".into()));
}

#[test]
fn a_terragrunt_tree_is_checked_with_what_its_units_generate() {
    let shared = format!(
        "locals {{ modules = \"${{get_parent_terragrunt_dir()}}/../modules\" }}\n\
         terraform {{ source = \"${{local.modules}}//keys\" }}\n\
         generate \"versions\" {{\n path = \"versions.tf\"\n contents = <<EOF\n{}\
         provider \"etcd\" {{ retries = ${{local.unseen.retries}} }}\nEOF\n}}\n",
        required_providers(&["etcd"])
    );
    let include = "include \"root\" { path = find_in_parent_folders(\"root.hcl\") }\n";
    let workspace = stack(&[
        ("live/root.hcl", &shared),
        ("live/near/terragrunt.hcl", &format!("\u{feff}{}", include.replace('\n', "\r\n"))),
        ("live/far/terragrunt.hcl", &format!("{include}terraform {{ source = \"git::https://git.invalid/m//keys\" }}")),
        ("modules/keys/main.tf", LEASE),
    ]);
    let (status, output) = check(&workspace, &["live"]);
    assert!(status == 2 && output.contains("live/far/terragrunt.hcl: only Terragrunt can put"), "{output}");

    let terragrunt_init = |unit: &str, config: &str| {
        let versions = required_providers(&["etcd"]);
        for (name, text) in [(".terragrunt-module-manifest", ""), ("versions.tf", &versions), ("main.tf", config)] {
            workspace.write(&format!("live/{unit}/.terragrunt-cache/a/b/keys/{name}"), text);
        }
    };
    terragrunt_init("far", LEASE);
    let expected = [
        "live/far/.terragrunt-cache/a/b/keys/main.tf:1: tetra has no resource etcd_lease",
        "modules/keys/main.tf:1: tetra has no resource etcd_lease",
    ];
    assert_eq!(check(&workspace, &["live"]), lacking(&expected));

    terragrunt_init("far", KEY);
    workspace.write("modules/keys/main.tf", KEY);
    let (status, output) = check(&workspace, &["live"]);
    assert!(status == 2 && output.contains("Could not validate: live/near: run `terragrunt init`"), "{output}");

    terragrunt_init("near", KEY);
    let passed = "etcd: can be switched\n\nTo switch: tetra exec -- terragrunt run --all plan\n";
    assert_eq!(check(&workspace, &["live"]), (0, passed.into()));
}

#[test]
fn a_pulumi_export_is_checked_type_by_type() {
    let export = |tokens: &[&str]| {
        let resource = |token: &&str| json!({ "type": token, "custom": !token.ends_with("Component") }).to_string();
        let resources: Vec<_> = tokens.iter().map(resource).collect();
        format!("{{\"version\": 3, \"deployment\": {{\"resources\": [\n{}\n]}}}}", resources.join(",\n"))
    };
    let (key, lease) = ("etcd:index/key:Key", "etcd:index/lease:Lease");
    let workspace = stack(&[
        ("good.json", &export(&["pulumi:providers:etcd", key, key, "etcd:mine:Component", "aws:s3/bucket:Bucket"])),
        ("bad.json", &export(&[key, lease, lease])),
        ("empty.json", r#"{"version": 3, "deployment": {}}"#),
        ("project/Pulumi.yaml", "name: shop"),
    ]);
    let passed = format!("etcd: can be switched\n  tetra has {key} (2 in use)\n\nTo switch: tetra pulumi enable\n");
    assert_eq!(check(&workspace, &["good.json"]), (0, passed));
    let expected = [&*format!("bad.json:3: tetra has no resource {lease}"), &*format!("tetra has {key} (1 in use)")];
    assert_eq!(check(&workspace, &["project", "--state", "bad.json"]), lacking(&expected));
    let report: Value = serde_json::from_str(&check(&workspace, &["bad.json", "--json"]).1).unwrap();
    assert_eq!(report["providers"][0]["served"], json!({ key: 1 }));
    assert_eq!(check(&workspace, &["empty.json"]), (0, "None of tetra's providers is used.\n".into()));
    assert!(check(&workspace, &["project"]).1.contains("run `pulumi stack export"));
}
