//! The schemas, and the mistakes that `validate` finds.

use serde_json::{Value, json};
use tetra_harness::{Cli, Fail, Plan};

use crate::fields;
use crate::support::*;

#[test]
fn the_schemas_match_upstreams() {
    let server = server();
    let mut workspace = workspace(&server, Cli::Tofu);
    workspace.set_env("TETRA_SCHEMA", "full");
    let schemas = workspace.run(&["providers", "schema", "-json"]).assert_success().json();
    let ours = schemas["provider_schemas"].as_object().unwrap().values().next().unwrap();
    for field in fields::all() {
        let schema = match field.owner.strip_prefix("data.") {
            _ if field.owner == "provider" => &ours["provider"],
            Some(name) => &ours["data_source_schemas"][name],
            None => &ours["resource_schemas"][field.owner],
        };
        assert_eq!(schema["version"], 0, "{field:?}");
        let parent = field.path.split_once('.').map_or(schema, |(block, _)| &schema["block"]["block_types"][block]);
        let parent = &parent["block"];
        if field.ty == "block" {
            let block = &parent["block_types"][field.name()];
            assert!(field.is(block["nesting_mode"].as_str().unwrap_or("missing")), "{field:?}: {block}");
            assert_eq!(block["max_items"] == 1, field.is("max1"), "{field:?}");
            continue;
        }
        let attribute = &parent["attributes"][field.name()];
        let taint = json!(["object", {"effect": "string", "key": "string", "time_added": "string", "value": "string"}]);
        let ty = match field.ty {
            "list" | "map" => json!([field.ty, "string"]),
            "objects" => json!(["list", taint]),
            scalar => Value::from(scalar),
        };
        assert_eq!(attribute["type"], ty, "{field:?}");
        let has = |flag: &str| attribute[flag] == true;
        // A required secret may be given through its write-only twin, and nobody sets an id.
        let has_twin = parent["attributes"].get(format!("{}_wo", field.name())).is_some();
        assert_eq!(has("required"), field.is("required") && !has_twin, "{field:?}");
        assert_eq!(has("required") || has("optional"), field.flags != "computed" && field.path != "id", "{field:?}");
        assert!(has("computed") || !field.is("computed") || field.owner == "provider", "{field:?}");
        assert_eq!([has("sensitive"), has("deprecated")], [field.is("sensitive"), field.is("deprecated")], "{field:?}");
        assert_eq!(has_twin, field.is("sensitive") && field.owner != "provider", "{field:?}");
    }
}

#[test]
fn mistakes_are_found_without_a_server() {
    let named = |address: &str, body: &str| resource(address, &format!(r#"name = "x"; {body}"#));
    let harvester = r#"harvester_config {; ssh_user = "u"; vm_namespace = "n"; disk_info = "{}"; disk_bus = "b"; }"#;
    let mistakes = [
        named("rancher2_node_template.none", ""),
        named("rancher2_node_template.two", "linode_config {}; azure_config {}"),
        named("rancher2_node_template.field", r#"opennebula_config {; user = "u"; password = "p"; }"#),
        named("rancher2_node_template.secret", "hetzner_config {}"),
        named("rancher2_node_template.enum", r#"vsphere_config {; creation_type = "clone"; }"#),
        named("rancher2_node_template.harvester", harvester),
        named("rancher2_cloud_credential.none", ""),
        named("rancher2_cloud_credential.json", r#"google_credential_config {; auth_encoded_json = "{"; }"#),
        resource("rancher2_machine_config_v2.none", r#"generate_name = "Web""#),
        template("", ""),
        pool(r#"quantity = 0; node_taints {; key = "k"; value = "v"; effect = "Never"; }"#),
    ];
    let both_ways = r#"auth_url = "u"; region = "r"; availability_zone = "z"; flavor_id = "1"; flavor_name = "small""#;
    let server = server();
    scenario(&server)
        .step(
            Fail::validate(mistakes.concat(), "`outscale_config`, `vsphere_config` must be set")
                .and("Only one of `azure_config`, `linode_config` can be set")
                .and("\"xml_rpc_url\" is required")
                .and("\"api_token\" is required")
                .and("must be one of \"vm\"")
                .and("`disk_info` cannot be set together with `disk_bus`")
                .and("One of `network_info`, `network_name` must be set")
                .and("`vsphere_credential_config` must be set")
                .and("is not a JSON object")
                .and("`openstack_config`, `vsphere_config` must be set")
                .and("only lower-case letters")
                .and("quantity = 0")
                .and("must be one of \"NoExecute\""),
        )
        .step(
            Plan::config(named(TEMPLATE, &format!("openstack_config {{; {both_ways}; }}")))
                .warns("conflicts with `flavor_id`"),
        )
        .run(Cli::Tofu);
    assert_eq!(server.take_requests().len(), 0);
}
