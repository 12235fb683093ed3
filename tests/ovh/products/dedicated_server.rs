//! Reinstalling a dedicated server.

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Plan};
use tetra_ovh_sim::{Effect, Fault};

use crate::support::*;

const REINSTALL: &str = "ovh_dedicated_server_reinstall_task.it";
const SERVER: &str = "ns3001.ip-203-0-113.eu";
const TOKEN: &str = "Bearer image-token";

fn reinstall(headers_version: u32, more: &str) -> String {
    format!(
        r#"resource "ovh_dedicated_server_reinstall_task" "it" {{
          service_name = "{SERVER}"
          os           = "byoi_64"
          customizations {{
            http_headers_wo         = {{ Authorization = "{TOKEN}" }}
            http_headers_wo_version = {headers_version}
          }}
          storage {{
            hardware_raid {{ raid_level = 0 }}
          }}
          storage {{
            hardware_raid {{ disks = 2 }}
          }}
          {more}
        }}"#
    )
}

#[test]
fn a_reinstall_is_warned_of_and_sends_what_was_asked() {
    let cloud = simulator();
    let request = json!({
        "operatingSystem": "byoi_64",
        "customizations": { "httpHeaders": { "Authorization": TOKEN } },
        "storage": [{ "hardwareRaid": [{ "raidLevel": 0 }] }, { "hardwareRaid": [{ "disks": 2 }] }],
    });
    let (rescue, loss) = ("bootid_on_destroy = 230242", "all that is on its disks will be lost");
    let twice = "storage {\npartitioning { disks = 1 }\npartitioning { disks = 2 }\n}";
    scenario(&cloud)
        .as_shipped()
        .step(Fail::plan(reinstall(1, twice), "only one `partitioning` block"))
        .step(arm(&cloud, [Fault::on("POST", "/reinstall", Effect::FailTasks(vec!["a disk is dead".into()]))]))
        .step(Fail::apply(reinstall(1, ""), "a disk is dead").tainted(REINSTALL))
        .step(arm(&cloud, []))
        .step(Apply::again().warns(loss).not_in_state(TOKEN).check(|_| {
            assert_eq!(sent(&cloud, "POST"), std::slice::from_ref(&request));
        }))
        .step(Apply::config(reinstall(1, rescue)).expect(REINSTALL, Update).no_warnings())
        .step(Plan::config(reinstall(2, rescue)).expect(REINSTALL, Replace).warns(loss))
        .run(Cli::Tofu);

    // The destroy has restarted it, once, into the rescue system.
    assert_eq!(sent(&cloud, "POST"), [Value::Null]);
    assert_eq!(cloud.ask("GET", &format!("/dedicated/server/{SERVER}"), &Value::Null).1["bootId"], 230_242);
}
