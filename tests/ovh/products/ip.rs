//! Moves that fail, and reverse names that are refused or take another's place.

use serde_json::{Value, json};
use tetra_harness::{Apply, Cli, Fail, Step};
use tetra_ovh_sim::{Effect, Fault};

use crate::support::*;

#[test]
fn a_failed_move_is_tried_again_without_parking_the_block() {
    let cloud = simulator();
    let config = r#"resource "ovh_ip_move" "it" {
      ip          = "203.0.113.77/32"
      description = "Shop"
      routed_to { service_name = "loadbalancer-7f3a" }
    }"#;
    let path = "/ip/203.0.113.77%2F32";
    cloud.alter(path, &json!({ "routedTo": { "serviceName": "vps-5d1c.vps.ovh.net" } }));
    scenario(&cloud)
        .step(arm(&cloud, [Fault::on("POST", "/move", Effect::FailTasks(vec!["The target is suspended".into()]))]))
        .step(Fail::apply(config, "The target is suspended"))
        .step(Apply::config(config).attr("ovh_ip_move.it", "description", "Shop").check(|_| {
            assert_eq!(sent(&cloud, "POST"), vec![json!({ "to": "loadbalancer-7f3a" }); 2]);
        }))
        .step(Apply::config(""))
        .step(Step::outside(|_| assert_eq!(sent(&cloud, "POST"), [Value::Null], "destroying it parks the block")))
        .run(Cli::Tofu);
}

#[test]
fn a_reverse_name_waits_to_resolve_and_tells_what_it_replaced() {
    let cloud = simulator();
    let config = |name: &str| {
        format!(
            r#"resource "ovh_ip_reverse" "it" {{
              ip                         = "203.0.113.0/28"
              ip_reverse                 = "203.0.113.5"
              reverse                    = "{name}"
              readiness_timeout_duration = "2s"
            }}"#
        )
    };
    let earlier = json!({ "ipReverse": "203.0.113.5", "reverse": "old.example.com" });
    assert_accepted(cloud.ask("POST", "/ip/203.0.113.0%2F28/reverse", &earlier));
    scenario(&cloud)
        .step(Fail::apply(config("mail.invalid"), "Cannot check").and("readiness_timeout_duration"))
        .step(arm(&cloud, [Fault::on("POST", "/reverse", Effect::Status(400))]))
        .step(Apply::config(config("mail.example.com")).warns("old.example.com"))
        .run(Cli::Tofu);
}
