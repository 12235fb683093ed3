//! A KMS's secrets and keys: what stays out of state, what must stay in it, and what plans warn of.

use tetra_harness::{Action, Apply, Cli, Fail, Plan};
use tetra_ovh_sim::{Effect, Fault};

use crate::support::{arm, scenario, sent, simulator};

const KMS: &str = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4";

fn write_only(version: u32) -> String {
    format!(
        r#"resource "ovh_okms_secret" "it" {{
          okms_id  = "{KMS}"
          path     = "shop/database"
          version  = {{ data_wo = "hidden-data-{version}", data_wo_version = {version} }}
          metadata = {{ cas_required = true }}
        }}
        resource "ovh_okms_service_key_jwk" "it" {{
          okms_id = "{KMS}"
          name    = "backups"
          keys    = [{{ kty = "oct", key_ops = ["encrypt"], k_wo = "hidden-key-{version}", k_wo_version = {version} }}]
        }}"#
    )
}

#[test]
fn write_only_values_reach_the_kms_alone() {
    let cloud = simulator();
    scenario(&cloud)
        .secrets(["hidden-data", "hidden-key"])
        .step(Apply::config(write_only(1)).not_in_state("hidden-").check(|_| {
            assert!(sent(&cloud, "POST").iter().any(|body| body["keys"][0]["k"] == "hidden-key-1"));
        }))
        .step(
            Apply::config(write_only(2))
                .expect("ovh_okms_secret.it", Action::Update)
                .expect("ovh_okms_service_key_jwk.it", Action::Replace)
                .warns("whatever was encrypted with it")
                .attr("ovh_okms_secret.it", "version.id", 2)
                .not_in_state("hidden-")
                .check(|_| assert!(sent(&cloud, "PUT").iter().any(|body| body["version"]["data"] == "hidden-data-2"))),
        )
        .step(Plan::config("").warns("every version of the secret"))
        .run(Cli::Tofu);
}

#[test]
fn what_was_made_outlasts_a_later_error() {
    let cloud = simulator();
    let config = format!(
        r#"resource "ovh_okms_credential" "it" {{
          okms_id       = "{KMS}"
          name          = "shop"
          identity_urns = ["urn:v1:eu:identity:group:ab12345-ovh/shop"]
        }}
        resource "ovh_okms_secret" "it" {{
          okms_id  = "{KMS}"
          path     = "shop"
          version  = {{ data = "text" }}
          metadata = {{ max_versions = 3 }}
        }}"#
    );
    let faults = [
        Fault::on("GET", "/credential/", Effect::Status(403)),
        Fault::on("GET", "/version/", Effect::Status(403)).times(2),
    ];
    let failure = Fail::apply(config, "not granted")
        .tainted("ovh_okms_secret.it")
        .check(|state| assert!(state.string("ovh_okms_credential.it", "private_key_pem").starts_with("pw")));
    scenario(&cloud).step(arm(&cloud, faults)).step(failure).run(Cli::Tofu);
}
