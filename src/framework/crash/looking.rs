//! Asking the server about the object of a note.

use std::time::Duration;

use jiff::Timestamp;

use super::note::Stage;
use super::{Journal, Note, Recorded, Slip};
use crate::framework::{Presence, Private, ResourceType, Session, Stored};
use crate::model::{Diagnostics, Value};
use crate::transport::create::{Search, time_to_land};
use crate::transport::operation;

const BETWEEN_LOOKS: Duration = Duration::from_secs(5);

impl Journal {
    /// Whether the note can go. What is learnt is saved, and whatever cannot be found out leaves the note as it is.
    pub(super) async fn is_gone(&self, slip: &mut Slip, taken: &Recorded, session: &Session) -> bool {
        let resource = session.catalog.resources.get(slip.note.type_name.as_str());
        let Some(resource) = resource.filter(|_| slip.note.settings == self.settings) else { return false };
        let note = &slip.note;
        // The user has been told, and the server would refuse a twin or take it for the same.
        if note.stage == Stage::ReplyLost
            && note.is_untouched()
            && (note.expected.is_some() || resource.is_deleted_first)
        {
            return true;
        }
        loop {
            let age = slip.note.sent_at.map(|sent| Timestamp::now().as_second().saturating_sub(sent).max(0));
            let may_land_for = age.map_or(Duration::ZERO, |age| time_to_land(Duration::from_secs(age.unsigned_abs())));
            if look(resource, &mut slip.note, taken, session).await != Some(Presence::Gone) {
                slip.save();
                return false;
            }
            if may_land_for.is_zero() {
                return true;
            }
            if operation::pause(may_land_for.min(BETWEEN_LOOKS)).await.is_err() {
                return false;
            }
        }
    }
}

async fn look(resource: &ResourceType, note: &mut Note, taken: &Recorded, session: &Session) -> Option<Presence> {
    let (None, Some(clue)) = (&note.id, &note.clue) else {
        return read(resource, note, note.id.as_ref().or(note.expected.as_ref())?, session).await;
    };
    let mut private = Private::default();
    private.ours.clone_from(&note.private);
    let (call, mut object) = (session.call(Value::Null, private), (resource.instance)(&resource.schema().blank()));
    match call.guard(object.look_for(clue, &call)).await.ok()? {
        // The user has found it already.
        Search::Ours(id) if taken.has(note, &id) => (note.candidates, note.sent_at) = (Vec::new(), None),
        Search::Ours(id) => (note.id, note.sent_at) = (Some(id), None),
        Search::Unsure(ids) => note.candidates = ids.into_iter().filter(|id| !taken.has(note, id)).collect(),
        Search::Nothing => note.candidates.clear(),
    }
    if note.id.is_some() || !note.candidates.is_empty() {
        return Some(Presence::Present);
    }
    call.guard((resource.witness)(&object.value(), Presence::Gone, &call)).await.ok().map(|()| Presence::Gone)
}

async fn read(resource: &ResourceType, note: &Note, id: &str, session: &Session) -> Option<Presence> {
    let Stored { mut value, mut private } = resource.import_id(id).ok()?;
    note.within.iter().for_each(|(name, place)| value.set(name, place.as_str()));
    private.ours.extend(note.private.clone());
    let mut diagnostics = Diagnostics::default();
    let read = resource.read(session, Stored { value, private }, &mut diagnostics).await;
    (!diagnostics.has_errors()).then_some(if read.value.is_null() { Presence::Gone } else { Presence::Present })
}
