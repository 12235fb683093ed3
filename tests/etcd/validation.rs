//! Mistakes that are refused before any server is asked.

use tetra_harness::{Cli, Fail, Scenario, free_port};

use crate::{TETRA, copy, directory, key, permission, provider, resource};

#[test]
fn mistakes_in_resources_are_named_by_validate() {
    let role = |name: &str, permissions: &str| resource("role", name, &format!(r#"name = "r"; {permissions}"#));
    let mistakes = [
        (resource("key", "none", r#"key = "k""#), "value_base64"),
        (resource("key", "both", r#"key = "k"; value = "v"; value_base64 = """#), "Only one of"),
        (role("blank", &permission("", "z", "read")), r#"To grant every key"#),
        (role("twice", &(permission("e", "f", "read") + &permission("e", "f", "write"))), "two different permissions"),
        (role("access", &permission("e", "f", "all")), "readwrite"),
        (copy("never", "/a/", "/b/", "never"), "onchange"),
        (directory("mode", "directory", r#"files_permission = "0800""#), "octal"),
    ];
    let config: String = mistakes.iter().map(|(config, _)| config.as_str()).collect();
    let step = mistakes.iter().fold(Fail::validate(config, "etcd_"), |step, (_, text)| step.and(*text));
    Scenario::new(TETRA, "etcd").step(step).run_both();
}

#[test]
fn mistakes_in_settings_are_named_by_plan() {
    let closed = format!("127.0.0.1:{}", free_port());
    let with = |endpoints: &str, settings: &str| provider(endpoints, settings) + &key("k", "1");
    Scenario::new(TETRA, "etcd")
        .step(
            Fail::validate(with("a:port", "request_timeout = \"10\"\nretries = -1"), "duration")
                .and("invalid port")
                .and("retries"),
        )
        .step(Fail::plan(with(&closed, r#"ca_cert = "missing.pem""#), "ca_cert").and("missing.pem"))
        .step(Fail::plan(key("k", "1"), "ETCDCTL_ENDPOINTS"))
        .run(Cli::Tofu);
}
