use serde_json::Value;
use tetra_harness::{Import, Scenario, State, Step};
use tetra_ovh_sim::{self as sim, Fault, Options, Simulator};

pub const TETRA: &str = env!("CARGO_BIN_EXE_tetra");
pub const INSTANCES: &str = "/compute/instance";
pub const VOLUMES: &str = "/storage/block/volume";
/// The address of what [`instance`] declares when it is named "web".
pub const WEB: &str = "ovh_cloud_instance.web";

/// Pages are tiny, so that every test also tests paging.
pub fn simulator() -> Simulator {
    Simulator::start(Options { page_size: 2, ..Options::default() }).unwrap()
}

pub fn provider(cloud: &Simulator) -> String {
    format!(
        r#"provider "ovh" {{
          endpoint           = "{}"
          application_key    = "{}"
          application_secret = "{}"
          consumer_key       = "{}"
        }}"#,
        cloud.endpoint(),
        sim::APPLICATION_KEY,
        sim::APPLICATION_SECRET,
        sim::CONSUMER_KEY
    )
}

/// A scenario that must leave nothing behind.
pub fn scenario(cloud: &Simulator) -> Scenario<'_> {
    Scenario::new(TETRA, "ovh").preamble(provider(cloud)).check_destroyed(|_| assert_eq!(cloud.leftovers(), [""; 0]))
}

/// `ovh_cloud_KIND.LABEL` in the simulated project and, if the type has a region, in GRA11.
/// Arguments are separated by `;` or by line breaks.
pub fn resource(kind: &str, label: &str, arguments: &str) -> String {
    let has_region = !["ssh_key", "storage_file_share_acl", "storage_file_share_snapshot"].contains(&kind);
    let region = if has_region { "region = \"GRA11\";" } else { "" };
    block("resource", kind, label, &format!("{region}{arguments}"))
}

pub fn data(kind: &str, arguments: &str) -> String {
    block("data", kind, "it", arguments)
}

fn block(mode: &str, kind: &str, label: &str, arguments: &str) -> String {
    let arguments = arguments.replace(';', "\n");
    format!("{mode} \"ovh_cloud_{kind}\" \"{label}\" {{\nservice_name = \"{}\"\n{arguments}\n}}\n", sim::PROJECT)
}

pub fn flavor(name: &str) -> String {
    sim::flavor_id("GRA11", name)
}

pub fn image(name: &str) -> String {
    sim::image_id("GRA11", name)
}

/// A b3-8 that runs Debian 13 and is named like its label.
pub fn instance(label: &str, arguments: &str) -> String {
    let (flavor, image) = (flavor("b3-8"), image("Debian 13"));
    resource(
        "instance",
        label,
        &format!(r#"name = "{label}"; flavor_id = "{flavor}"; image_id = "{image}"; {arguments}"#),
    )
}

/// `ovh_cloud_instance.web` under another name.
pub fn named(name: &str, arguments: &str) -> String {
    instance("web", arguments).replace(r#"name = "web""#, &format!(r#"name = "{name}""#))
}

pub fn volume(label: &str, arguments: &str) -> String {
    resource("storage_block_volume", label, &format!(r#"name = "{label}"; size = 10; {arguments}"#))
}

/// A network and its subnet, both with this label.
pub fn network(label: &str, cidr: &str) -> String {
    let subnet =
        format!(r#"name = "{label}"; cidr = "{cidr}"; network_id = ovh_cloud_network_private_vrack.{label}.id"#);
    resource("network_private_vrack", label, &format!(r#"name = "{label}""#))
        + &resource("network_private_vrack_subnet", label, &subnet)
}

/// The arguments that name what [`network`] declares.
pub fn on_network(label: &str, separator: &str) -> String {
    format!(
        "network_id = ovh_cloud_network_private_vrack.{label}.id{separator} \
         subnet_id = ovh_cloud_network_private_vrack_subnet.{label}.id"
    )
}

/// Imports each address by the id that users would give. An import cannot know how lists were spelled and
/// ordered, so for those the empty plan that follows is the check.
pub fn import<'a>(addresses: impl IntoIterator<Item = &'a str>) -> Import<'a> {
    addresses.into_iter().fold(Import::default(), |import, address| {
        let parts: &[&str] = match address.split('.').next().unwrap() {
            "ovh_cloud_ssh_key" => &["service_name", "name"],
            "ovh_cloud_network_private_vrack_subnet" => &["service_name", "network_id", "id"],
            "ovh_cloud_storage_file_share_acl" => &["service_name", "share_id", "id"],
            _ => &["service_name", "id"],
        };
        let lists = ["networks", "shares", "volume_ids", "volumes"];
        import.ignoring(address, &lists).with_id(address, move |state| {
            parts.iter().map(|part| state.string(address, part)).collect::<Vec<_>>().join("/")
        })
    })
}

/// Injects faults, and forgets the calls made so far.
pub fn arm<const N: usize>(cloud: &Simulator, faults: [Fault; N]) -> Step<'_> {
    Step::outside(move |_| {
        cloud.take_calls();
        faults.iter().for_each(|fault| cloud.inject(fault.clone()));
    })
}

pub fn web_route(state: &State) -> String {
    format!("{INSTANCES}/{}", state.id(WEB))
}

/// What the simulator holds as the target spec of `ovh_cloud_instance.web`.
pub fn web_spec(cloud: &Simulator, state: &State) -> Value {
    cloud.call("GET", &web_route(state), &Value::Null).1["targetSpec"].take()
}

/// The bodies of the calls with this method since calls were last looked at.
pub fn sent(cloud: &Simulator, method: &str) -> Vec<Value> {
    cloud.take_calls().iter().filter(|call| call.request.method == method).map(|call| call.request.json()).collect()
}

#[track_caller]
pub fn assert_accepted((status, body): (u16, Value)) {
    assert!(status < 300, "{status}: {body}");
}
