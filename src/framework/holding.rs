//! Warns of a plan that deletes an object which is still in use.
//!
//! The CLI deletes an object before it updates those that refer to it, unless it is told to create first. It plans the
//! two in any order, so each is noted, and the second to come gives the warning. That takes no request.

use std::sync::{Mutex, MutexGuard};

use super::{Call, ResourceType, Session};
use crate::Locked;
use crate::model::{Diagnostics, Value};

pub const REORDERING: &str = "The CLI deletes an object before it updates what uses it. To replace this one, give it \
    `lifecycle { create_before_destroy = true }`. To remove it, take two applies: keep it in the configuration while \
    its users let go of it, and then take it out.";
const STILL_NAMED: &str = "Change that first, in an apply of its own. To replace an object that is used by its name, \
    give the successor another name, and `lifecycle { create_before_destroy = true }`.";

/// What will keep an object from being deleted.
pub struct Obstacle {
    /// Names the holders, and says what to do.
    pub account: String,
    /// The holders let go once they are updated, which is in time if the successor is created first.
    pub yields: bool,
}

impl Call {
    /// During `plan_removal`: the server shows that the object is in use.
    pub fn foresee(&self, obstacle: Obstacle) {
        self.notes().obstacle = Some(obstacle);
    }
}

#[derive(Default)]
pub(super) struct Holding(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    /// Those of which no warning has been given.
    doomed: Vec<Doomed>,
    uses: Vec<Use>,
}

struct Doomed {
    type_name: &'static str,
    label: String,
    id: String,
    name: String,
    region: String,
    is_deleted_last: bool,
}

/// A reference by an object that the plan keeps.
struct Use {
    user: String,
    argument: &'static str,
    type_name: &'static str,
    id_or_name: String,
    region: String,
    is_dropped: bool,
}

impl Doomed {
    fn is_kept_by(&self, by: &Use) -> bool {
        let is_named = by.id_or_name == self.id || by.id_or_name == self.name && by.region == self.region;
        by.type_name == self.type_name && is_named && !(by.is_dropped && self.is_deleted_last)
    }

    fn warn(&self, account: &str, diagnostics: &mut Diagnostics) {
        let detail = format!("This plan deletes {}, and the server refuses that while it is in use.", self.label);
        diagnostics.warn("", format!("Deleting {} may fail: it is in use", self.label), format!("{detail} {account}"));
    }
}

impl Use {
    fn account(&self) -> String {
        let Self { user, argument, .. } = self;
        match self.is_dropped {
            true => format!("It is held by {user}, until the change to `{argument}` is applied.\n\n{REORDERING}"),
            false => format!("It is held by {user}, which goes on naming it in `{argument}`.\n\n{STILL_NAMED}"),
        }
    }
}

/// The values at a dotted path, which may lead through lists.
fn values_at<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    match (value, path.split_once('.').unwrap_or((path, ""))) {
        (Value::List(items), _) => items.iter().flat_map(|item| values_at(item, path)).collect(),
        (_, ("", _)) => vec![value],
        (_, (name, rest)) => values_at(value.get(name), rest),
    }
}

impl Session {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.holding.0.locked()
    }

    /// A plan destroys or replaces this object, and its `plan_removal` has run.
    pub(super) fn warn_if_held(&self, resource: &ResourceType, object: &Value, call: &Call, said: &mut Diagnostics) {
        let [id, name, region] = ["id", "name", "region"].map(|it| object.get(it).as_id_part());
        // Pulumi, whose programs cannot be read, deletes last by default.
        let is_deleted_last = self.names.as_ref().is_none_or(|names| names.always_creates_first(resource.name));
        let doomed =
            Doomed { type_name: resource.name, label: resource.label(object), id, name, region, is_deleted_last };
        let foreseen = call.notes().obstacle.take().filter(|it| !(it.yields && is_deleted_last));
        let mut ledger = self.ledger();
        let planned = || ledger.uses.iter().find(|it| doomed.is_kept_by(it)).map(Use::account);
        match foreseen.map(|it| it.account).or_else(planned) {
            Some(account) => doomed.warn(&account, said),
            None => ledger.doomed.push(doomed),
        }
    }

    /// A plan keeps this object, changed or not.
    pub(super) fn warn_if_holding(
        &self,
        resource: &ResourceType,
        (prior, planned): (&Value, &Value),
        call: &Call,
        said: &mut Diagnostics,
    ) {
        for &(argument, type_name) in resource.uses {
            let (wanted, configured) = (values_at(planned, argument), values_at(call.config(), argument));
            for used in values_at(prior, argument).into_iter().filter(|it| !it.is_empty()) {
                let is_dropped = !wanted.contains(&used);
                // What only the server has filled in may come from another resource, which goes in time.
                if !is_dropped && !configured.contains(&used) {
                    continue;
                }
                let (id_or_name, region) = (used.as_id_part(), prior.get("region").as_id_part());
                let by = Use { user: resource.label(prior), argument, type_name, id_or_name, region, is_dropped };
                let mut ledger = self.ledger();
                ledger.doomed.extract_if(.., |it| it.is_kept_by(&by)).for_each(|it| it.warn(&by.account(), said));
                ledger.uses.push(by);
            }
        }
    }
}
