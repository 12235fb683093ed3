//! Keeps a deletion from taking with it what another resource now holds.
//!
//! Where a create takes over a live object, a replacement that creates first, or a renamed resource, leaves the old
//! resource and the new with one object. The CLI then deletes the old. So each deletion spares what its heirs hold: the
//! resources that this run has created, or has planned to keep.

mod claim;

use std::sync::{Mutex, MutexGuard};

use tokio::sync::Notify;
use uuid::Uuid;

use self::claim::Claim;
pub use self::claim::Part;
use super::crash::Journal;
use super::{Call, ResourceType, Result, Session};
use crate::Locked;
use crate::model::Value;
use crate::transport::operation;

/// The private entry for [`Claim::birth`].
const BIRTH: &str = "birth";

#[derive(Default)]
pub(super) struct Succession {
    known: Mutex<Known>,
    change_ended: Notify,
}

#[derive(Default)]
struct Known {
    kept: Vec<Claim>,
    /// What the plan destroys.
    doomed: Vec<Claim>,
    under_way: Vec<Change>,
    /// The heirs that the plan told of. Read at the first deletion.
    foretold: Option<Vec<Claim>>,
}

impl Known {
    fn heirs_of(&self, doomed: &Claim) -> Vec<Claim> {
        self.kept.iter().chain(self.foretold.iter().flatten()).filter(|it| it.succeeds(doomed)).cloned().collect()
    }

    fn drop_heir(&mut self, gone: &Claim) {
        self.kept.retain(|kept| kept.birth != gone.birth);
        self.foretold.iter_mut().for_each(|foretold| foretold.retain(|it| it.birth != gone.birth));
    }

    fn keep(&mut self, claim: Claim) {
        self.kept.retain(|kept| kept.birth != claim.birth && !kept.holds_the_same_as(&claim));
        self.kept.push(claim);
    }
}

/// A create or a deletion.
#[derive(Clone, PartialEq)]
struct Change {
    is_create: bool,
    type_name: &'static str,
    claim: Option<Claim>,
    /// The arguments that replace, if the id is made from them.
    naming: Option<Vec<Value>>,
}

impl Change {
    fn of(resource: &ResourceType, object: &Value, is_create: bool) -> Self {
        let replacing = resource.schema().attributes.iter().filter(|it| it.forces_replacement);
        let naming = resource.import_form.map(|_| replacing.map(|it| object.get(&it.name).clone()).collect());
        Self { is_create, type_name: resource.name, claim: Claim::of(resource, object, None), naming }
    }

    fn would_race(&self, other: &Self) -> bool {
        let agree =
            |(a, b): (&Value, &Value)| a == b || a.is_unknown() || b.is_unknown() || a.is_empty() && b.is_empty();
        let is_named_alike = self.type_name == other.type_name
            && self.naming.as_ref().zip(other.naming.as_ref()).is_some_and(|(a, b)| a.iter().zip(b).all(agree));
        let overlaps = self.claim.as_ref().zip(other.claim.as_ref()).is_some_and(|(a, b)| a.overlaps(b));
        self.is_create != other.is_create && (is_named_alike || overlaps)
    }
}

/// While it lasts, no opposite change of the same object begins.
struct Turn<'a>(&'a Succession, Change);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let under_way = &mut self.0.known().under_way;
        under_way.iter().position(|change| *change == self.1).map(|at| under_way.swap_remove(at));
        self.0.change_ended.notify_waiters();
    }
}

impl Succession {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.locked()
    }

    async fn turn(&self, change: Change) -> Result<Turn<'_>> {
        loop {
            let ended = self.change_ended.notified();
            {
                let under_way = &mut self.known().under_way;
                if !under_way.iter().any(|other| other.would_race(&change)) {
                    under_way.push(change.clone());
                    return Ok(Turn(self, change));
                }
            }
            operation::unless_stopped(ended).await?;
        }
    }
}

impl Session {
    /// A plan keeps this object. It is an heir if an earlier run failed before it had deleted the old resource.
    pub(super) fn plans_to_keep(&self, resource: &ResourceType, object: &Value, call: &Call) {
        let claim = Claim::of(resource, object, call.recall(BIRTH));
        let Some(claim) = claim.filter(|claim| claim.birth.is_some()) else { return };
        let mut known = self.succession.known();
        if known.doomed.iter().any(|doomed| claim.succeeds(doomed)) {
            self.foretell(&claim);
        }
        known.keep(claim);
    }

    /// A plan destroys or replaces this object.
    pub(super) fn plans_to_remove(&self, resource: &ResourceType, object: &Value, call: &Call) {
        let Some(claim) = Claim::of(resource, object, call.recall(BIRTH)) else { return };
        let mut known = self.succession.known();
        known.drop_heir(&claim);
        self.retract(&claim);
        known.kept.iter().filter(|it| it.succeeds(&claim)).for_each(|heir| self.foretell(heir));
        known.doomed.push(claim);
    }

    /// The apply is another process, and sees nothing of the resources that do not change. The plan of the deletion
    /// cannot carry them either, for it may be made before theirs.
    fn foretell(&self, heir: &Claim) {
        if let (Some(journal), Some(birth)) = (self.journal.get(), &heir.birth) {
            journal.leave_word(birth, heir);
        }
    }

    fn retract(&self, heir: &Claim) {
        if let (Some(journal), Some(birth)) = (self.journal.get(), &heir.birth) {
            journal.take_back_word(birth);
        }
    }

    /// Runs a create, which gives the new state.
    pub(super) async fn create_heir(
        &self,
        (resource, planned): (&ResourceType, &Value),
        call: &Call,
        create: impl Future<Output = (Value, Result<()>)>,
    ) -> (Value, Result<()>) {
        let _turn = match self.succession.turn(Change::of(resource, planned, true)).await {
            Ok(turn) => turn,
            Err(error) => return (Value::Null, Err(error)),
        };
        let birth = Uuid::new_v4().simple().to_string();
        call.remember(BIRTH, birth.as_str());
        let (state, result) = create.await;
        if let Some(claim) = Claim::of(resource, &state, Some(birth)) {
            self.succession.known().keep(claim);
        }
        (state, result)
    }

    /// Runs a deletion, unless others hold all that it would remove.
    pub(super) async fn delete_sparing_heirs(
        &self,
        (resource, prior): (&ResourceType, &Value),
        call: &Call,
        delete: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let _turn = self.succession.turn(Change::of(resource, prior, false)).await?;
        let Some(claim) = Claim::of(resource, prior, call.recall(BIRTH)) else { return delete.await };
        let heirs = {
            let mut known = self.succession.known();
            known.foretold.get_or_insert_with(|| self.journal.get().map(Journal::words).unwrap_or_default());
            known.heirs_of(&claim)
        };
        let spared: Vec<_> = heirs.iter().flat_map(|heir| heir.parts.clone()).collect();
        if claim.is_covered_by(&spared) {
            let detail = format!("Its replacement, or another resource, holds {} too.", resource.label(prior));
            call.warn("", "An object was taken over, and is not deleted", detail);
        } else {
            call.notes().spared = spared;
            delete.await?;
        }
        self.succession.known().drop_heir(&claim);
        heirs.iter().chain([&claim]).for_each(|it| self.retract(it));
        Ok(())
    }
}
