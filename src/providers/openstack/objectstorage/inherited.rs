//! Upstream does not read every setting back, so it never undid what others did to those. Nor does tetra, unasked.

use std::collections::BTreeSet;

use crate::model::compare::equivalent;
use crate::providers::openstack::shared::prelude::*;

/// In private state: the arguments in which upstream's state differed from the server.
const UNSEEN_DRIFT: &str = "unseen_drift";

/// For a read. `is_unseen` says whether upstream overlooks that an argument has this live value.
pub fn note_drift<M: Model>(stored: &Value, live: &M, is_unseen: impl Fn(&str, &Value) -> bool, call: &Call) {
    let live = live.to_value();
    let mut names: BTreeSet<String> = call.recall(UNSEEN_DRIFT).unwrap_or_default();
    let drifted = M::schema().attributes.iter().filter(|it| {
        let (stored, live) = (stored.get(&it.name), live.get(&it.name));
        is_unseen(&it.name, live) && !equivalent(it, stored, live)
    });
    names.extend(drifted.map(|it| it.name.clone()));
    if call.is_inherited() && !names.is_empty() {
        call.remember(UNSEEN_DRIFT, Vec::from_iter(names));
    }
}

/// For the plan of an update.
pub fn ask_before_undoing(prior: &Value, planned: &Value, call: &Call) {
    let names: Vec<String> = call.recall(UNSEEN_DRIFT).unwrap_or_default();
    for name in names.iter().filter(|name| prior.get(name) != planned.get(name)) {
        let what = format!(
            "`{name}` was changed outside this configuration, which upstream did not see. This plan overwrites that \
             change. To keep it, configure the value that Swift has."
        );
        call.require_acceptance(name.as_str(), what);
    }
}
