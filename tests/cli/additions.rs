//! An addition is served only to a configuration that names it.

use std::fs;

use serde_json::{Value, json};
use tetra_harness::{Cli, Implementation, Outcome, Workspace, required_providers};

use crate::support::*;

const PLAIN: &str = r#"
resource "etcd_key" "a" {
  key   = "/a"
  value = "one"
}
data "etcd_key_range" "all" {
  key       = etcd_key.a.id
  range_end = "/b"
}
output "digest" { value = md5(jsonencode([etcd_key.a, data.etcd_key_range.all.results])) }
"#;

const WRITE_ONLY: &str = r#"
resource "etcd_key" "a" {
  key              = "/a"
  value_wo         = "a long secret"
  value_wo_version = 1
}
"#;

const ADDED: [&str; 3] = ["value_base64", "value_wo", "\"identity\":"];

fn workspace(cli: Cli, etcd: &Etcd) -> Workspace {
    let workspace = Workspace::new(TETRA, cli, &["etcd"]).as_shipped();
    workspace.write(
        "provider.tf",
        format!("provider \"etcd\" {{\n endpoints = {:?}\n skip_tls = true\n}}\n", etcd.endpoint),
    );
    workspace
}

#[track_caller]
fn run(workspace: &Workspace, args: &[&str]) -> Outcome {
    workspace.run(args).assert_success()
}

#[track_caller]
fn assert_no_trace(text: &str) {
    assert!(!ADDED.iter().any(|name| text.contains(name)), "{text}");
}

#[test]
fn unused_additions_are_in_neither_plans_nor_state() {
    for cli in Cli::BOTH {
        let etcd = Etcd::start();
        let workspace = workspace(cli, &etcd);
        workspace.configure(PLAIN);
        run(&workspace, &["plan", "-out=plan"]);
        assert_no_trace(&run(&workspace, &["show", "-json", "plan"]).stdout);
        run(&workspace, &["apply", "plan"]);
        assert_no_trace(&workspace.read("terraform.tfstate"));
        assert_no_trace(&run(&workspace, &["show", "-json"]).stdout);
    }
}

#[test]
fn an_addition_is_found_through_modules_json_and_chdir_under_exec() {
    for cli in Cli::BOTH {
        let (etcd, workspace) = (Etcd::start(), bare_workspace(cli).as_shipped());
        let module = json!({
            "resource": { "etcd_key": { "a": { "key": "/a", "value_base64": "b25l" } } },
            "data": { "etcd_key_range": { "all": { "key": "${etcd_key.a.id}", "range_end": "/b" } } },
            "output": { "found": { "value": "${data.etcd_key_range.all.results}" } },
        });
        let root = format!(
            "provider \"etcd\" {{\n endpoints = {:?}\n skip_tls = true\n}}\nmodule \"m\" {{ source = \"./m\" }}\n\
             output \"bytes\" {{ value = [for it in module.m.found : it.value_base64] }}\n",
            etcd.endpoint
        );
        workspace.write("stack/main.tf", required_providers(&["etcd"]) + &root);
        workspace.write("stack/m/versions.tf", required_providers(&["etcd"]));
        workspace.write("stack/m/main.tf.json", module.to_string());
        exec(&workspace, &["-chdir=stack", "get"]).assert_success();
        exec(&workspace, &["-chdir=stack", "apply", "-auto-approve"]).assert_success();
        let state = workspace.read("stack/terraform.tfstate");
        assert_eq!(serde_json::from_str::<Value>(&state).unwrap()["outputs"]["bytes"]["value"], json!(["b25l"]));
        assert!(!state.contains("value_wo"), "{state}");
    }
}

#[test]
fn a_saved_plan_keeps_its_schemas_and_a_destroy_needs_no_addition() {
    for cli in Cli::BOTH {
        let etcd = Etcd::start();
        let workspace = workspace(cli, &etcd);
        workspace.configure(WRITE_ONLY);
        run(&workspace, &["plan", "-out=plan"]);
        workspace.configure("");
        run(&workspace, &["show", "plan"]);
        run(&workspace, &["apply", "plan"]);
        assert_eq!(etcd.get("/a"), "a long secret");

        assert!(run(&workspace, &["show", "-json"]).stdout.contains("\"value_wo_version\":1"));
        run(&workspace, &["plan", "-destroy", "-out=plan"]);
        assert!(!run(&workspace, &["show", "-json", "plan"]).stdout.contains("a long secret"));
        run(&workspace, &["apply", "plan"]);
        assert_eq!(etcd.get("/a"), "");
    }
}

