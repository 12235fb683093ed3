//! What is attached to a vRack.

use serde_json::{Value, json};
use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, Plan, Scenario, Step};
use tetra_ovh_sim::{Effect, Fault, PROJECT};

use crate::support::*;

#[test]
fn a_datacenter_is_moved_by_the_apply_and_not_by_its_import() {
    let cloud = simulator();
    let config = r#"
        import {
          to = ovh_vrack_dedicated_cloud_datacenter.it
          id = "pn-10043/pcc-192-0-2-10_datacenter1042/pn-10042"
        }
        resource "ovh_vrack_dedicated_cloud_datacenter" "it" {
          service_name = "pn-10042"
          datacenter   = "pcc-192-0-2-10_datacenter1042"
        }
        resource "ovh_vrack_cloudproject" "it" {}"#;
    let datacenters = || cloud.ask("GET", "/vrack/pn-10042/dedicatedCloudDatacenter", &Value::Null).1;
    scenario(&cloud)
        .envs([("OVH_VRACK_SERVICE", "pn-10042"), ("OVH_CLOUD_PROJECT_SERVICE", PROJECT)])
        .step(Plan::config(config).expect("ovh_vrack_dedicated_cloud_datacenter.it", Update))
        .step(Step::outside(|_| assert_eq!(datacenters(), json!([]))))
        .step(Apply::config(config).attr(
            "ovh_vrack_cloudproject.it",
            "id",
            format!("vrack_pn-10042-cloudproject_{PROJECT}"),
        ))
        .run(Cli::Tofu);
    assert_eq!(datacenters(), json!(["pcc-192-0-2-10_datacenter1042"]));
}

#[test]
fn a_routing_priority_that_cannot_be_deleted_is_left_with_a_warning() {
    let cloud = simulator();
    let config = r#"resource "ovh_vrack_public_routing_priority" "it" {
      service_name       = "pn-10042"
      region             = "eu-west-par"
      availability_zones = [{ name = "eu-west-par-a", priority = 1 }]
    }"#;
    let refusal = Effect::Answer(403, json!({ "message": "This priority cannot be deleted" }));
    Scenario::new(TETRA, "ovh")
        .preamble(provider(&cloud))
        .step(Apply::config(config))
        .step(arm(&cloud, [Fault::on("DELETE", "/publicRoutingPriority", refusal)]))
        .step(Apply::config("").warns("stays in force"))
        .run(Cli::Tofu);
}
