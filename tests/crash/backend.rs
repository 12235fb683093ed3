//! State in a backend, which tetra cannot read.

use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::routing::get;
use tetra_harness::Cli;
use tokio::runtime::Builder;

use crate::stack::{APPLY, NETWORK, STOPPED, Stack};

fn with_backend(cli: Cli, is_attached: bool) -> Stack {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let backend =
        format!("terraform {{\nbackend \"http\" {{ address = \"http://{}/\" }}\n}}", listener.local_addr().unwrap());
    let stored = Arc::new(Mutex::new(String::new()));
    let read = stored.clone();
    let routes =
        get(async move || read.lock().unwrap().clone()).post(async move |state| *stored.lock().unwrap() = state);
    std::thread::spawn(|| {
        Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), Router::new().route("/", routes)).await
        })
    });

    // Under `tetra exec`, `init` succeeds without a registry.
    let stack = Stack { is_attached: true, ..Stack::new(cli) };
    stack.workspace.write("backend.tf", backend);
    stack.run(&["init"]).assert_success();
    Stack { is_attached, ..stack }
}

fn pull(stack: &Stack) -> [&'static str; 2] {
    stack.workspace.write("pulled.json", stack.run(&["state", "pull"]).assert_success().stdout);
    ["--state", "pulled.json"]
}

#[test]
fn a_killed_run_is_recovered() {
    for (cli, is_attached) in [(Cli::Terraform, false), (Cli::Tofu, true)] {
        let stack = with_backend(cli, is_attached);
        stack.kill(stack.held_after_the_last_answer());
        let made = stack.networks();
        stack.run(&APPLY).assert_error(STOPPED);

        assert!(stack.recover(&[]).stderr.contains("state pull"));
        stack.write_imports(&pull(&stack));
        stack.run(&APPLY).assert_success();
        stack.run(&["plan", "-detailed-exitcode"]).assert_success();
        assert_eq!(stack.networks(), made);
        stack.wait_for_an_empty_record();
    }
}

#[test]
fn what_a_target_hides_is_neither_in_the_way_nor_offered_again() {
    let stack = with_backend(Cli::Tofu, true);
    stack.run(&APPLY).assert_success();
    stack.workspace.write("more.tf", format!("resource {NETWORK:?} \"d\" {{ name = \"d\" }}"));
    stack.apply_with(&[&format!("-target={NETWORK}.d")]).assert_success();

    assert_eq!(stack.recover(&pull(&stack)).assert_success().stdout, "");
    stack.wait_for_an_empty_record();
}
