//! Damaged settings and files are accepted or refused, and never cause a panic.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use tempfile::TempDir;
use tetra::clients::etcd::Endpoint;
use tetra::clients::openstack::config::{Block, Environment, resolve};
use tetra::model::{Number, check};
use tetra::transport::{http, url};
use tetra_harness::{Cli, Outcome, Running, Workspace, damage};

use crate::TETRA;

/// `accepts` must take the sound text, and both take and refuse some of its mutations.
fn survives(sound: &str, cases: u64, accepts: impl Fn(&str) -> bool) {
    assert!(accepts(sound), "{sound:?} should be sound");
    let is_accepted = |seed: &u64| {
        let damaged = damage::text(sound, &mut Rng::with_seed(*seed));
        catch_unwind(AssertUnwindSafe(|| accepts(&damaged))).unwrap_or_else(|_| panic!("a panic on {damaged:?}"))
    };
    let accepted = (0..cases).filter(is_accepted).count() as u64;
    assert!((1..cases).contains(&accepted), "{accepted} of {cases} mutations of {sound:?} were accepted");
}

#[test]
fn short_texts() {
    let page = url::parse("https://cloud.test/v2/ports?limit=2").unwrap();
    survives("https://[::1]:2379, etcd.test:2379,10.0.0.1", 2000, |text| Endpoint::parse_list(text, true).is_ok());
    survives("-1234567890123456789012.50e3", 2000, |text| Number::parse(text).is_some());
    survives("1h30m0.5s", 2000, |text| check::parse_duration(text).is_ok());
    survives("https://cloud.test/v2/ports?marker=a", 2000, |text| url::page(&page, Some(text)).is_ok());
    survives("https://me:word@cloud.test/v3", 2000, |text| url::without_password(text) != text);
    survives("<h1>Bad <b>gateway</b></h1>", 2000, |text| http::excerpt(text) == "Bad gateway");
}

#[test]
fn clouds_yaml() {
    const SOUND: &str = "base: &base {username: u, password: '0123', project_name: p, user_domain_id: default}
clouds:
  c:
    auth: {<<: *base, auth_url: 'https://cloud.test/v3', project_domain_id: default}
    regions: [one, {name: two, values: {interface: admin}}]
    volume_endpoint_override: https://{region_name}.cloud.test/v3/%(project_id)s
    verify: false
";
    let folder = TempDir::new().unwrap();
    let environment = Environment {
        variables: [("OS_CLOUD".into(), "c".into())].into(),
        folders: vec![folder.path().into()],
        upstream_folders: vec![folder.path().into()],
    };
    survives(SOUND, 500, |text| {
        fs::write(folder.path().join("clouds.yaml"), text).unwrap();
        resolve(&Block::default(), &environment).settings.is_ok()
    });
}

fn tetra(workspace: &Workspace, arguments: &[&str]) -> Outcome {
    Running::start(workspace.command(TETRA).args(arguments)).wait()
}

#[test]
fn configuration_files_in_both_syntaxes() {
    const HCL: &str = r#"resource "etcd_key" "a" {
  provider = etcd.west
  key      = "/é/${data.etcd_key.b[0].value}%{ if true }x%{ endif }"
  value    = provider::etcd::nothing([for k in etcd_key.c[*].id : { (k) = 1 }])
  dynamic "keys" {
    content {}
  }
}
"#;
    const JSON: &str = r#"{"resource": {"etcd_key": [{"a": {"key": "é\u00e9\n${etcd_key.b.no}", "x": [{"y": 1}]}}]}}"#;
    const CASES: usize = 300;
    let (workspace, mut dice) = (Workspace::new(TETRA, Cli::Tofu, &["etcd"]), Rng::with_seed(1));
    for case in 0..CASES {
        workspace.write(&format!("{case}.tf"), damage::text(HCL, &mut dice));
        workspace.write(&format!("{case}.tf.json"), damage::text(JSON, &mut dice));
    }
    let checked = tetra(&workspace, &["check"]);
    assert_eq!(checked.status.code(), Some(2), "{checked}");
    for refusal in ["is not valid HCL", "is not valid JSON"] {
        assert!((1..CASES).contains(&checked.stdout.matches(refusal).count()), "{checked}");
    }
}

#[test]
fn an_oversized_ovh_conf_is_refused() {
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["ovh"]);
    workspace.write("ovh.conf", "; padding\n".repeat(500_000));
    let examined = tetra(&workspace, &["doctor", "--only", "ovh"]);
    assert!(examined.mentions("ovh.conf: it is larger than the limit of 4 MiB"), "{examined}");
}
