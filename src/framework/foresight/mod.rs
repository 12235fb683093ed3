//! Sees at plan time what an apply will lack, and keeps that apply from destroying anything in vain.
//!
//! A provider's [`Seer`] has a [`Rule`] for each type, and asks the cloud. A plan only ever warns: a provider is never
//! told the whole of it, and the CLIs plan creates and replacements before a destroy too, which an error would block.
//! What is certain is decided at apply, just before the deletion.

mod brief;
mod guard;
mod ledger;
mod outlook;
mod plan;
mod rule;
mod survey;
mod traffic;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard};

use async_trait::async_trait;

use self::brief::Brief;
pub(super) use self::brief::Predecessor;
use self::ledger::Ledger;
pub use self::outlook::{Amount, Key, Meter, Place, Thing};
use self::outlook::{Need, Offer};
pub use self::rule::{Offered, Reference, Rule, Share, Sketch};
use self::survey::Answers;
pub use self::survey::{Facts, Finding, Quota, Survey};
use self::traffic::Traffic;
use super::{Call, ResourceType, Result, Session};
use crate::Locked;
use crate::model::Value;

const SWITCH: &str = "TETRA_FORESIGHT";

/// What a provider knows of its types' needs. A lookup that fails, for whatever reason, finds no fault.
#[async_trait]
pub trait Seer: Sync {
    fn rules(&self) -> &'static [Rule];

    /// What a type refers to whether or not it has a rule.
    fn common_references(&self, _type_name: &str) -> &'static [Reference] {
        &[]
    }

    /// Where the object is or will be; `None` while that is not known. Makes no request.
    fn place(&self, object: &Value, call: &Call) -> Option<Place>;

    async fn find(&self, thing: &Thing, survey: &Survey<'_>) -> Result<Finding>;

    /// `None` if there is no limit, or its use is not told.
    async fn quota(&self, meter: &Meter, survey: &Survey<'_>) -> Result<Option<Quota>>;

    /// Just before `doomed` is deleted: keeps it from taking along any of the things that its successor needs.
    async fn release(&self, _type_name: &str, _doomed: &Value, _needed: &[&Thing], _call: &Call) -> Result<()> {
        Ok(())
    }
}

/// What one provider instance has seen of its run.
#[derive(Default)]
pub(super) struct Foresight {
    answers: Answers,
    known: Mutex<Known>,
    traffic: Traffic,
    /// Each call that is being served holds a clone.
    presence: Arc<()>,
}

#[derive(Default)]
struct Known {
    calls_begun: usize,
    /// The CLIs plan each change again as they apply it. Usage then holds part of the plan, so the sums are over.
    is_applying: bool,
    offers: BTreeSet<Offer>,
    /// By the kind that they offer: the unmet needs of planned objects.
    doubts: BTreeMap<&'static str, BTreeSet<Need>>,
    ledger: Ledger,
    /// The quotas that fall short so far, while a call waits to report them.
    unreported: Option<BTreeSet<Meter>>,
    /// The shortfalls of which the user was warned.
    reported: BTreeMap<Meter, Vec<i64>>,
    /// Only under Pulumi, whose deletions carry nothing from their plan: by the object to be replaced.
    briefs: HashMap<String, Brief>,
}

impl Foresight {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.locked()
    }

    /// Counts a call as being served for as long as the result lives.
    pub fn note_call(&self) -> Arc<()> {
        self.known().calls_begun += 1;
        self.presence.clone()
    }
}

pub fn is_on() -> bool {
    !std::env::var(SWITCH).is_ok_and(|it| it.trim().eq_ignore_ascii_case("off"))
}

impl Session {
    fn rule_for(&self, resource: &ResourceType) -> Option<(&'static dyn Seer, Rule)> {
        let seer = self.catalog.seer.filter(|_| is_on())?;
        let in_common = seer.common_references(resource.name);
        let own = seer.rules().iter().find(|rule| rule.type_name == resource.name).copied();
        let rule = own.or((!in_common.is_empty()).then_some(Rule::of(resource.name)))?;
        Some((seer, Rule { in_common, ..rule }))
    }
}

/// Tells a stored object from all others.
fn tag(resource: &ResourceType, stored: &Value) -> String {
    format!(
        "{} {} {:?}",
        resource.name,
        resource.import_id_of(stored).unwrap_or_default(),
        resource.whereabouts(stored)
    )
}
