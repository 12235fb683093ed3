//! Tokens, property names, shapes and secrets. A new type fails here until it has the right token.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::stack::{CHECKOUT, command, plugin, succeed, tool};

fn schema(package: &str) -> String {
    succeed(command(plugin(package)).arg("--schema"))
}

/// `tests/pulumi/expected/NAME.txt`, without comments.
#[track_caller]
fn assert_expected(name: &str, actual: &str) {
    let path = Path::new(CHECKOUT).join(format!("tests/pulumi/expected/{name}.txt"));
    let expected = fs::read_to_string(&path).unwrap();
    let expected: Vec<_> = expected.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let added: Vec<_> = actual.lines().filter(|line| !expected.contains(line)).collect();
    let gone: Vec<_> = expected.iter().filter(|line| !actual.lines().any(|it| it == **line)).collect();
    assert!(
        added.is_empty() && gone.is_empty(),
        "new: {added:#?}\ngone: {gone:#?}\nCorrect the names in the types' ABOUT, or else {}",
        path.display()
    );
}

#[test]
fn the_packages_match_the_official_sdks() {
    for package in ["openstack", "ovh", "rancher2"] {
        assert_expected(package, &succeed(comparison(package).env("PYTHONPATH", tool("current"))));
    }
    assert_expected("rancher2-10", &succeed(&mut comparison("rancher2")));
}

fn comparison(package: &str) -> Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(schema(package).as_bytes()).unwrap();
    file.rewind().unwrap();
    let mut python = command("python");
    python.arg(Path::new(CHECKOUT).join("tests/pulumi/official.py")).stdin(file);
    python
}

#[test]
fn etcd_keeps_its_tokens() {
    let schema: Value = serde_json::from_str(&schema("etcd")).unwrap();
    let tokens = ["resources", "functions"].into_iter().flat_map(|kind| schema[kind].as_object().unwrap().keys());
    let tokens: Vec<_> = tokens.map(String::as_str).filter(|token| token.starts_with("etcd:")).collect();
    assert_expected("etcd", &tokens.join("\n"));
}
