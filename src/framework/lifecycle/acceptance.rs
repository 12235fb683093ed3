//! The first apply after a switch must not do unasked what upstream never did.
//!
//! A type says so with [`Call::require_acceptance`]. The plan then fails until `TETRA_ACCEPT` names the object. The
//! answer is kept in private state, so it is given once.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::framework::context::{CREATED_HERE, IMPORTED};
use crate::framework::{Call, ResourceType};
use crate::model::{Diagnostics, Path, Value};

const VARIABLE: &str = "TETRA_ACCEPT";
/// Private: the user has accepted what tetra does with the object, or has imported it with tetra.
pub(super) const ACCEPTED: &str = "accepted";
/// What is left means nothing to a shell, and separates no entries.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

impl Call {
    /// Whether upstream stored this object, and the user has accepted nothing for it yet. For a read, and for the
    /// plan and the apply of an update.
    pub fn is_inherited(&self) -> bool {
        ![CREATED_HERE, IMPORTED, ACCEPTED].into_iter().any(|mark| self.recall(mark).unwrap_or_default())
    }

    /// While planning: says that the plan does something that upstream would not have done. If the object
    /// [is inherited](Self::is_inherited), the plan fails until the user accepts that. `what` is whole sentences:
    /// what the plan does, and how to avoid it. It must hold no value that may be secret.
    pub fn require_acceptance(&self, path: impl Into<Path>, what: impl Into<String>) {
        self.notes().unasked.push((path.into(), what.into()));
    }
}

/// The user's consent for one object.
pub struct Acceptance<'a> {
    pub type_name: &'a str,
    pub id: &'a str,
}

impl Acceptance<'_> {
    pub fn is_given(&self) -> bool {
        is_listed(&std::env::var(VARIABLE).unwrap_or_default(), self.type_name, &self.object_name())
    }

    pub fn how_to_give(&self) -> String {
        format!(
            "To accept this, plan and apply once with this in the environment:\n\n  {VARIABLE}={}\n\n\
             Separate several objects with commas. `{}` alone accepts every object of that type.",
            self.object_name(),
            self.type_name
        )
    }

    fn object_name(&self) -> String {
        object_name(self.type_name, self.id)
    }
}

/// How a list in the environment names one object.
pub fn object_name(type_name: &str, id: &str) -> String {
    format!("{type_name}:{}", utf8_percent_encode(id, ESCAPED))
}

pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace())
}

impl ResourceType {
    /// Also after a read, because a saved plan carries only the read's private state to where it is applied.
    pub(super) fn note_acceptance(&self, stored: &Value, call: &Call) {
        if call.is_inherited() && self.acceptance(stored).is_given() {
            call.remember(ACCEPTED, true);
        }
    }

    pub(super) fn refuse_unaccepted(&self, prior: &Value, call: &Call, diagnostics: &mut Diagnostics) {
        let unasked = std::mem::take(&mut call.notes().unasked);
        if prior.is_null() || unasked.is_empty() {
            return;
        }
        self.note_acceptance(prior, call);
        for (path, what) in unasked.into_iter().filter(|_| call.is_inherited()) {
            let detail = format!("{what}\n\n{}", self.acceptance(prior).how_to_give());
            diagnostics.error(path, format!("This plan does to {} what upstream never did", self.label(prior)), detail);
        }
    }

    fn acceptance<'a>(&self, stored: &'a Value) -> Acceptance<'a> {
        Acceptance { type_name: self.name, id: stored.get("id").as_str().unwrap_or_default() }
    }
}

fn is_listed(list: &str, type_name: &str, object_name: &str) -> bool {
    entries(list).any(|entry| entry == type_name || entry == object_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_name_or_the_type_accepts() {
        for (list, accepts) in
            [("disk:/a", true), ("x, disk:/a\r\n", true), ("disk", true), ("disk:/ab,disk:/", false), ("", false)]
        {
            assert_eq!(is_listed(list, "disk", "disk:/a"), accepts, "{list:?}");
        }
    }
}
