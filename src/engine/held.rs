//! What can keep an object from being deleted, and what to tell people about it.

use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::join_all;

use super::Item;
use crate::framework::{Call, Obstacle, REORDERING, Result};
use crate::model::{Json, Value};
use crate::transport::{self, activity, operation};

const MOST_NAMED: usize = 10;
const LONGEST_REMAINS: Duration = Duration::from_mins(5);
const BY_HAND: &str =
    "Delete what holds it, or have that let go of it, and apply again. If it is to stay, put it back as it was.";

/// Something that uses the object.
#[derive(Clone, Debug)]
pub struct Holder {
    pub id: String,
    /// As in `port "web" (ID)`.
    pub description: String,
    /// Something is being done to it, after which it may be gone.
    pub is_passing: bool,
}

impl Holder {
    pub fn new(noun: &str, id: &str, name: &str) -> Self {
        let description = if name.is_empty() { format!("{noun} {id}") } else { format!("{noun} {name:?} ({id})") };
        Self { id: id.to_owned(), description, is_passing: false }
    }

    /// With a passing state, such as `deleting`, if it is in one.
    pub fn passing(self, state: Option<&str>) -> Self {
        let Some(state) = state else { return self };
        Self { description: format!("{}: {state}", self.description), is_passing: true, ..self }
    }
}

/// One kind of holder.
#[async_trait]
pub trait Holders: Sync {
    async fn of(&self, object: &Value, call: &Call) -> Result<Vec<Holder>>;
}

/// For holders whose end no API shows: they pass for what this run has deleted, for a few minutes after that.
pub struct Remains;

impl Remains {
    pub fn may_linger() -> bool {
        activity::RUN.has_deleted_within(LONGEST_REMAINS)
    }
}

#[async_trait]
impl Holders for Remains {
    async fn of(&self, _object: &Value, _call: &Call) -> Result<Vec<Holder>> {
        let description = "perhaps what this run has just deleted".to_owned();
        Ok(Vec::from_iter(Self::may_linger().then_some(Holder { id: String::new(), description, is_passing: true })))
    }
}

/// Whether `object` has the text `wanted` at a dotted path, which may lead through lists.
pub fn refers(object: &Json, path: &str, wanted: &str) -> bool {
    match (object, path.split_once('.').unwrap_or((path, ""))) {
        (Json::Array(items), _) => items.iter().any(|item| refers(item, path, wanted)),
        (_, ("", _)) => object == wanted,
        (_, (key, rest)) => refers(&object[key], rest, wanted),
    }
}

/// Which plans ask the server for the holders. Most holders go in the same apply, so to name them would be noise.
#[derive(Clone, Copy, PartialEq)]
enum Foreseen {
    Never,
    WhenReplaced,
    Always,
}

/// What holds the objects of a type.
#[derive(Clone, Copy)]
pub struct Held {
    by: &'static [&'static dyn Holders],
    is_refusal: fn(&transport::Error) -> bool,
    foreseen: Foreseen,
    advice: Option<&'static str>,
}

impl Held {
    pub const fn by(by: &'static [&'static dyn Holders]) -> Self {
        Self { by, is_refusal: |_| false, foreseen: Foreseen::Never, advice: None }
    }

    /// For a refusal that the dialect does not know as [`super::Refusal::InUse`].
    pub const fn refused(self, is_refusal: fn(&transport::Error) -> bool) -> Self {
        Self { is_refusal, ..self }
    }

    /// The holders are updated when the object is replaced, and so outlive it. Such a plan warns of them.
    pub const fn outlived(self) -> Self {
        Self { foreseen: Foreseen::WhenReplaced, ..self }
    }

    /// No resource stands for the holders, so no apply removes them. Every plan that deletes the object warns.
    pub const fn unmanaged(self) -> Self {
        Self { foreseen: Foreseen::Always, ..self }
    }

    /// What is particular to the type, after the general remedy.
    pub const fn advising(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub(super) fn is_declared(&self) -> bool {
        !self.by.is_empty()
    }

    pub(super) fn explains(&self, refusal: &transport::Error) -> bool {
        (self.is_refusal)(refusal)
    }

    /// Those that this login can see, in a steady order.
    pub(super) async fn holders(&self, object: &Value, call: &Call) -> Vec<Holder> {
        let found = operation::glance(join_all(self.by.iter().map(|it| it.of(object, call)))).await;
        let report = |found: Result<_>| found.inspect_err(|it| tracing::debug!("holders are unknown: {}", it.cause));
        let mut holders: Vec<Holder> = found.into_iter().flat_map(report).flatten().collect();
        holders.sort_by(|a, b| a.id.cmp(&b.id));
        holders.dedup_by(|a, b| a.id == b.id);
        holders
    }

    /// Names the holders, and says what to do.
    pub(super) fn account(&self, holders: &[Holder]) -> String {
        // The CLIs leave indented lines as they are, and wrap the others.
        let mut named: String = holders.iter().take(MOST_NAMED).map(|it| format!("\n  - {}", it.description)).collect();
        if holders.len() > MOST_NAMED {
            named += &format!("\n  - and {} more", holders.len() - MOST_NAMED);
        }
        let holders = match holders {
            [] => self.is_declared().then(|| "This login cannot see what holds it.".to_owned()),
            _ => Some(format!("It is held by:{named}")),
        };
        let reordering = (self.foreseen != Foreseen::Always).then_some(REORDERING);
        let paragraphs = [holders.as_deref(), reordering, self.advice, Some(BY_HAND)];
        paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }
}

/// While a plan deletes the object: notes the holders that the apply is likely to meet.
pub(super) async fn foresee(item: &dyn Item, call: &Call) {
    let (held, is_replaced) = (item.rest().held, !call.config().is_null());
    if held.foreseen == Foreseen::Always || held.foreseen == Foreseen::WhenReplaced && is_replaced {
        let mut holders = held.holders(&item.value(), call).await;
        holders.retain(|holder| !holder.is_passing);
        if !holders.is_empty() {
            call.foresee(Obstacle { account: held.account(&holders), yields: held.foreseen != Foreseen::Always });
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_reference_is_found_through_lists_and_nowhere_else() {
        let port = json!({"id": "a", "groups": ["b"], "fixed_ips": [{"subnet_id": "c"}, {"subnet_id": "d"}]});
        assert!(refers(&port, "id", "a") && refers(&port, "groups", "b") && refers(&port, "fixed_ips.subnet_id", "d"));
        assert!(!refers(&port, "groups", "a") && !refers(&port, "fixed_ips", "c") && !refers(&port, "id.id", "a"));
    }

    #[test]
    fn many_holders_are_counted() {
        let holders: Vec<_> = (0..25).map(|id| Holder::new("port", &id.to_string(), "")).collect();
        let account = Held::by(&[]).account(&holders);
        assert!(account.contains("  - port 9\n  - and 15 more\n"), "{account}");
    }
}
