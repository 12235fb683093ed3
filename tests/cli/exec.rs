//! `tetra exec` under the real CLIs.

use std::fs;

use serde_json::{Value, json};
use tetra_harness::{Cli, Running, required_providers};

use crate::support::*;

#[test]
fn a_pinned_configuration_applies_offline_to_two_aliases_and_its_lock_file_stays() {
    let (east, west) = (Etcd::start(), Etcd::start());
    for (cli, registry) in [(Cli::Tofu, "registry.opentofu.org"), (Cli::Terraform, "registry.terraform.io")] {
        let workspace = bare_workspace(cli);
        require(&workspace, "Ferlab-Ste-Justine/etcd", "= 0.10.0");
        let lock = format!(
            "provider \"{registry}/ferlab-ste-justine/etcd\" {{\n  version     = \"0.10.0\"\n  constraints = \"0.10.0\"\n  \
             hashes = [\n    \"h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=\",\n  ]\n}}\n"
        );
        workspace.write(".terraform.lock.hcl", &lock);
        let aliased = |(alias, server): (&str, &Etcd)| {
            format!(
                r#"provider "etcd" {{
                  alias     = "{alias}"
                  endpoints = "{}"
                  skip_tls  = true
                }}
                resource "etcd_key" "{alias}" {{
                  provider = etcd.{alias}
                  key      = "/{registry}"
                  value    = "{alias}"
                }}
                "#,
                server.endpoint
            )
        };
        workspace.configure([("east", &east), ("west", &west)].map(aliased).concat());

        exec(&workspace, &["init"]).assert_success();
        exec(&workspace, &["apply", "-auto-approve"]).assert_success();

        let key = format!("/{registry}");
        assert_eq!([east.get(&key), west.get(&key)], ["east", "west"]);
        assert_eq!(workspace.read(".terraform.lock.hcl"), lock);
        assert!(workspace.state().text().contains(&format!("{registry}/ferlab-ste-justine/etcd")));
    }
}

#[test]
fn providers_see_the_folder_and_environment_of_the_cli_behind_a_script() {
    let etcd = Etcd::start();
    let mut workspace = bare_workspace(Cli::Tofu);
    workspace.set_env("ETCDCTL_ENDPOINTS", "127.0.0.1:1");
    workspace.enable_log();
    workspace.write("stacks/one/versions.tf", required_providers(&["etcd"]));
    workspace.write("stacks/one/files/motd", "from the stack's folder");
    workspace.write(
        "stacks/one/main.tf",
        r#"provider "etcd" { skip_tls = true }
        resource "etcd_synchronized_directory" "files" {
          directory  = "files"
          key_prefix = "/files/"
          source     = "directory"
        }"#,
    );
    let script = r#"cd stacks && ETCDCTL_ENDPOINTS=$1 "$2" -chdir=one apply -auto-approve"#;
    let tofu = Cli::Tofu.path();

    let outcome = tetra(&workspace, &["exec", "sh", "-c", script, "sh", &etcd.endpoint, tofu.to_str().unwrap()]);

    assert_eq!(outcome.assert_success().stderr, "");
    assert_eq!(etcd.get("/files/motd"), "from the stack's folder");
    let log = workspace.read("../debug.log");
    let (time, _) = log.lines().find_map(|line| line.split_once(" [DEBUG] tetra: ")).expect("tetra should log there");
    time.parse::<jiff::Timestamp>().unwrap();
}

