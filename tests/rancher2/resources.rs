//! What is particular to each type.

use serde_json::json;
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Import, Plan, State, Step};
use tetra_rancher_sim::{CLUSTER_ID, Kind, Options, Simulator};

use crate::support::*;

const ALL: [&str; 5] = [CREDENTIAL, TEMPLATE, POOL, MACHINE, DRIVER];

/// One of each type, with every top-level argument.
pub fn full_stack(word: &str) -> String {
    let metadata = format!(r#"labels = {{ {word} = "1" }}; annotations = {{ {word} = "2" }}"#);
    let described = format!(r#"{metadata}; description = "{word}""#);
    let taint = format!(r#"node_taints {{; key = "{word}"; value = "v"; }}"#);
    let engine = format!(
        r#"engine_env = {{ E = "{word}" }}; engine_label = {{ l = "{word}" }}; engine_opt = {{ o = "{word}" }}
        engine_insecure_registry = ["{word}.test"]; engine_registry_mirror = ["https://{word}.test"]
        engine_install_url = "https://{word}.test/docker.sh"; engine_storage_driver = "{word}"
        auth_certificate_authority = "ca-{word}"; auth_key = "key-{word}"; cloud_credential_id = {CREDENTIAL}.id"#
    );
    let roles = "control_plane = true; etcd = true; worker = true; drain_before_delete = true";
    let source = format!(
        r#"name = "hetzner"; active = true; checksum = "{word}"; external_id = "{word}"
        ui_url = "https://{word}.test/ui.js"; whitelist_domains = ["{word}.test"]"#
    );
    [
        credential(&described, &format!(r#"token = "token-{word}""#)),
        template(&format!("{described}; {engine}; {taint}"), ""),
        pool(&format!("{metadata}; {taint}; {roles}; quantity = 3; delete_not_ready_after_secs = 60")),
        machine(&metadata, ""),
        driver(DRIVER, "hetzner", &format!("{described}; {source}")),
    ]
    .concat()
}

fn bare_stack(more: &str) -> String {
    let source = format!(r#"name = "hetzner"; active = true; {more}"#);
    [
        credential(more, r#"token = "t""#),
        template(more, ""),
        pool(more),
        machine(more, ""),
        driver(DRIVER, "hetzner", &source),
    ]
    .concat()
}

pub fn lookups() -> String {
    hcl(&format!(
        r#"data "rancher2_cloud_credential" "a" {{; name = {CREDENTIAL}.name; depends_on = [{CREDENTIAL}]; }}
        data "rancher2_node_template" "a" {{; name = {TEMPLATE}.name; depends_on = [{TEMPLATE}]; }}
        data "rancher2_node_pool" "a" {{; cluster_id = "{CLUSTER_ID}"; name = "a"; node_template_id = {POOL}.node_template_id; depends_on = [{POOL}]; }}
        data "rancher2_node_driver" "a" {{; name = "hetzner"; url = {DRIVER}.url; depends_on = [{DRIVER}]; }}"#
    ))
}

#[test]
fn top_level_arguments_are_sent_looked_up_and_cleared() {
    let server = &server();
    let looked_up = |state: &State| {
        for (address, paths) in [
            (CREDENTIAL, &["id", "labels.two"][..]),
            (
                TEMPLATE,
                &["id", "driver", "cloud_credential_id", "engine_env", "engine_install_url", "node_taints.0.key"],
            ),
            (POOL, &["id", "quantity", "etcd", "hostname_prefix", "node_taints.0.effect"]),
            (DRIVER, &["id", "active", "ui_url", "whitelist_domains"]),
        ] {
            for path in paths {
                assert_eq!(state.get(&format!("data.{address}"), path), state.get(address, path), "{address}.{path}");
            }
        }
    };
    let sent = |state: &State| {
        let template = stored(server, state, TEMPLATE);
        assert_eq!(template["engineInstallURL"], "https://two.test/docker.sh");
        assert_eq!(
            [&template["authKey"], &template["engineOpt"]["o"], &template["nodeTaints"][0]["key"]],
            ["key-two", "two", "two"]
        );
        assert_eq!(template["labels"], json!({"two": "1", "cattle.io/creator": "norman"}));
        assert_eq!(template["annotations"]["ownerBindingsCreated"], "true");
        assert_eq!(stored(server, state, CREDENTIAL)["linodecredentialConfig"]["token"], "token-two");
        assert_eq!(stored(server, state, MACHINE)["metadata"]["annotations"]["ownerBindingsCreated"], "true");
    };
    let cleared = |state: &State| {
        for address in ALL {
            let object = stored(server, state, address).to_string().replace("https://two.test/docker.sh", "");
            assert!(!object.contains("two\"") && !object.contains("two."), "{object}");
        }
    };
    scenario(server)
        .step(Apply::config(full_stack("one")).no_warnings())
        .step(Apply::config(full_stack("two") + &lookups()).expect_all(ALL, Update).check(sent).check(looked_up))
        .step(
            Import::of([CREDENTIAL])
                .config(full_stack("two"))
                .with_id(CREDENTIAL, |state| state.id(CREDENTIAL) + ".linode")
                .ignoring(CREDENTIAL, &["labels", "annotations", "linode_credential_config.0.token"])
                .then_updates(CREDENTIAL),
        )
        .step(
            Apply::config(bare_stack("labels = {}; annotations = {}"))
                .expect_all(ALL, Update)
                .warns("Lowering `quantity` from 3 to 1")
                .check(cleared),
        )
        .step(Plan::again().arg("-destroy").warns("the data on its nodes"))
        .run(Cli::Terraform);
}

#[test]
fn what_rancher_does_to_a_template_is_no_change() {
    let server = &server();
    let vcenter = r#"vcenter = "vc.test"; username = "u"; password = "p"; vcenter_port = "8443""#;
    let config = |labels: &str| {
        let driver =
            format!(r##"vsphere_config {{; {vcenter}; cloud_config = "#cloud-config\n"; creation_type = "VM"; }}"##);
        resource(CREDENTIAL, &format!(r#"name = "a"; vsphere_credential_config {{; {vcenter}; }}"#))
            + &resource(
                TEMPLATE,
                &format!(r#"name = " a "; labels = {labels}; cloud_credential_id = {CREDENTIAL}.id; {driver}"#),
            )
            + &resource("rancher2_node_template.b", r#"name = "b"; digitalocean_config {; ssh_key_path = "/k"; }"#)
            + &driver_named_otherwise()
    };
    scenario(server)
        .step(Apply::config(config("{}")).warns("Rancher ignores `ssh_key_path`").check(|state| {
            let stored = &stored(server, state, TEMPLATE)["vmwarevsphereConfig"];
            assert_eq!((&stored["cloudConfig"], stored.get("vcenter")), (&json!("#cloud-config"), None));
        }))
        .step(Step::outside(|_| switch_driver(server, "vmwarevsphere", false)))
        .step(Plan::config(config(r#"{ "x.cattle.io/y" = "z" }"#)).nothing_else().warns("cannot be changed"))
        .step(Step::outside(|_| switch_driver(server, "vmwarevsphere", true)))
        .step(Apply::config(config(r#"{ team = "a" }"#)).expect(TEMPLATE, Update).nothing_else())
        .run(Cli::Tofu);

    fn driver_named_otherwise() -> String {
        driver(DRIVER, "hetzner", r#"name = "Hetzner Cloud"; active = true"#)
    }
}

#[test]
fn what_cannot_change_in_place_is_replaced() {
    let server = &server();
    let moved = template("", "").replace(".a", ".b").replace("\"a\"", "\"b\"");
    let before = credential("", r#"token = "t""#) + &template("", "") + &machine("", "") + &moved;
    let after = (credential("", r#"access_token = "t""#) + &template("", "") + &machine("", ""))
        .replace("linode", "digitalocean")
        + &moved.replace("linode_config", "use_internal_ip_address = false\nlinode_config");
    scenario(server)
        .step(Apply::config(before))
        .step(
            Apply::config(after)
                .expect_all([CREDENTIAL, TEMPLATE, MACHINE, "rancher2_node_template.b"], Replace)
                .warns("create_before_destroy")
                .attr(TEMPLATE, "driver_id", "digitalocean")
                .attr(CREDENTIAL, "driver", "digitalocean")
                .attr(MACHINE, "kind", "DigitaloceanConfig"),
        )
        .run(Cli::Tofu);
}

#[test]
fn write_only_secrets_reach_the_server_and_not_the_state() {
    let server = &server();
    let config = |secret: &str, version: u8| {
        let twin = format!(r#"token_wo = "{secret}"; token_wo_version = {version}"#);
        let top = format!(r#"labels = {{ length = "{}" }}"#, secret.len());
        credential(&top, &twin) + &template(&top, &twin) + &machine(&top, &twin)
    };
    let unset = "token_wo = null; token_wo_version = null";
    let tokens_are = |expected: [&'static str; 3]| {
        move |state: &State| {
            let pointers =
                [(CREDENTIAL, "/linodecredentialConfig/token"), (TEMPLATE, "/linodeConfig/token"), (MACHINE, "/token")];
            assert_eq!(
                pointers.map(|(address, at)| stored(server, state, address).pointer(at).unwrap().clone()),
                expected
            );
            assert!(!state.text().contains("hush"));
        }
    };
    scenario(server)
        .secrets(["hush"])
        .step(Apply::config(config("hush", 1)).check(tokens_are(["hush"; 3])))
        .step(Apply::config(config("hush-unsent", 1)).expect(TEMPLATE, Update).check(tokens_are(["hush"; 3])))
        .step(Apply::config(config("hush-2", 2)).check(tokens_are(["hush-2"; 3])))
        .step(
            Apply::config(credential("", r#"token = "t""#) + &template("", unset) + &machine("", unset))
                .check(tokens_are(["t", "", ""])),
        )
        .run(Cli::Tofu);
}

#[test]
fn node_drivers_are_switched_explained_and_kept_when_built_in() {
    let server = &server();
    let hetzner = |active: bool| driver(DRIVER, "hetzner", &format!(r#"name = "Hetzner Cloud"; active = {active}"#));
    let built_in = r#"import {; to = rancher2_node_driver.b; id = "openstack"; }"#;
    let built_in = hcl(built_in)
        + &resource("rancher2_node_driver.b", r#"name = "openstack"; url = "local://"; builtin = true; active = true"#);
    let needs_driver =
        resource(TEMPLATE, r#"name = "a"; opennebula_config {; xml_rpc_url = "x"; user = "u"; password = "p"; }"#);
    let broken = driver("rancher2_node_driver.c", "unheard-of", r#"name = "c"; active = true"#);
    scenario(server)
        .step(Apply::config(hetzner(true) + &built_in).check(|state| {
            assert_eq!(stored(server, state, "rancher2_node_driver.b")["state"], "active");
        }))
        .step(Apply::config(hetzner(false)).warns("stays on the server").check(|state| {
            let driver = stored(server, state, DRIVER);
            assert_eq!([&driver["state"], &driver["name"]], ["inactive", "hetzner"]);
            assert!(server.objects(Kind::NodeDriver).iter().any(|driver| driver["id"] == "openstack"));
        }))
        .step(
            Fail::apply(broken + &needs_driver, "failed to find driver in archive")
                .and("Rancher has no node driver \"opennebula\"")
                .tainted("rancher2_node_driver.c"),
        )
        .run(Cli::Tofu);
}

#[test]
fn lookups_and_queries_read_every_page() {
    let server = Simulator::start(Options { page_size: 2, ..Options::default() }).unwrap();
    let workspace = workspace(&server, Cli::Terraform);
    let templates = template("count = 5", "") + &resource("rancher2_node_template.b", r#"name = "b"; azure_config {}"#);
    workspace.configure(&templates);
    workspace.apply().assert_success();

    let list = r#"list "rancher2_node_template" "a" {; provider = rancher2; include_resource = true; config {; driver = "linode"; }; }"#;
    workspace.write("templates.tfquery.hcl", hcl(list));
    let found = workspace.run(&["query", "-json"]).assert_success().events("list_resource_found");
    let regions: Vec<_> =
        found.iter().map(|it| &it["list_resource_found"]["resource_object"]["linode_config"][0]["region"]).collect();
    assert_eq!(regions, ["us-east"; 5]);

    let lookups =
        r#"data "rancher2_node_template" "a" { name = "a" }; data "rancher2_node_template" "c" { name = "a&b=c" }"#;
    workspace.configure(templates + &hcl(lookups));
    workspace
        .plan()
        .assert_error("More than one node template matches name = \"a\": 5 do")
        .assert_error("No node template matches name = \"a&b=c\"");
}
