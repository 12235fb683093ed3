//! Each way and moment to die, with local state.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;
use serde_json::json;
use tetra_harness::{Cli, Fault, Gate, Rule, wait_until};

use crate::openstack_lab::{Service, lab};
use crate::stack::{APPLY, NETWORK, STOPPED, Stack};

#[test]
fn a_run_that_ends_in_order_leaves_nothing() {
    for (cli, is_attached) in [(Cli::Tofu, false), (Cli::Terraform, false), (Cli::Tofu, true)] {
        let stack = Stack { is_attached, ..Stack::new(cli) };
        stack.run(&APPLY).assert_success();
        stack.assert_whole();
        stack.wait_for_an_empty_record();
        assert!(!stack.workspace.path("~/.local/state").exists());
    }
}

#[test]
fn objects_that_were_answered_but_never_stored_are_recovered() {
    for is_attached in [false, true] {
        let stack = Stack { is_attached, ..Stack::new(Cli::Tofu) };
        stack.kill(stack.held_after_the_last_answer());
        assert_eq!(stack.workspace.state().managed(), [""; 0]);
        for file in stack.record() {
            assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o077, 0);
            assert!(!fs::read_to_string(file).unwrap().contains(lab::PASSWORD));
        }

        let made = stack.networks();
        let stopped = stack.run(&APPLY).assert_error(STOPPED);
        assert!(made.keys().all(|id| stopped.mentions(id)), "{stopped}");
        stack.apply_with(&["-refresh=false", &format!("-target={NETWORK}.a")]).assert_error(STOPPED);

        // A plan that imports them is not yet a state that holds them.
        stack.write_imports(&[]);
        stack.run(&["plan"]).assert_success();
        fs::remove_file(stack.workspace.path("recovered.tf")).unwrap();
        stack.run(&APPLY).assert_error(STOPPED);

        stack.write_imports(&[]);
        stack.run(&APPLY).assert_success();
        assert_eq!(stack.networks(), made);
        stack.assert_whole();
        stack.wait_for_an_empty_record();
    }
}

#[test]
fn a_hangup_in_the_middle_of_a_create_makes_no_duplicate() {
    let stack = Stack::new(Cli::Tofu);
    let (apply, _gate) = stack.held_in_the_last_create(Fault::HoldAfter);
    killpg(Pid::from_raw(apply.id().cast_signed()), Signal::SIGHUP).unwrap();
    stack.wait_for_the_end(apply);

    stack.run(&APPLY).assert_error(&stack.id_of("c"));
    stack.write_imports(&[]);
    stack.run(&APPLY).assert_success();
    stack.assert_whole();
    let network = stack.project.member().api.get(Service::Network, &format!("/v2.0/networks/{}", stack.id_of("c")));
    assert_eq!(network["network"]["description"], "");
    stack.wait_for_an_empty_record();
}

#[test]
fn a_create_that_never_arrived_stops_nothing_and_takes_no_look_alike() {
    let stack = Stack::new(Cli::Terraform);
    let (apply, _gate) = stack.held_in_the_last_create(Fault::HoldBefore);
    stack.kill(apply);
    let theirs = stack.project.member().api.create(Service::Network, "/v2.0/networks", "network", json!({"name": "c"}));

    stack.run(&APPLY).assert_success();
    assert!(stack.networks().len() == 4 && !stack.workspace.state().text().contains(&theirs));
    stack.wait_for_an_empty_record();
}

#[test]
fn a_lost_create_that_lands_after_its_run_is_not_made_again() {
    let stack = Stack::new(Cli::Tofu);
    let gate = Gate::default();
    stack.proxy.add(Rule::new("POST", "*/networks", Fault::Late(504, gate.clone())).skip(2));
    stack.run(&APPLY).assert_error("may yet take effect");
    gate.open();
    wait_until("the create to land", || stack.networks().len() == 3);

    stack.run(&APPLY).assert_error(&stack.id_of("c"));
    assert_eq!(stack.write_imports(&[]).matches("import {").count(), 1);
    stack.run(&APPLY).assert_success();
    stack.assert_whole();
}

#[cfg(target_os = "linux")]
#[test]
fn what_the_cli_stored_after_its_provider_was_killed_is_not_offered_again() {
    let stack = Stack::new(Cli::Terraform);
    let (apply, _gate) = stack.held_in_the_last_create(Fault::HoldAfter);
    let threads = fs::read_dir(format!("/proc/{}/task", apply.id())).unwrap().flatten();
    let children: String = threads.map(|it| fs::read_to_string(it.path().join("children")).unwrap()).collect();
    for child in children.split_whitespace() {
        kill(Pid::from_raw(child.parse().unwrap()), Signal::SIGKILL).unwrap();
    }
    stack.wait_for_the_end(apply);

    let stopped = stack.run(&APPLY).assert_error(&format!("{NETWORK} \"c\""));
    let printed = stack.recover(&[]).assert_success();
    for id in ["a", "b"].map(|name| stack.id_of(name)) {
        assert!(!stopped.errors().iter().any(|error| error.mentions(&id)) && !printed.stdout.contains(&id));
    }
    assert_eq!(stack.networks().len(), 3);
}

#[test]
fn what_was_deleted_or_forgotten_stops_nothing() {
    let stack = Stack::new(Cli::Tofu);
    stack.kill(stack.held_after_the_last_answer());
    for name in ["a", "b"] {
        stack.project.member().api.delete(Service::Network, &format!("/v2.0/networks/{}", stack.id_of(name)));
    }
    let kept = stack.id_of("c");
    let stopped = stack.run(&APPLY).assert_error(&kept);
    assert!(!stopped.errors()[0].mentions("\"b\": id"), "{stopped}");

    assert_eq!(stack.recover(&["--forget", "nothing-of-ours"]).status.code(), Some(2));
    stack.recover(&["--forget", &kept]).assert_success();
    assert!(stack.record().is_empty());
    stack.run(&APPLY).assert_success();
    assert!(stack.networks().len() == 4 && stack.networks().contains_key(&kept));
}
