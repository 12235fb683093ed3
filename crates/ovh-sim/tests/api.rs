//! What the simulator must refuse and rewrite for tests against it to mean anything.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use sha1::{Digest, Sha1};
use tetra_ovh_sim::{self as sim, Effect, Fault, Options, Simulator};

const INSTANCES: &str = "/compute/instance";
const VOLUMES: &str = "/storage/block/volume";

fn start() -> Simulator {
    Simulator::start(Options::default()).unwrap()
}

/// Creates an object in GRA11 and gives its id.
fn create(simulator: &Simulator, route: &str, mut spec: Value) -> String {
    spec["location"] = json!({ "region": "GRA11" });
    let (status, body) = simulator.call("POST", route, &json!({ "targetSpec": spec }));
    assert_eq!(status, 200, "{body}");
    body["id"].as_str().unwrap().into()
}

/// Creates an instance and gives its route.
fn instance(simulator: &Simulator, mut spec: Value) -> String {
    spec["name"] = "web".into();
    spec["flavor"] = json!({ "id": sim::flavor_id("GRA11", "b3-8") });
    spec["image"] = json!({ "id": sim::image_id("GRA11", "Debian 13") });
    format!("{INSTANCES}/{}", create(simulator, INSTANCES, spec))
}

fn get(simulator: &Simulator, route: &str) -> Value {
    simulator.call("GET", route, &Value::Null).1
}

fn origin(simulator: &Simulator) -> String {
    simulator.endpoint().replace("/1.0", "")
}

/// The whole response to a GET over HTTP; empty if the connection was dropped.
fn http_get(simulator: &Simulator, path: &str, headers: &str) -> String {
    let host = origin(simulator).replace("http://", "");
    let mut stream = TcpStream::connect(&host).unwrap();
    stream
        .write_all(format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{headers}\r\n").as_bytes())
        .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn checks_signatures_against_its_own_clock() {
    let simulator = Simulator::start(Options { clock_skew: 3600, ..Options::default() }).unwrap();
    let signed = |secret: &str, time: i64| {
        let text = format!("{secret}+{}+GET+{}/1.0/auth/details++{time}", sim::CONSUMER_KEY, origin(&simulator));
        let headers = format!(
            "X-Ovh-Application: {}\r\nX-Ovh-Consumer: {}\r\nX-Ovh-Timestamp: {time}\r\nX-Ovh-Signature: $1${}\r\n",
            sim::APPLICATION_KEY,
            sim::CONSUMER_KEY,
            hex::encode(Sha1::digest(text))
        );
        http_get(&simulator, "/1.0/auth/details", &headers)
    };
    let now = jiff::Timestamp::now().as_second();
    assert!(signed(sim::APPLICATION_SECRET, now + 3600).starts_with("HTTP/1.1 200"));
    assert!(signed(sim::APPLICATION_SECRET, now).contains("Query out of time"));
    assert!(signed("another secret", now + 3600).contains("Invalid signature"));
    assert!(http_get(&simulator, "/1.0/auth/details", "").starts_with("HTTP/1.1 401"));
}

#[test]
fn pages_lists_and_drops_connections_on_request() {
    let simulator = Simulator::start(Options { page_size: 3, ..Options::default() }).unwrap();
    let path = format!("/v2/publicCloud/project/{}/reference/instance/flavor?region=GRA11", sim::PROJECT);
    let token = format!("Authorization: Bearer {}\r\n", sim::ACCESS_TOKEN);
    simulator.inject(Fault::on("GET", "/flavor", Effect::Reset));
    assert_eq!(http_get(&simulator, &path, &token), "");

    let first = http_get(&simulator, &path, &token);
    let cursor = first.lines().find_map(|line| line.strip_prefix("x-pagination-cursor-next: ")).unwrap();
    let last = http_get(&simulator, &path, &format!("{token}X-Pagination-Cursor: {cursor}\r\n"));
    assert_eq!([&first, &last].map(|page| page.matches("vcpus").count()), [3, 1]);
    assert!(!last.contains("cursor-next"));
}

#[test]
fn applies_defaults_and_sorts_and_respells_networks() {
    let simulator = start();
    let network = create(&simulator, "/network", json!({ "name": "back" }));
    let subnet =
        create(&simulator, &format!("/network/{network}/subnet"), json!({ "name": "a", "cidr": "10.0.0.0/24" }));
    let private = json!({ "id": network, "subnetId": subnet });
    let route = instance(&simulator, json!({ "networks": [private, { "ip": "2001:DB8:0::10" }] }));

    let spec = &get(&simulator, &route)["targetSpec"];
    assert_eq!(spec["networks"], json!([{ "ip": "2001:db8::10" }, private]));
    assert_eq!(spec["powerState"], "ACTIVE");
    assert_eq!(spec["securityGroups"], json!([{ "id": simulator.find("/securityGroup", "default").unwrap()["id"] }]));
    for route in [format!("/network/{network}"), format!("/network/{network}/subnet/{subnet}")] {
        assert_eq!(simulator.call("DELETE", &route, &Value::Null).0, 409, "{route} is in use");
    }
}

#[test]
fn refuses_a_stale_checksum_and_lets_an_empty_one_force_the_write() {
    let simulator = start();
    let route = format!("{VOLUMES}/{}", create(&simulator, VOLUMES, json!({ "name": "a", "size": 10 })));
    let put =
        |checksum: &Value, spec| simulator.call("PUT", &route, &json!({ "checksum": checksum, "targetSpec": spec }));
    let first = get(&simulator, &route)["checksum"].clone();
    assert_eq!(put(&first, json!({ "name": "b", "size": 10 })).1["resourceStatus"], "UPDATING");
    assert_eq!(put(&first, json!({ "name": "c", "size": 10 })).1["class"], "Client::Conflict::ChecksumMismatch");
    assert_eq!(put(&"".into(), json!({ "name": "c", "size": 10 })).0, 202);
    assert_eq!(put(&"".into(), json!({ "name": "c", "size": 5 })).0, 400);
    assert_eq!(put(&"".into(), json!({ "name": "c", "size": 10, "location": { "region": "SBG5" } })).0, 400);
}

#[test]
fn deleting_a_data_volume_rewrites_the_instance() {
    let simulator = start();
    let volume = create(&simulator, VOLUMES, json!({ "name": "data", "size": 10 }));
    let route = instance(&simulator, json!({ "volumes": [{ "id": volume }] }));
    let before = get(&simulator, &route);
    simulator.call("DELETE", &format!("{VOLUMES}/{volume}"), &Value::Null);
    let after = get(&simulator, &route);
    assert_eq!(after["targetSpec"]["volumes"], json!([]));
    assert_ne!(after["checksum"], before["checksum"]);
}

#[test]
fn hides_user_data_and_reinstalls_when_it_changes() {
    let simulator = start();
    let route = instance(&simulator, json!({ "userData": "b25l", "powerState": "PAUSED" }));
    let id = route.rsplit('/').next().unwrap();
    assert!(!get(&simulator, &route).to_string().contains("b25l"));
    simulator.edit(&route, &json!({ "name": "renamed" }));
    assert_eq!(simulator.root_disk(id), Some((Some("b25l".into()), 0)));
    simulator.edit(&route, &json!({ "userData": "" }));
    assert_eq!(simulator.root_disk(id), Some((None, 1)));
    assert_eq!(simulator.edit(&route, &json!({ "powerState": "SHUTOFF" })).0, 400, "PAUSED to SHUTOFF is two steps");
}
