//! Under `tetra exec` a command ends, and takes signals, as it would alone.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tetra_harness::{Cli, Running, Workspace, tool, wait_until};

use crate::support::*;

/// Tests that run as a background job inherit an ignored SIGINT, which no shell can then trap.
const WITH_CTRL_C: &str =
    "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])";

/// Starts a script, and waits until it has printed "ready".
fn start(workspace: &Workspace, script: &str) -> Running {
    let mut command = workspace.command(tool("python3"));
    command.args(["-c", WITH_CTRL_C, TETRA, "exec", "sh", "-c", script]).arg(Cli::Tofu.path());
    let mut running = Running::start(&mut command);
    running.wait_until("the script was ready", |running| running.stdout().contains("ready"));
    running
}

fn send(running: &Running, signal: Signal) {
    kill(Pid::from_raw(running.id().cast_signed()), signal).unwrap();
}

#[test]
fn the_exit_status_is_the_commands() {
    let workspace = bare_workspace(Cli::Tofu);
    assert_eq!(tetra(&workspace, &["exec", "sh", "-c", "exit 42"]).status.code(), Some(42));
    assert_eq!(tetra(&workspace, &["exec", "sh", "-c", "kill -TERM $$"]).status.signal(), Some(Signal::SIGTERM as i32));
}

#[test]
fn the_command_has_no_child_to_wait_for_and_its_output_ends_before_it_is_reaped() {
    let workspace = bare_workspace(Cli::Tofu);
    let waiter = "import os\ntry: os.wait()\nexcept ChildProcessError: print('no children')";
    let reader = "import subprocess, sys\n\
        print(subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout.read())";
    let mut command = workspace.command(tool("python3"));
    command.args(["-c", reader, TETRA, "exec"]).arg(tool("python3")).args(["-c", waiter]);
    assert_eq!(Running::start(&mut command).wait().assert_success().stdout.trim(), "no children");
}

#[test]
fn a_request_to_stop_reaches_an_init_and_nothing_follows_it() {
    let workspace = bare_workspace(Cli::Tofu);
    let cli = "#!/bin/sh\ntrap 'echo TERM; exit 0' TERM; echo ready; while :; do sleep 0.05; done\n";
    workspace.write("tofu", cli);
    fs::set_permissions(workspace.path("tofu"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut running = Running::start(workspace.command(TETRA).args(["exec", "./tofu", "init"]));
    running.wait_until("the CLI was ready", |running| running.stdout().contains("ready"));

    send(&running, Signal::SIGTERM);

    assert_eq!(running.wait().assert_success().stdout, "ready\nTERM\n");
}

#[test]
fn each_signal_arrives_once_and_the_providers_outlast_it() {
    let workspace = bare_workspace(Cli::Tofu);
    workspace.configure(OFFLINE_CONFIG);
    let script = r#"trap 'echo INT' INT; trap 'echo TERM; stop=1' TERM; echo ready
        until [ "$stop" ]; do sleep 0.05; done; "$0" apply -auto-approve >/dev/null"#;
    let mut running = start(&workspace, script);

    running.interrupt();
    running.wait_until("Ctrl-C arrived", |running| running.stdout().contains("INT"));
    send(&running, Signal::SIGINT);
    running.wait_until("the second SIGINT arrived", |running| running.stdout().contains("INT\nINT"));
    send(&running, Signal::SIGTERM);

    assert_eq!(running.wait().assert_success().stdout, "ready\nINT\nINT\nTERM\n");
    assert_eq!(workspace.state().output("end"), "/b");
}

#[test]
fn nothing_is_left_even_when_the_command_is_killed() {
    let mut workspace = bare_workspace(Cli::Tofu);
    let temporary = tempfile::tempdir().unwrap();
    workspace.set_env("TMPDIR", temporary.path());
    workspace.configure(format!("{OFFLINE_CONFIG}resource \"terraform_data\" \"a\" {{}}"));
    // The apply stops at its question, with the provider started.
    nix::unistd::mkfifo(&workspace.path("answers"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    let mut running = start(&workspace, r#"echo ready; TF_INPUT=1 exec "$0" apply <>answers"#);
    running.wait_until("the CLI asked", |running| running.stdout().contains("Enter a value"));
    // The relay and each worker remove their socket's folder as their last act.
    let folders = || fs::read_dir(&temporary).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count();
    assert_eq!(folders(), 2);

    send(&running, Signal::SIGKILL);
    running.wait();

    wait_until("the relay and the worker to end", || folders() == 0);
}
