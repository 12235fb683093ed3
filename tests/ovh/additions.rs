//! The schemas that users get, in which tetra's additions are missing and lists are not computed.

use tetra_harness::Implementation::{Tetra, Upstream};
use tetra_harness::{Apply, Cli, Step, Workspace};

use crate::family;
use crate::support::*;

fn every_type(stage: u8) -> String {
    family::resources(stage) + &family::data_sources()
}

#[test]
fn every_type_settles_with_no_addition_in_state() {
    let cloud = simulator();
    let without_additions = |apply: Apply<'static>| apply.not_in_state("\"timeouts\"").not_in_state("user_data");
    scenario(&cloud)
        .as_shipped()
        .step(without_additions(Apply::config(every_type(1))))
        .step(without_additions(Apply::config(every_type(2))))
        .run(Cli::Terraform);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_shows_our_state_and_plan() {
    let cloud = simulator();
    let show = |workspace: &mut Workspace| {
        workspace.run(&["plan", "-destroy", "-out=saved"]).assert_success();
        workspace.switch_to(Upstream);
        workspace.run(&["show", "-json"]).assert_success();
        workspace.run(&["show", "-json", "saved"]).assert_success();
        workspace.switch_to(Tetra);
    };
    scenario(&cloud).as_shipped().step(Apply::config(every_type(1))).step(Step::custom(show)).run_both();
}
