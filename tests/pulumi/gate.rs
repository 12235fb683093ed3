//! The loss gate.

use std::fs;

use serde_json::Value;

use crate::ovh;
use crate::stack::{succeed, text_of};

const REFUSAL: &str = "add this to the provider's `allowDataLoss`";
const PROGRAM: &str = r#"
import pulumi, pulumi_ovh as ovh
config = pulumi.Config()
if config.get_bool("wanted", True):
    ovh.CloudStorageBlockVolume("data", name="data", service_name=config.get("project"), region=config.get("region", "GRA11"), size=10)
"#;

#[test]
fn a_replacement_a_deletion_and_a_destroy_are_refused_until_the_loss_is_allowed() {
    let (cloud, stack) = ovh::start();
    stack.write_program(PROGRAM);
    stack.up("").does(&["create data"]);
    let (id, objects) = (stack.id("data"), cloud.leftovers());

    let by_variable = stack.pulumi("destroy --yes --skip-preview").env("TETRA_REFUSE_DATA_LOSS", "1").output().unwrap();
    assert!(!by_variable.status.success() && text_of(&by_variable).contains(REFUSAL), "{}", text_of(&by_variable));

    // No `up` has stored these settings.
    let settings = "--plaintext ovh:refuseDataLoss=true --plaintext ovh:dataLossReport=losses.json";
    succeed(&mut stack.pulumi(&format!("config set-all {settings}")));
    stack.run("destroy --yes --skip-preview").fails_with(REFUSAL);
    let report: Value = serde_json::from_slice(&fs::read(stack.path("losses.json")).unwrap()).unwrap();
    assert_eq!(report["objects"][0]["id"], id);

    stack.preview("--config region=SBG5").fails_with(REFUSAL);
    stack.up("--config wanted=false").fails_with(REFUSAL);
    assert_eq!(cloud.leftovers(), objects);

    succeed(&mut stack.pulumi("config set --path ovh:allowDataLoss[0] ovh_cloud_storage_block_volume:data"));
    stack.destroy();
    assert_eq!(cloud.leftovers(), [""; 0]);
}
