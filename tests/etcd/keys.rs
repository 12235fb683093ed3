//! Single keys, the data sources, the ephemeral resource and the function.

use serde_json::{Value, json};
use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, Fail, Import, Plan, Step};

use crate::server::{Etcd, Release};
use crate::{PAIRS, block, key, provider, resource, scenario, workspace};

#[test]
fn a_key_holds_any_bytes_and_may_outlive_its_resource() {
    for (cli, release) in [(Cli::Tofu, Release::Current), (Cli::Terraform, Release::Oldest)] {
        let etcd = Etcd::start(release);
        let config = resource("key", "bytes", r#"key = "/bytes"; value_base64 = "/wAB""#)
            + &resource("key", "empty", r#"key = "/empty"; value_base64 = """#)
            + &resource("key", "kept", r#"key = "/kept"; value = "1"; clear_on_deletion = false"#);
        etcd.put("/kept", "someone else's");
        scenario(&etcd)
            .step(
                Apply::config(config)
                    .warns(r#""/kept" already holds another value"#)
                    .attr("etcd_key.kept", "id", "/kept")
                    .check(|_| assert_eq!(etcd.get("/bytes").unwrap(), [0xff, 0, 1])),
            )
            .step(Import::of(["etcd_key.bytes", "etcd_key.empty"]))
            .check_destroyed(|_| assert_eq!(etcd.dump("/"), "kept=1"))
            .run(cli);
    }
}

#[test]
fn write_only_and_ephemeral_values_stay_out_of_state_and_logs() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let config = |version: u8| {
            let body =
                format!(r#"key = "/copy"; value_wo = ephemeral.etcd_key.it.value; value_wo_version = {version}"#);
            block(r#"ephemeral "etcd_key" "it""#, r#"key = "/secret""#) + &resource("key", "copy", &body)
        };
        let holds = |value: &str| assert_eq!(etcd.get("/copy").unwrap(), value.as_bytes());
        etcd.put("/secret", "hunter2");
        scenario(&etcd)
            .secrets(["hunter"])
            .step(Apply::config(config(1)).not_in_state("hunter").check(|_| holds("hunter2")))
            .step(
                Apply::after_drift(|_| etcd.put("/copy", "hunter3")).not_in_state("hunter").check(|_| holds("hunter2")),
            )
            .step(Step::outside(|_| etcd.put("/secret", "hunter4")))
            .step(Plan::empty())
            .step(Apply::config(config(2)).expect("etcd_key.copy", Update).check(|_| holds("hunter4")))
            .step(Step::custom(|workspace| assert!(workspace.provider_log().contains("KV/Txn at http://127.0.0.1"))))
            .run(cli);
    }
}

#[test]
fn importing_a_write_only_key_does_not_reveal_it() {
    for (cli, schemas) in [(Cli::Tofu, ""), (Cli::Terraform, ""), (Cli::Terraform, "full")] {
        let etcd = Etcd::start(Release::Current);
        etcd.put("/secret", "hunter2");
        etcd.put("/plain", "1");
        let config = provider(&etcd.address(), "skip_tls = true")
            + &block(r#"variable "v""#, "ephemeral = true")
            + &resource("key", "secret", r#"key = "/secret"; value_wo = var.v; value_wo_version = 1"#)
            + &block("import", r#"to = etcd_key.secret; id = "/secret""#)
            + &key("plain", "1")
            + &block("import", r#"to = etcd_key.plain; id = "/plain""#);
        let mut workspace = workspace(cli, &config);
        workspace.set_env("TETRA_SCHEMA", schemas);
        workspace.set_env("TF_VAR_v", "hunter2");
        workspace.run(&["plan", "-out=saved"]).assert_success();
        for command in [&["show", "saved"][..], &["show", "-json", "saved"], &["apply", "-auto-approve"]] {
            let outcome = workspace.run(command).assert_success();
            assert!(!outcome.mentions("hunter"), "{outcome}");
        }
        workspace.assert_empty_plan();
        assert!(!workspace.state().text().contains("hunter"));
        assert!(etcd.entries("/").values().all(|entry| entry["version"] == "1"), "neither key needed a write");
    }
}

#[test]
fn data_sources_and_the_function_read_what_is_there() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        etcd.put("/a", "old");
        etcd.put("/a", "new");
        etcd.put("/bytes", [0xff]);
        etcd.fill("/many/", 700, "x");
        let data = |kind: &str, name: &str, body: &str| block(&format!(r#"data "etcd_{kind}" "{name}""#), body);
        let config = data("key", "a", r#"key = "/a""#)
            + &data("key", "bytes", r#"key = "/bytes""#)
            + &data("key", "none", r#"key = "/none"; must_exist = false"#)
            + &data("prefix_range_end", "many", r#"key = "/many/""#)
            + &data("key_range", "many", r#"key = "/many/"; range_end = data.etcd_prefix_range_end.many.range_end"#)
            + &data("key_range", "none", r#"key = "<&"; range_end = ">""#)
            + &block(
                r#"output "bytes""#,
                "value = [data.etcd_key.bytes.value_base64, data.etcd_key_range.many.results[0].value_base64]",
            )
            + r#"output "end" { value = provider::etcd::prefix_range_end("/app/") }"#;
        let first = json!({"key": "/many/0", "value": "x", "value_base64": "eA==",
            "version": 1, "create_revision": 5, "mod_revision": 5, "lease": 0});
        scenario(&etcd)
            .step(
                Apply::config(config)
                    .attr("data.etcd_key.a", "value", "new")
                    .attr("data.etcd_key.a", "version", 2)
                    .attr("data.etcd_key.a", "create_revision", 2)
                    .attr("data.etcd_key.a", "mod_revision", 3)
                    .attr("data.etcd_key.bytes", "value", Value::Null)
                    .attr("data.etcd_key.bytes", "value_base64", "/w==")
                    .attr("data.etcd_key.none", "found", false)
                    .attr("data.etcd_key_range.many", "results.#", 700)
                    .attr("data.etcd_key_range.many", "results.0", first)
                    .attr("data.etcd_key_range.none", "results", json!([]))
                    .attr("data.etcd_key_range.none", "id", r#"{"Key":"\u003c\u0026","RangeEnd":"\u003e"}"#)
                    .output("end", "/app0"),
            )
            .step(Fail::plan(data("key", "none", r#"key = "/none""#), "must_exist"))
            .run(cli);
    }
}

#[test]
fn a_write_between_plan_and_apply_is_not_overwritten() {
    let etcd = Etcd::start(Release::Current);
    let config = |value: &str| {
        provider(&etcd.address(), "skip_tls = true")
            + &key("k", value)
            + &crate::key_prefix("p", &format!("{{ a = {value} }}"))
    };
    let workspace = workspace(Cli::Tofu, &config("1"));
    workspace.apply().assert_success();
    workspace.configure(config("2"));
    workspace.run(&["plan", "-out=saved"]).assert_success();
    etcd.put("/k", "theirs");
    etcd.put("/p/b", "theirs");
    workspace
        .run(&["apply", "-json", "saved"])
        .assert_error(r#"has written "/k""#)
        .assert_error(r#"has written "/p/b""#);
    assert_eq!(etcd.dump("/"), "k=theirs p/a=1 p/b=theirs");
    workspace.apply().assert_success();
    assert_eq!(etcd.dump("/"), "k=2 p/a=2");

    workspace.run(&["plan", "-destroy", "-out=saved"]).assert_success();
    etcd.put("/k", "theirs");
    etcd.put("/p/b", "theirs");
    workspace.run(&["apply", "-json", "saved"]).assert_error(r#"written "/k""#).assert_error(r#"keys under "/p/""#);
    assert_eq!(etcd.dump("/"), "k=theirs p/a=2 p/b=theirs");
    workspace.destroy().assert_success();
    assert_eq!(etcd.dump("/"), "");

    etcd.put("/k", "2");
    workspace.run(&["import", "etcd_key.k", "/k"]).assert_success();
    assert!(workspace.run(&["plan", "-destroy", "-json"]).mentions("deletes the imported key"));
}

#[test]
fn a_query_finds_keys() {
    let etcd = Etcd::start(Release::Current);
    ["/a/1", "/a/2", "/b"].into_iter().for_each(|key| etcd.put(key, "x"));
    let workspace = workspace(Cli::Terraform, &provider(&etcd.address(), "skip_tls = true"));
    let list =
        block(r#"list "etcd_key" "a""#, r#"provider = etcd; include_resource = true; config {; prefix = "/a/"; }"#);
    workspace.write("keys.tfquery.hcl", list);
    let found = workspace.run(&["query", "-json"]).assert_success().events("list_resource_found");
    let keys: Vec<_> = found.iter().map(|event| &event["list_resource_found"]["resource_object"]["key"]).collect();
    assert_eq!(keys, ["/a/1", "/a/2"]);
}
