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

#[test]
fn an_error_about_a_secret_does_not_make_the_cli_quote_it() {
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["etcd"]);
    workspace.configure(
        r#"resource "etcd_user" "it" {
          username            = "ann"
          password            = "written-in-place"
          password_wo         = "written-in-place"
          password_wo_version = 1
        }"#,
    );
    let refused = workspace.run(&["validate", "-no-color"]);
    assert!(refused.mentions("`password` cannot be set") && !refused.mentions("written-in-place"), "{refused}");
}
