//! What happens when the last write-only twin leaves a configuration, and with it the schema.

use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, State};

use crate::support::*;

#[test]
fn a_twin_that_is_taken_out_is_cleared_or_replaced_and_never_read_into_state() {
    let server = &server();
    let write_only = machine("", r#"root_pass_wo = "hush"; root_pass_wo_version = 1"#);
    let password_is = |expected: &'static str| {
        move |state: &State| assert_eq!(stored(server, state, MACHINE)["rootPass"].as_str().unwrap_or(""), expected)
    };
    scenario(server)
        .as_shipped()
        .step(Apply::config(write_only.clone()).check(password_is("hush")))
        .step(Apply::config(machine("", "")).arg("-refresh-only").not_in_state("hush").never_settles())
        .step(Apply::again().expect(MACHINE, Update).not_in_state("_wo").check(password_is("")))
        .step(Apply::config(write_only).expect(MACHINE, Update))
        .step(Apply::config(machine("", r#"root_pass = "plain""#)).expect(MACHINE, Update).check(password_is("plain")))
        .run(Cli::Tofu);
}
