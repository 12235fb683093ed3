//! Where the record is kept, and whose it is.

use tetra_harness::{Cli, Fault};

use crate::stack::{APPLY, STOPPED, Stack};

#[test]
fn each_workspace_has_its_own_record_in_the_data_folder() {
    let mut stack = Stack::new(Cli::Tofu);
    stack.workspace.set_env("TF_DATA_DIR", "../data");
    stack.run(&["workspace", "new", "blue"]).assert_success();
    stack.kill(stack.held_after_the_last_answer());
    assert!(stack.workspace.path("../data/tetra").exists() && stack.record().is_empty());

    stack.workspace.set_env("TF_WORKSPACE", "default");
    assert_eq!(stack.recover(&[]).assert_success().stdout, "");
    stack.run(&APPLY).assert_success();

    stack.workspace.remove_env("TF_WORKSPACE");
    stack.run(&APPLY).assert_error(STOPPED);
    assert_eq!(stack.networks().len(), 6);
    assert_eq!(stack.recover(&[]).assert_success().stdout.matches("import {").count(), 3);
}

#[test]
fn a_run_that_is_still_at_work_is_left_alone() {
    let stack = Stack::new(Cli::Tofu);
    let (first, gate) = stack.held_in_the_last_create(Fault::HoldBefore);
    assert_eq!(stack.recover(&[]).assert_success().stdout, "");
    stack.apply_with(&["-state=other.tfstate"]).assert_success();
    gate.open();
    first.wait().assert_success();
    assert_eq!(stack.networks().len(), 6);
}

/// Files stand in the folders' way, since permissions do not bind root.
#[test]
fn a_folder_that_cannot_be_written_stops_no_apply() {
    let stack = Stack::new(Cli::Tofu);
    stack.workspace.write(".terraform/tetra", "");
    stack.kill(stack.held_after_the_last_answer());
    stack.run(&APPLY).assert_error(STOPPED);
    stack.recover(&["--forget-all"]).assert_success();

    stack.workspace.write("~/.local/state/tetra", "");
    let applied = stack.run(&APPLY).assert_success();
    assert!(applied.warnings().iter().any(|it| it.mentions("not protected against a crash")), "{applied}");
}
