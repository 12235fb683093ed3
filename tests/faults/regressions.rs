//! Faults that the campaign brought to light, each reduced to the requests that matter.

use tetra_harness::{Cli, Fault, Rule, Schedule, Workspace};

use crate::TETRA;
use crate::stacks::Stack;
use crate::stacks::ovh::OvhStack;

#[test]
fn a_poll_outlasts_a_few_server_errors_but_not_many() {
    for (errors, is_tainted) in [(3, false), (4, true)] {
        let (stack, workspace) = (OvhStack::new(&Schedule::default()), Workspace::new(TETRA, Cli::Tofu, &["ovh"]));
        stack.proxy.add(Rule::new("GET", "*/network/*", Fault::status(500)).times(errors));
        workspace.configure(stack.config("old"));
        let outcome = workspace.apply();
        stack.proxy.assert_all_fired();
        assert_eq!(workspace.state().is_tainted("ovh_cloud_network_private_vrack.it"), is_tainted, "{outcome}");
    }
}
