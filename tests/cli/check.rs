//! `tetra check`.

use serde_json::{Value, json};
use tetra_harness::{Cli, Workspace, required_providers};

use crate::support::*;

mod routes;

fn stack(files: &[(&str, &str)]) -> Workspace {
    let workspace = bare_workspace(Cli::Tofu);
    files.iter().for_each(|(path, text)| workspace.write(path, text));
    workspace
}

/// The exit status and the output.
fn check(workspace: &Workspace, args: &[&str]) -> (i32, String) {
    let outcome = tetra(workspace, &[&["check"], args].concat());
    (outcome.status.code().unwrap(), outcome.stdout.replace('\\', "/"))
}

fn lacking(findings: &[&str]) -> (i32, String) {
    (1, findings.iter().fold("etcd: cannot be switched yet\n".into(), |text, line| format!("{text}  {line}\n")))
}

fn state(resources: &[(&str, &str, i64)]) -> String {
    let resource = |(provider, type_name, version): &(&str, &str, i64)| {
        json!({ "mode": "managed", "type": type_name, "provider": provider, "instances": [{ "schema_version": version }] })
            .to_string()
    };
    format!(
        "{{\"version\": 4, \"resources\": [\n{}\n]}}",
        resources.iter().map(resource).collect::<Vec<_>>().join(",\n")
    )
}

const SUPPORTED: &str = r#"
provider "etcd" {
  alias    = "east"
  skip_tls = true
}
resource "etcd_key_prefix" "a" {
  for_each = { one = 1 }
  provider = etcd.east
  prefix   = <<-TEXT
    /a/${each.key}
  TEXT
  dynamic "keys" {
    for_each = ["x"]
    iterator = name
    content {
      key   = name.value
      value = provider::etcd::prefix_range_end("a")
    }
  }
  lifecycle { ignore_changes = [keys] }
}
resource "terraform_data" "other" { input = 1 }
output "a" { value = [etcd_key_prefix.a["one"].prefix, etcd_key_prefix.a] }
"#;

#[test]
fn a_supported_configuration_passes_however_it_was_saved() {
    for text in [SUPPORTED.to_owned(), format!("\u{feff}{}", SUPPORTED.replace('\n', "\r\n"))] {
        let workspace = stack(&[("main.tf", &text), (".hidden.tf", "{"), ("terraform.tfstate", "")]);
        assert_eq!(check(&workspace, &[]), (0, "etcd: can be switched\n\nTo switch: tetra exec -- tofu plan\n".into()));
    }
}

#[test]
fn each_thing_lacking_is_listed_with_its_line() {
    let config = r#"provider "etcd" { namespace = "x" }
        resource "etcd_lease" "a" {}
        data "etcd_members" "a" {}
        resource "etcd_key_prefix" "a" {
          ttl = 1
          keys { lease = 1 }
          dynamic "keys" {
            content { colour = 1 }
          }
        }
        check "healthy" {
          data "etcd_health" "a" {}
        }
        output "a" { value = "${etcd_key_prefix.a.revision} ${provider::etcd::escape("a")}" }
    "#;
    let expected = [
        "main.tofu:1: tetra's provider etcd has no argument namespace",
        "main.tofu:2: tetra has no resource etcd_lease",
        "main.tofu:3: tetra has no data source etcd_members",
        "main.tofu:5: tetra's resource etcd_key_prefix has no argument ttl",
        "main.tofu:6: tetra's resource etcd_key_prefix has no argument keys.lease",
        "main.tofu:8: tetra's resource etcd_key_prefix has no argument keys.colour",
        "main.tofu:12: tetra has no data source etcd_health",
        "main.tofu:14: tetra's resource etcd_key_prefix has no attribute revision",
        "main.tofu:14: tetra has no function escape",
    ];
    assert_eq!(check(&stack(&[("main.tofu", config)]), &[]), lacking(&expected));
}

#[test]
fn what_tetra_does_not_validate_cannot_be_switched() {
    let config = r#"locals { bytes = lower("!") }
        resource "etcd_key" "a" {
          key          = "a"
          value_base64 = local.bytes
        }"#;
    for cli in ["tofu", "terraform"] {
        let (status, output) = check(&stack(&[("main.tf", config)]), &["--cli", cli]);
        assert!(status == 1 && output.starts_with("etcd: cannot be switched yet\n"), "{output}");
        assert!(output.contains("main.tf:4: tetra refuses this resource etcd_key: "), "{output}");
        assert!(output.contains("is not base64"), "{output}");
    }
}

