//! Replies that arrive whole, and make no sense.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use serde_json::{Value, json};
use tetra_harness::{Cli, Outcome, Schedule, Workspace};

use crate::stacks::{Servers, System};
use crate::{TETRA, damage};

const COPIES: usize = 40;
const STATE: &str = "terraform.tfstate";

#[test]
fn from_openstack() {
    refresh_from_bad_replies(System::OpenStack);
}

#[test]
fn from_ovh() {
    refresh_from_bad_replies(System::Ovh);
}

#[test]
fn from_rancher() {
    refresh_from_bad_replies(System::Rancher);
}

fn refresh_from_bad_replies(system: System) {
    let (servers, schedule) = (Servers::default(), Schedule::default());
    let (stack, workspace) = (servers.stack(system, &schedule), Workspace::new(TETRA, Cli::Tofu, &[system.provider()]));
    workspace.configure(stack.config("old"));
    workspace.apply().assert_success();
    let (state, ids) = (workspace.state(), stack.objects().into_iter().map(|object| object.id).collect::<Vec<_>>());

    // Logins and version documents stay sound, so that the objects are reached.
    let refresh = |edit: fn(&str, u64) -> String| -> Outcome {
        let (ids, edits) = (ids.clone(), Arc::new(AtomicU64::new(0)));
        let count = edits.clone();
        schedule.edit_replies(move |body| {
            ids.iter().any(|id| body.contains(id)).then(|| edit(body, count.fetch_add(1, Ordering::SeqCst)))
        });
        let outcome = workspace.run(&["apply", "-refresh-only", "-auto-approve", "-json"]);
        schedule.calm();
        assert!(edits.load(Ordering::SeqCst) > 0, "no reply was edited: {outcome}");
        outcome
    };

    refresh(|_, _| "[".repeat(100_000)).assert_error("the reply is unusable");
    refresh(|body, _| format!(r#"{{"x": {}0{}, {}"#, "[".repeat(200), "]".repeat(200), &body[1..]));
    assert_eq!(workspace.state().managed(), state.managed());

    workspace.write(STATE, with_copies(state.text()));
    let outcome = refresh(|body, seed| {
        let mut value = serde_json::from_str(body).unwrap();
        damage::json(&mut value, &mut Rng::with_seed(seed));
        value.to_string()
    });
    // The CLI blames the provider for a value that does not fit the schema.
    for sign in ["panicked", "Plugin did not respond", "bug in the provider"] {
        assert!(!outcome.mentions(sign), "{outcome}");
    }

    workspace.write(STATE, state.text());
    workspace.destroy().assert_success();
}

/// Lets one refresh read each object many times.
fn with_copies(state: &str) -> String {
    let mut state: Value = serde_json::from_str(state).unwrap();
    for resource in state["resources"].as_array_mut().unwrap() {
        let copy = |index: usize| {
            let mut copy = resource["instances"][0].clone();
            (copy["index_key"], copy["dependencies"]) = (json!(index), json!([]));
            copy
        };
        resource["instances"] = (0..COPIES).map(copy).collect();
    }
    state.to_string()
}
