//! Moves between power states.

pub const STATES: [&str; 5] = ["ACTIVE", "SHUTOFF", "SHELVED", "PAUSED", "SUSPENDED"];
const ACTIVE: &str = "ACTIVE";

/// The state to pass through, since the API takes one step at a time and PAUSED and SUSPENDED border
/// only on ACTIVE. `from` is `None` for an instance that does not exist yet.
pub fn stopover(from: Option<&str>, to: &str) -> Option<&'static str> {
    let is_frozen = |state: &str| matches!(state, "PAUSED" | "SUSPENDED");
    let is_direct = from == Some(to) || from == Some(ACTIVE) || to == ACTIVE;
    (!is_direct && (is_frozen(to) || from.is_some_and(is_frozen))).then_some(ACTIVE)
}