#[test]
fn what_could_not_be_validated_never_passes() {
    for (config, args, cause) in [
        ("resource \"aws_instance\" \"a\" {}", &[][..], "Missing required provider"),
        ("output \"a\" { value = var.none }", &[], "main.tf:1: Reference to undeclared input variable"),
        ("", &["--cli", "no-such-program"], "cannot run no-such-program"),
    ] {
        let (status, output) = check(&stack(&[("main.tf", config)]), args);
        assert!(status == 2 && output.contains(cause) && !output.contains("can be switched"), "{status}: {output}");
    }
}

#[test]
fn json_syntax_is_read_too() {
    let config = r#"{
        "resource": { "etcd_lease": { "a": {} } },
        "resource": [{ "etcd_key_prefix": { "a": {
          "//": "a comment",
          "keys": [{ "key": "k" }, { "lease": 1 }]
        } } }],
        "output": { "a": { "value": "${lookup(etcd_key_prefix.a.labels, \"x\")}" } }
    }"#;
    let expected = [
        "main.tf.json:2: tetra has no resource etcd_lease",
        "main.tf.json:5: tetra's resource etcd_key_prefix has no argument keys.lease",
        "main.tf.json:7: tetra's resource etcd_key_prefix has no attribute labels",
    ];
    assert_eq!(check(&stack(&[("main.tf.json", config)]), &[]), lacking(&expected));
}

#[test]
fn local_and_installed_modules_are_followed_under_their_own_provider_names() {
    let renamed = required_providers(&["etcd"]).replace("etcd = ", "store = ");
    let fork = required_providers(&["etcd"]).replace("ferlab-ste-justine", "someone");
    let workspace = stack(&[
        ("main.tf", "module \"near\" { source = \"./near\" }\nmodule \"fork\" { source = \"./fork\" }"),
        ("near/main.tf", "module \"far\" { source = \"example/far/etcd\" }\nmodule \"cycle\" { source = \"../\" }"),
        ("fork/main.tf", &format!("{fork}resource \"etcd_theirs\" \"a\" {{}}")),
        ("copy/main.tf", &format!("resource \"etcd_lease\" \"a\" {{ provider = store.east }}\n{renamed}")),
    ]);
    let (status, output) = check(&workspace, &[]);
    assert_eq!(status, 2);
    assert!(output.contains("near/main.tf:1: module near.far is not installed"), "{output}");

    workspace.write(".terraform/modules/modules.json", r#"{"Modules": [{"Key": "near.far", "Dir": "copy"}]}"#);
    let (status, findings) = lacking(&["copy/main.tf:1: tetra has no resource etcd_lease"]);
    let note = "Note: fork/main.tf:3: tetra does not answer for someone/etcd, only for ferlab-ste-justine/etcd\n";
    assert_eq!(check(&workspace, &[]), (status, findings + note));
}

#[test]
fn the_state_of_every_workspace_counts() {
    let ours = r#"module.m.provider["registry.opentofu.org/ferlab-ste-justine/etcd"].east"#;
    let other = r#"provider["registry.opentofu.org/hashicorp/null"]"#;
    let workspace = stack(&[
        ("terraform.tfstate", &state(&[(ours, "etcd_key", 0), (other, "null_resource", 0), (ours, "etcd_lease", 0)])),
        ("terraform.tfstate.d/next/terraform.tfstate", &state(&[(ours, "etcd_key", 7)])),
        ("pulled.json", &state(&[(ours, "etcd_key", 0)])),
    ]);
    let expected = [
        "terraform.tfstate:4: tetra has no resource etcd_lease",
        "terraform.tfstate.d/next/terraform.tfstate:2: resource etcd_key has schema version 7, which is newer than tetra's",
    ];
    assert_eq!(check(&workspace, &[]), lacking(&expected));
    assert_eq!(check(&workspace, &["--state", "pulled.json"]).0, 0);

    workspace.write("backend.tf", "terraform {\n  backend \"s3\" {}\n}");
    assert!(check(&workspace, &[]).1.contains("backend.tf:2: the backend's state was not read"));
}

#[test]
fn json_output_has_the_same_facts() {
    let (status, output) = check(&stack(&[("main.tf", "resource \"etcd_key\" \"a\" { ttl = 1 }")]), &["--json"]);
    let finding = json!({
        "file": "main.tf", "line": 1, "kind": "resource", "type": "etcd_key", "lacks": "argument", "name": "ttl",
        "message": "tetra's resource etcd_key has no argument ttl",
    });
    let providers = json!([{ "name": "etcd", "can_switch": false, "findings": [finding] }]);
    let expected = json!({ "can_switch": false, "providers": providers, "unchecked": [], "notes": [] });
    assert_eq!((status, serde_json::from_str::<Value>(&output).unwrap()), (1, expected));
}

#[test]
#[cfg(feature = "ovh")]
fn the_providers_that_are_ready_are_named() {
    // Validating etcd alone needs an installed provider for ovh.
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["etcd", "ovh"]);
    let ovh = r#"provider["registry.opentofu.org/ovh/ovh"]"#;
    workspace.write("pulled.json", state(&[(ovh, "ovh_no_such_thing", 0)]));
    let (status, output) = check(&workspace, &["--state", "pulled.json"]);
    assert_eq!(status, 1);
    assert!(output.ends_with("tetra exec --only etcd -- tofu plan\n"), "{output}");
    assert_eq!(check(&workspace, &["--only", "etcd", "--state", "pulled.json"]).0, 0);
}