#[test]
#[cfg(unix)]
fn editing_the_configuration_at_the_prompt_does_not_change_the_apply() {
    use std::io::Write;

    let etcd = Etcd::start();
    let mut workspace = workspace(Cli::Tofu, &etcd);
    workspace.remove_env("TF_INPUT");
    workspace.configure(PLAIN);
    let (answers, mut user) = std::io::pipe().unwrap();
    let mut command = workspace.command(Cli::Tofu.path());
    let mut apply = tetra_harness::Running::start(command.arg("apply").stdin(answers));
    apply.wait_until("the prompt", |apply| apply.stdout().contains("Enter a value"));
    workspace.configure(WRITE_ONLY);
    user.write_all(b"yes\n").unwrap();
    apply.wait().assert_success();
    assert_eq!(etcd.get("/a"), "one");
}

#[test]
fn state_with_every_addition_shows_and_loses_them_at_the_next_apply() {
    for cli in Cli::BOTH {
        let etcd = Etcd::start();
        let mut workspace = workspace(cli, &etcd);
        workspace.configure(PLAIN.replace("[etcd_key.a, ", "["));
        workspace.set_env("TETRA_SCHEMA", "full");
        workspace.apply().assert_success();
        assert!(workspace.read("terraform.tfstate").contains("value_wo"));

        let workspace = workspace.as_shipped();
        fs::copy(workspace.path("terraform.tfstate"), workspace.path("copy")).unwrap();
        run(&workspace, &["show", "-json"]);
        run(&workspace, &["state", "show", "etcd_key.a"]);
        run(&workspace, &["plan", "-target=etcd_key.a"]);
        let applied = run(&workspace, &["apply", "-auto-approve", "-no-color"]);
        assert!(applied.stdout.contains("0 added, 0 changed, 0 destroyed"), "{applied}");
        assert_no_trace(&workspace.read("terraform.tfstate"));
        run(&workspace, &["show", "-json", "copy"]);
    }
}

#[test]
fn mocks_leave_unset_arguments_null() {
    let test = r#"
        mock_provider "etcd" {}
        run "unset" {
          assert {
            condition     = etcd_user.a.password == null && !contains(keys(etcd_user.a), "password_wo")
            error_message = "the mock has tetra's shape"
          }
        }"#;
    for cli in Cli::BOTH {
        let workspace = Workspace::new(TETRA, cli, &["etcd"]).as_shipped();
        workspace.configure("resource \"etcd_user\" \"a\" { username = \"a\" }");
        workspace.write("tests/unset.tftest.hcl", test);
        assert!(run(&workspace, &["test", "-no-color"]).stdout.contains("1 passed"));
    }
}

#[test]
#[ignore = "needs PEERS"]
fn peer_shows_our_state_and_plans_and_we_show_its() {
    let (ours, theirs) = (Implementation::Tetra, Implementation::Upstream);
    for cli in Cli::BOTH {
        let etcd = Etcd::start();
        let workspace = workspace(cli, &etcd);
        workspace.configure(PLAIN);
        let mut digests = Vec::new();
        for (maker, reader) in [(ours, theirs), (theirs, ours)] {
            workspace.switch_to(maker);
            run(&workspace, &["plan", "-out=plan"]);
            let shown = run(&workspace, &["show", "-json", "plan"]).stdout;
            workspace.switch_to(reader);
            assert_eq!(run(&workspace, &["show", "-json", "plan"]).stdout, shown);
            workspace.switch_to(maker);
            run(&workspace, &["apply", "plan"]);
            digests.push(run(&workspace, &["output", "digest"]).stdout);
            workspace.switch_to(reader);
            for args in [&["show"][..], &["show", "-json"], &["state", "show", "etcd_key.a"]] {
                run(&workspace, args);
            }
        }
        assert_eq!(digests[0], digests[1]);
    }
}
