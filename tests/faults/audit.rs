//! Comparing a server with state.

use tetra_harness::State;

use crate::stacks::Object;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    /// An object exists that state never held, and no error says so.
    Orphan,
    /// One resource has two objects.
    Duplicate,
    /// State forgot an object that still exists.
    Dropped,
    /// Without faults, apply or destroy failed, or did not reach the configuration.
    Unconverged,
    /// A secret is in the log or the output.
    Leak,
}

impl Harm {
    pub const ALL: [Self; 5] = [Self::Orphan, Self::Duplicate, Self::Dropped, Self::Unconverged, Self::Leak];
}

/// The objects that `after` does not hold, each with what that amounts to.
pub fn strays<'a>(objects: &'a [Object], before: &State, after: &State) -> Vec<(Harm, &'a Object)> {
    let holds = |state: &State, object: &Object| state.has(object.address) && state.id(object.address) == object.id;
    let harm = |stray: &Object| {
        if holds(before, stray) {
            Harm::Dropped
        } else if objects.iter().any(|other| other.address == stray.address && other.id != stray.id) {
            Harm::Duplicate
        } else {
            Harm::Orphan
        }
    };
    objects.iter().filter(|object| !holds(after, object)).map(|stray| (harm(stray), stray)).collect()
}
