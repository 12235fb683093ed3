//! The warning before a secret is lost.

use tetra_harness::Action::Replace;
use tetra_harness::{Apply, Cli, Plan};

use crate::support::{resource, scenario, simulator};

#[test]
fn a_new_payload_warns_and_another_letter_case_changes_nothing() {
    let secret = |kind: &str, version: u32| {
        let payload = format!(r#"payload_wo = "c2VjcmV0"; payload_wo_version = {version}"#);
        let arguments =
            format!(r#"name = "it"; secret_type = "{kind}"; payload_content_type = "TEXT_PLAIN"; {payload}"#);
        resource("key_manager_secret", "it", &arguments)
    };
    scenario(&simulator())
        .secrets(["c2VjcmV0"])
        .step(Apply::config(secret("opaque", 1)))
        .step(Plan::config(secret("OPAQUE", 1)).nothing_else())
        .step(Plan::config(secret("opaque", 2)).expect("ovh_cloud_key_manager_secret.it", Replace).warns("payload"))
        .run(Cli::Tofu);
}
