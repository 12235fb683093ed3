//! Driver fields that upstream leaves alone, so that the first plan after a switch would write them unasked.

use std::collections::BTreeSet;

use super::driver_block::Block;
use crate::framework::Call;

/// Private: the fields of a template that Rancher holds otherwise than upstream recorded them.
const UNSEEN: &str = "unseen";

/// The arguments of machine configs that upstream does not send, or sends under a name that Rancher drops.
const NEVER_SENT: [(&str, &[&str]); 3] = [
    ("amazonec2_config", &["access_key", "secret_key"]),
    ("azure_config", &["docker_port"]),
    (
        "google_config",
        &["preemptable", "sub_network", "use_internal_ip", "use_internal_ip_only", "user_data", "username"],
    ),
];

pub fn guard_machine_config(planned: &Block, prior: &Block, plan: &Call) {
    let never_sent = NEVER_SENT.iter().filter(|(block, _)| *block == planned.name).flat_map(|(_, names)| *names);
    let why = "which upstream never sends. Rancher then replaces the machines that were made from this config";
    guard(planned, prior, &never_sent.map(|name| (*name).to_owned()).collect(), why, plan);
}

/// Upstream never reads a template's block back, and cannot clear a field in it.
pub fn note_unseen(recorded: &Block, read: &Block, call: &Call) {
    let mut unseen: BTreeSet<String> = call.recall(UNSEEN).unwrap_or_default();
    unseen.extend(read.differences(recorded).map(str::to_owned));
    if call.is_inherited() && !unseen.is_empty() {
        call.remember(UNSEEN, Vec::from_iter(unseen));
    } else {
        call.forget(UNSEEN);
    }
}

pub fn guard_template(planned: &Block, prior: &Block, plan: &Call) {
    let why = "which Rancher holds otherwise than upstream recorded. Upstream never notices that. New nodes would differ \
               from today's";
    guard(planned, prior, &plan.recall(UNSEEN).unwrap_or_default(), why, plan);
}

fn guard(planned: &Block, prior: &Block, guarded: &BTreeSet<String>, why: &str, plan: &Call) {
    let written = planned.differences(prior).filter(|name| guarded.contains(*name));
    let names: Vec<_> = written.map(|name| format!("`{name}`")).collect();
    if !names.is_empty() {
        let what = format!(
            "It writes {}, {why}. To leave things as they are, give each the value that Rancher has, or name it in \
             `lifecycle {{ ignore_changes }}`.",
            names.join(", ")
        );
        plan.require_acceptance(planned.name, what);
    }
}
