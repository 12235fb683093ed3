//! What destroying a bucket does to its objects and its replicas.

use serde_json::{Value, json};
use tetra_harness::Action::Replace;
use tetra_harness::{Apply, Cli, Fail, Plan, Step};
use tetra_ovh_sim::PROJECT;

use crate::support::{assert_accepted, scenario, simulator};

const BUCKET: &str = "ovh_cloud_project_storage.main";

fn bucket(arguments: &str) -> String {
    format!(
        r#"resource "ovh_cloud_project_storage" "main" {{
          service_name = "{PROJECT}"
          region_name  = "GRA"
          name         = "main"
          versioning   = {{ status = "enabled" }}
          {arguments}
        }}"#
    )
}

fn route(region: &str, below: &str) -> String {
    format!("/cloud/project/{PROJECT}/region/{region}/storage{below}")
}

#[test]
fn a_bucket_warns_of_its_losses_and_takes_only_the_chosen_replica_with_it() {
    let cloud = simulator();
    let post = |region, below, body: Value| assert_accepted(cloud.ask("POST", &route(region, below), &body));
    post("SBG", "", json!({ "name": "doomed" }));
    // The simulator lists these rules the other way round.
    let replicated = r#"replication = { rules = [
        { id = "b", destination = { name = "doomed", region = "SBG", remove_on_main_bucket_deletion = true } },
        { id = "a", destination = { name = "archive", region = "SBG" } },
    ] }"#;
    let locked = |status: &str| bucket(&format!("{replicated}\nobject_lock = {{ status = \"{status}\" }}"));
    let listing = format!(
        r#"
        data "ovh_cloud_project_storage_objects" "all" {{
          service_name = "{PROJECT}"
          region_name  = "SBG"
          name         = "doomed"
          lifecycle {{
            postcondition {{
              condition     = length(self.objects) == 1001
              error_message = "A page is missing."
            }}
          }}
        }}"#
    );
    post("SBG", "/doomed/simulatedUpload", (0..1001).map(|n| json!({ "key": format!("{n}.jpg") })).collect());
    scenario(&cloud)
        .step(Apply::config(locked("enabled")))
        .step(Plan::config(bucket(replicated) + &listing).nothing_else())
        .step(Plan::config(locked("disabled")).expect(BUCKET, Replace).warns("the replica doomed in SBG"))
        .step(Step::outside(|_| post("GRA", "/main/simulatedUpload", json!([{ "key": "held", "legalHold": "on" }]))))
        .step(Fail::destroy("legal hold"))
        .step(Step::outside(|_| cloud.alter(&route("GRA", "/main/object/held"), &json!({ "legalHold": "off" }))))
        .run(Cli::Tofu);
    assert_accepted(cloud.ask("GET", &route("SBG", "/archive/object/robots.txt"), &Value::Null));
}
