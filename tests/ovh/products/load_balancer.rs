//! Refreshes, attached farms and imported certificates.

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Authority, Cli, Fail, Identity, Plan, State, Step};
use tetra_ovh_sim::{Effect, Fault};

use crate::support::*;

const SERVICE: &str = "loadbalancer-7f3a";

fn part(kind: &str, label: &str, arguments: &str) -> String {
    let arguments = arguments.replace(';', "\n");
    format!("resource \"ovh_iploadbalancing_{kind}\" \"{label}\" {{\nservice_name = \"{SERVICE}\"\n{arguments}\n}}\n")
}

#[test]
fn listed_farms_are_attached_beside_the_others_and_refreshed() {
    let cloud = simulator();
    let network = "ovh_iploadbalancing_vrack_network.it";
    let config = |farms: &str| {
        let farm = "zone = \"all\"; port = 53";
        part("vrack_network", "it", &format!(r#"subnet = "10.0.0.0/16"; nat_ip = "10.0.0.0/27"; farm_id = [{farms}]"#))
            + &part("udp_farm", "own", &format!("{farm}; vrack_network_id = {network}.vrack_network_id"))
            + &part("udp_farm", "a", &format!("{farm}; lifecycle {{ ignore_changes = [vrack_network_id] }}"))
            + &part("udp_farm", "b", &format!("{farm}; lifecycle {{ ignore_changes = [vrack_network_id] }}"))
            + &part(
                "refresh",
                "it",
                &format!("keepers = {network}.farm_id; depends_on = [ovh_iploadbalancing_udp_farm.own]"),
            )
    };
    let (first, second) =
        (config("ovh_iploadbalancing_udp_farm.a.farm_id"), config("ovh_iploadbalancing_udp_farm.b.farm_id"));
    let read = |route: &str| cloud.ask("GET", &format!("/ipLoadbalancing/{SERVICE}/{route}"), &Value::Null).1;
    let is_attached = |state: &State| {
        let farm = |label| state.get(&format!("ovh_iploadbalancing_udp_farm.{label}"), "farm_id");
        ["own", "a", "b"].map(|label| !read(&format!("udp/farm/{}", farm(label)))["vrackNetworkId"].is_null())
    };
    scenario(&cloud)
        .step(arm(&cloud, [Fault::on("POST", "/refresh", Effect::FailTasks(vec![]))]))
        .step(Fail::apply(first, "ended in status error"))
        .step(Step::outside(|state| assert_eq!(is_attached(state), [true, true, false])))
        .step(Apply::config(second).expect(network, Update).check(|state| {
            assert_eq!(is_attached(state), [true, false, true]);
            assert_eq!(read("pendingChanges"), json!([]));
        }))
        .run(Cli::Tofu);
}

#[test]
fn an_imported_certificate_is_replaced_only_by_another() {
    let (cloud, authority) = (simulator(), Authority::generate());
    let (served, other) = (authority.server(), authority.server());
    let upload = json!({ "certificate": served.cert_pem, "key": served.key_pem });
    let id = cloud.ask("POST", &format!("/ipLoadbalancing/{SERVICE}/ssl"), &upload).1["id"].take();
    let address = "ovh_iploadbalancing_ssl.it";
    let config = |pair: &Identity| {
        part("ssl", "it", &format!("certificate = {:?}; key = {:?}", pair.cert_pem, pair.key_pem))
            + &format!("import {{\nto = {address}\nid = \"{SERVICE}/{id}\"\n}}\n")
    };
    scenario(&cloud)
        .step(Plan::config(config(&other)).expect(address, Replace))
        .step(Apply::config(config(&served)).attr(address, "id", id.clone()))
        .run(Cli::Tofu);
}
