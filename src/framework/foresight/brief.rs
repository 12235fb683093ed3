//! What the plan of a replacement tells its deletion.
//!
//! The CLIs plan a replacement in two calls: as a change, and then as a create that is handed the first call's
//! private state. A tainted object gets only the second. What that one plans as private state is in saved plans, and
//! goes to the deletion. Under `create_before_destroy` it does not, and there the successor exists by then.

use serde::{Deserialize, Serialize};
use serde_json::{Map, json};

use super::Meter;
use super::outlook::{Need, Use};
use crate::framework::gate::Predecessors;
use crate::framework::{Call, Private};
use crate::model::Json;

/// Entries of private state that only a plan has.
const BRIEF: &str = "successor";
const PLANNED_FOR: &str = "planned_for";

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Brief {
    pub needs: Vec<Need>,
    pub takes: Vec<Use>,
    /// The quotas that do not suffice for the whole plan.
    pub contested: Vec<Meter>,
    /// The old object's own private state, which it must keep if it stays.
    pub private: Option<Map<String, Json>>,
}

impl Brief {
    pub fn leave(&self, call: &Call) {
        call.remember(BRIEF, json!(self));
    }

    /// Takes out of private state all that was only for the way from plan to apply.
    pub fn take(call: &Call) -> Option<Self> {
        let brief = call.recall(BRIEF);
        [BRIEF, PLANNED_FOR].into_iter().for_each(|entry| call.forget(entry));
        brief
    }
}

impl Call {
    /// Before the deletion of a replacement: the ids and names of the things of this kind that the successor needs.
    pub fn needed_by_successor(&self, kind: &str) -> Vec<String> {
        let brief: Brief = self.recall(BRIEF).unwrap_or_default();
        let things = brief.needs.iter().flat_map(Need::things).filter(|it| it.kind == kind);
        things.map(|it| it.key.text().to_owned()).collect()
    }
}

/// The object that a planned create replaces.
pub struct Predecessor {
    pub(super) tag: String,
    pub(super) private: Map<String, Json>,
}

impl Predecessor {
    /// In the first call.
    pub(super) fn announce(tag: &str, call: &Call) {
        call.remember(PLANNED_FOR, tag);
    }

    /// In the second, from the private state that it is handed.
    pub fn of(private: &Private) -> Option<Self> {
        let tag = private.get(PLANNED_FOR).as_str()?.to_owned();
        let mut private = private.clone();
        private.put(PLANNED_FOR, None);
        Predecessors::leave_no_trace(&mut private);
        Some(Self { tag, private: private.ours })
    }
}
