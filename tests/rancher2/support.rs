//! A simulated server, and scenarios that point at it.

use serde_json::Value;
use tetra_harness::{Cli, Scenario, State, Workspace};
use tetra_rancher_sim::{CLUSTER_ID, Kind, Options, Simulator, TOKEN};

pub const TETRA: &str = env!("CARGO_BIN_EXE_tetra");

pub const CREDENTIAL: &str = "rancher2_cloud_credential.a";
pub const TEMPLATE: &str = "rancher2_node_template.a";
pub const POOL: &str = "rancher2_node_pool.a";
pub const MACHINE: &str = "rancher2_machine_config_v2.a";
pub const DRIVER: &str = "rancher2_node_driver.a";

pub fn server() -> Simulator {
    Simulator::start(Options::default()).unwrap()
}

pub fn provider(server: &Simulator) -> String {
    hcl(&format!(r#"provider "rancher2" {{; api_url = "{}/v3"; token_key = "{TOKEN}"; }}"#, server.url()))
}

/// Ends by checking that the server holds nothing that was created.
pub fn scenario(server: &Simulator) -> Scenario<'_> {
    Scenario::new(TETRA, "rancher2").preamble(provider(server)).check_destroyed(|_| {
        let kinds = [Kind::CloudCredential, Kind::NodeTemplate, Kind::NodePool, Kind::MachineConfig, Kind::NodeDriver];
        let mut left: Vec<_> = kinds.into_iter().flat_map(|kind| server.objects(kind)).collect();
        left.retain(|object| object["builtin"] != true);
        assert_eq!(left, [] as [Value; 0]);
    })
}

pub fn workspace(server: &Simulator, cli: Cli) -> Workspace {
    let workspace = Workspace::new(TETRA, cli, &["rancher2"]);
    workspace.write("provider.tf", provider(server));
    workspace
}

/// Lets a test write `; ` for a line break.
pub fn hcl(text: &str) -> String {
    text.replace("; ", "\n") + "\n"
}

pub fn resource(address: &str, body: &str) -> String {
    let (kind, name) = address.split_once('.').unwrap();
    hcl(&format!(r#"resource "{kind}" "{name}" {{; {body}; }}"#))
}

/// A Linode template, with further arguments at the top and in the driver's block.
pub fn template(top: &str, driver: &str) -> String {
    resource(TEMPLATE, &format!(r#"name = "a"; {top}; linode_config {{; {driver}; }}"#))
}

pub fn machine(top: &str, driver: &str) -> String {
    resource(MACHINE, &format!(r#"generate_name = "a"; {top}; linode_config {{; {driver}; }}"#))
}

pub fn credential(top: &str, driver: &str) -> String {
    resource(CREDENTIAL, &format!(r#"name = "a"; {top}; linode_credential_config {{; {driver}; }}"#))
}

pub fn pool(more: &str) -> String {
    let required = format!(r#"cluster_id = "{CLUSTER_ID}"; name = "a"; hostname_prefix = "a-""#);
    resource(POOL, &format!("{required}; node_template_id = {TEMPLATE}.id; {more}"))
}

pub fn driver(address: &str, binary: &str, more: &str) -> String {
    let url = format!("https://drivers.test/docker-machine-driver-{binary}.tgz");
    resource(address, &format!(r#"url = "{url}"; builtin = false; {more}"#))
}

fn kind_of(address: &str) -> Kind {
    match address.split_once('.').unwrap().0 {
        "rancher2_cloud_credential" => Kind::CloudCredential,
        "rancher2_machine_config_v2" => Kind::MachineConfig,
        "rancher2_node_driver" => Kind::NodeDriver,
        "rancher2_node_pool" => Kind::NodePool,
        _ => Kind::NodeTemplate,
    }
}

/// The object behind an address, as the server stores it.
pub fn stored(server: &Simulator, state: &State, address: &str) -> Value {
    server.objects(kind_of(address)).into_iter().find(|object| object["id"] == state.id(address)).expect(address)
}

pub fn edit(server: &Simulator, state: &State, address: &str, change: impl FnOnce(&mut Value)) {
    assert!(server.edit(kind_of(address), &state.id(address), change), "{address} is not on the server");
}

pub fn remove(server: &Simulator, state: &State, address: &str) {
    assert!(server.remove(kind_of(address), &state.id(address)), "{address} is not on the server");
}

pub fn switch_driver(server: &Simulator, id: &str, active: bool) {
    let state = if active { "active" } else { "inactive" };
    assert!(server.edit(Kind::NodeDriver, id, |it| (it["active"], it["state"]) = (active.into(), state.into())));
}

/// Sets one field of any object behind the API's back.
pub fn edit_as(server: &Simulator, kind: Kind, id: &str, field: &str, value: impl Into<Value>) {
    assert!(server.edit(kind, id, |object| object[field] = value.into()), "{id} is not on the server");
}