#[test]
fn nothing_is_quoted_from_a_malformed_file() {
    let ours = r#"provider["registry.opentofu.org/ferlab-ste-justine/etcd"]"#;
    let texts = [
        r#""hunter2""#.to_owned(),
        r#"{"version": "hunter2"}"#.to_owned(),
        r#"{"version": 4, "resources": [{"instances": ["hunter2"]}]}"#.to_owned(),
        r#"{"version": 4, "resources": [{"type": "hunter2\n"}]}"#.to_owned(),
        state(&[(ours, "password: hunter2", 0)]),
        r#"{"deployment": {"resources": [{"custom": true, "type": "etcd:password hunter2"}]}}"#.to_owned(),
        r#"{"format_version": "1.0", "values": {"root_module": {"resources": "hunter2"}}}"#.to_owned(),
    ];
    let workspace = stack(&[(".terraform/modules/modules.json", r#"{"Modules": "hunter2"}"#)]);
    for text in texts {
        workspace.write("state.json", text);
        for args in [&["check", "--state", "state.json"][..], &["convert", "node-templates", "state.json"]] {
            let outcome = tetra(&workspace, args);
            assert!(outcome.status.code() == Some(2) && !outcome.mentions("hunter2"), "{outcome}");
        }
    }
}

#[test]
fn what_cannot_be_read_is_named_and_never_passes() {
    let deep = "[".repeat(100_000);
    for (file, text, cause) in [
        ("main.tf", "\nresource {{", "main.tf: line 2 is not valid HCL"),
        ("main.tf", &format!("a = {deep}"), "main.tf: line 1 is not valid HCL"),
        ("main.tf", &" ".repeat(33 << 20), "main.tf: it is larger than the limit of 32 MiB"),
        ("main.tf", "module \"a\" { source = \"./gone\" }", "gone: cannot read it"),
        ("main.tf", &format!("locals {{ a = [{}] }}", "1,".repeat(500_000)), "main.tf:1: this block has more than"),
        ("main.tf.json", &format!("{}{}", "[".repeat(200), "]".repeat(200)), "main.tf.json: it nests deeper"),
        ("main.tf.json", &deep, "main.tf.json: it is not valid JSON"),
        ("terraform.tfstate", "<html>", "terraform.tfstate: it is not a state file"),
        ("terraform.tfstate", r#"{"encrypted_data": "AA=="}"#, "terraform.tfstate: it is encrypted"),
    ] {
        let (status, output) = check(&stack(&[(file, text)]), &[]);
        assert!(status == 2 && output.contains(&format!("Could not check: {cause}")), "{status}: {output}");
    }
    let (status, output) = check(&stack(&[("empty/notes.txt", "")]), &["empty"]);
    assert_eq!((status, &*output), (2, "Could not check: empty: it has no .tf or .tofu file\n"));
}
