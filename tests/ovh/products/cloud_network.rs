//! What the suite cannot derive for Public Cloud's networking in API v1.

use tetra_harness::Action::{NoOp, Update};
use tetra_harness::{Apply, Cli};

use crate::support::{scenario, simulator};

const NETWORK: &str = "ovh_cloud_project_network_private.shop";
const SUBNETS: [&str; 2] =
    ["ovh_cloud_project_network_private_subnet_v2.by_map", "ovh_cloud_project_network_private_subnet_v2.by_set"];

fn network(regions: &str) -> String {
    let subnet = |name: &str, cidr: &str, network: &str| {
        format!(
            r#"resource "ovh_cloud_project_network_private_subnet_v2" "{name}" {{
              region     = "GRA11"
              name       = "{name}"
              cidr       = "{cidr}"
              network_id = {network}
            }}
            "#
        )
    };
    let from_set = |region| {
        format!(r#"one([for it in {NETWORK}.regions_attributes : it.openstackid if it.region == "{region}"])"#)
    };
    format!(
        r#"resource "ovh_cloud_project_network_private" "shop" {{
          name    = "shop"
          regions = {regions}
        }}
        "#
    ) + &subnet("by_map", "10.0.0.0/24", &format!(r#"{NETWORK}.regions_openstack_ids["GRA11"]"#))
        + &subnet("by_set", "10.0.1.0/24", &from_set("GRA11"))
}

#[test]
fn a_network_keeps_its_subnets_while_other_regions_come_and_go() {
    let cloud = simulator();
    let change = |regions| Apply::config(network(regions)).expect(NETWORK, Update).expect_all(SUBNETS, NoOp);
    scenario(&cloud)
        .env("OVH_CLOUD_PROJECT_SERVICE", tetra_ovh_sim::PROJECT)
        .step(Apply::config(network(r#"["GRA11"]"#)))
        .step(change(r#"["BHS5", "GRA11", "SBG5"]"#).check(|state| {
            for position in 0..3 {
                let part = |name| state.string(NETWORK, &format!("regions_attributes.{position}.{name}"));
                assert_eq!(
                    part("openstackid"),
                    state.string(NETWORK, &format!("regions_openstack_ids.{}", part("region")))
                );
            }
        }))
        .step(change(r#"["GRA11", "SBG5"]"#).warns("The network leaves BHS5"))
        .run(Cli::Tofu);
}