#[test]
fn a_json_log_stays_json() {
    let mut workspace = bare_workspace(Cli::Tofu);
    workspace.configure(OFFLINE_CONFIG);
    workspace.set_env("TF_LOG", "Json");

    let log = exec(&workspace, &["plan"]).assert_success().stderr;

    let entries: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    let ours = entries.iter().find(|entry| entry["@module"] == "tetra" && entry["@level"] == "debug").expect(&log);
    assert!(ours["@message"].as_str().unwrap().contains("etcd"), "{ours}");
    ours["@timestamp"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
}

#[test]
fn providers_from_the_users_own_cli_configuration_keep_working() {
    let workspace = bare_workspace(Cli::Terraform);
    let (plugins, source) = (workspace.path("../plugins"), "example.invalid/other/etcd");
    let own = format!("provider_installation {{\n dev_overrides {{\n {source:?} = {plugins:?}\n }}\n}}\n");
    fs::write(workspace.cli_config(), own).unwrap();
    workspace.write("other/versions.tf", required_providers(&["etcd"]).replace("ferlab-ste-justine/etcd", source));
    workspace.write("other/main.tf", OFFLINE_CONFIG);
    let other = "module \"other\" { source = \"./other\" }\noutput \"other\" { value = module.other.end }";
    workspace.configure(format!("{OFFLINE_CONFIG}{other}"));

    exec(&workspace, &["apply", "-auto-approve"]).assert_success();

    assert_eq!([workspace.state().output("end"), workspace.state().output("other")], ["/b", "/b"]);
}

#[test]
fn only_the_chosen_providers_are_attached_and_the_users_own_entries_win() {
    let attached = |own: Value| {
        let mut workspace = bare_workspace(Cli::Tofu);
        workspace.set_env("TF_REATTACH_PROVIDERS", own.to_string());
        tetra(&workspace, &["exec", "--only", " Etcd", "--", "printenv", "TF_REATTACH_PROVIDERS"]).json()
    };

    let merged = attached(json!({ "hashicorp/null": { "Pid": 1 } }));
    let addresses: Vec<_> = merged.as_object().unwrap().keys().collect();
    let ours = ["registry.opentofu.org/ferlab-ste-justine/etcd", "registry.terraform.io/ferlab-ste-justine/etcd"];
    assert_eq!(addresses, ["hashicorp/null", ours[0], ours[1]]);
    assert_eq!(merged["hashicorp/null"]["Pid"], 1);

    let debugged = json!({ "Ferlab-Ste-Justine/etcd": { "Pid": 1 } });
    assert_eq!(attached(debugged.clone()), debugged);
}

#[test]
fn a_missing_type_is_explained() {
    let workspace = bare_workspace(Cli::Tofu);
    workspace.configure("\nresource \"etcd_lease\" \"a\" {}");
    let outcome = exec(&workspace, &["validate", "-json"]).assert_error("Invalid resource type");
    assert_eq!(outcome.stderr.matches("main.tf:2: tetra has no resource etcd_lease").count(), 1, "{outcome}");
    assert!(outcome.mentions("tetra exec --only"), "{outcome}");
}

#[test]
fn mistakes_are_named() {
    let mut workspace = bare_workspace(Cli::Tofu);
    let unknown = tetra(&workspace, &["exec", "no-such-program"]).assert_error("cannot run no-such-program");
    assert_eq!(unknown.status.code(), Some(127));
    assert_eq!(tetra(&workspace, &["exec", "./versions.tf"]).status.code(), Some(126));
    tetra(&workspace, &["exec", "--only", "etcd,aws", "true"]).assert_error(r#"no provider "aws"; tetra has etcd"#);

    workspace.set_env("TMPDIR", "missing");
    tetra(&workspace, &["exec", "true"]).assert_error("cannot make a folder for the providers' sockets");
    workspace.set_env("TF_REATTACH_PROVIDERS", "{");
    tetra(&workspace, &["exec", "true"]).assert_error("TF_REATTACH_PROVIDERS is set, but not to a JSON object");
}

#[test]
fn the_demo_applies_repairs_and_destroys() {
    let mut workspace = bare_workspace(Cli::Tofu);
    let folders = ["tofu", "etcd", "etcdctl"].map(|name| tetra_harness::tool(name).parent().unwrap().to_owned());
    let inherited = std::env::var_os("PATH").unwrap();
    workspace
        .set_env("PATH", std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&inherited))).unwrap());
    workspace.set_env("ETCDCTL_USER", "someone-elses-setting");

    let demo = Running::start(workspace.command(checkout().join("examples/etcd/demo")).arg(TETRA)).wait();

    let demo = demo.assert_success();
    for step in ["2 added, 0 changed", "0 added, 2 changed", "2 destroyed", "Keys left in etcd: 0"] {
        assert!(demo.stdout.contains(step), "{step}: {demo}");
    }
}
