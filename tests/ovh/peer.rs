//! The upstream binary against the simulator, and state that moves both ways. Upstream sleeps ten
//! seconds in every wait, so each test covers as many types as it can.

use tetra_harness::Action::Update;
use tetra_harness::Implementation::{Tetra, Upstream};
use tetra_harness::{Apply, Cli, Plan, Step, Workspace};
use tetra_ovh_sim::{Options, Simulator};

use crate::support::{data, scenario};
use crate::{examples, family};

/// The deliberate difference: upstream leaves it null, and tetra has the real value.
const NULL_UPSTREAM: &str = "subnet.it.allocation_pools";

/// Upstream reads only the first page of most lists.
fn simulator() -> Simulator {
    Simulator::start(Options::default()).unwrap()
}

/// Both implementations give every attribute that upstream has the same value.
fn compare_refreshes(workspace: &mut Workspace) {
    let [theirs, ours] = [Upstream, Tetra].map(|implementation| {
        workspace.switch_to(implementation);
        workspace.run(&["apply", "-refresh-only", "-auto-approve", "-json"]).assert_success();
        workspace.state()
    });
    let mut differences = Vec::new();
    for address in theirs.addresses() {
        differ(
            address,
            &theirs.instance(address)["attributes"],
            &ours.instance(address)["attributes"],
            &mut differences,
        );
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn differ(path: &str, theirs: &serde_json::Value, ours: &serde_json::Value, found: &mut Vec<String>) {
    use serde_json::Value::{Array, Object};
    match (theirs, ours) {
        (Object(fields), Object(_)) => {
            fields.iter().for_each(|(name, it)| differ(&format!("{path}.{name}"), it, &ours[name], found))
        }
        (Array(a), Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| differ(&format!("{path}[]"), a, b, found))
        }
        (serde_json::Value::Null, _) if path.contains(NULL_UPSTREAM) => {}
        _ if theirs != ours => found.push(format!("{path}: upstream has {theirs}, tetra has {ours}")),
        _ => {}
    }
}

#[test]
#[ignore = "needs PEERS"]
fn peer_creates_every_type_and_tetra_takes_over() {
    let cloud = simulator();
    // Upstream's data source for one network fails on every read.
    let broken = data("network_private_vrack", "; id = ovh_cloud_network_private_vrack.it.id");
    let data_sources = family::data_sources().replace(&broken, "");
    scenario(&cloud)
        .step(Upstream)
        .step(Apply::config(family::resources(1) + &data_sources).parallelism(20))
        .step(Step::custom(compare_refreshes))
        .step(Plan::empty())
        .step(Apply::config(family::resources(2)).expect_all(family::MUTABLE, Update))
        .step(Upstream)
        .step(Plan::empty())
        .run(Cli::Tofu);
}

/// Upstream cannot boot from a volume: it sends no role, and the API refuses.
#[test]
#[ignore = "needs PEERS"]
fn peer_takes_over_the_examples_and_changes_an_instance() {
    let cloud = simulator();
    let config = examples::configuration("boot-from-volume.tf");
    let renamed = config.replace("= \"router\"", "= \"edge\"").replace("= \"transcoder\"", "= \"encoder\"");
    examples::with_variables(&cloud)
        .step(Apply::config(config))
        .step(Step::custom(compare_refreshes))
        .step(Upstream)
        .step(Plan::empty())
        .step(Apply::config(renamed).expect_all(["ovh_cloud_instance.router", "ovh_cloud_instance.transcoder"], Update))
        .step(Tetra)
        .step(Plan::empty())
        .run(Cli::Terraform);
}
