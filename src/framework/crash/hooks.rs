//! What a create tells the record on its way. Each returns once that is on disk, and does nothing outside a create.

use jiff::Timestamp;

use super::note::Stage;
use super::{Note, Slip};
use crate::framework::{Call, Presence};
use crate::model::{Json, Value};

/// How the next run can find an object whose id was never learnt.
pub enum Lead {
    /// The import id that we chose for it.
    Id(String),
    /// For `Resource::look_for`. It is stored in clear, so no secrets.
    Clue(Json),
    /// The import id follows from the arguments, and someone else may have taken it.
    Name(String),
}

impl Call {
    /// Promises that nothing is created before [`Self::note_sending`].
    pub async fn note_nothing_sent(&self) {
        self.amend_note(|note| note.stage = if note.is_untouched() { Stage::Unsent } else { note.stage }).await;
    }

    /// The request that creates `object` is about to be sent.
    pub async fn note_sending(&self, object: &Value, lead: Lead) {
        let Some(witness) = self.notes().witness else { return };
        let sighting = self.sibling();
        let _ = witness(object, Presence::Present, &sighting).await;
        let private = sighting.notes().private.ours.clone();
        let amend = |note: &mut Note| {
            (note.stage, note.sent_at, note.private) = (Stage::UnderWay, Some(Timestamp::now().as_second()), private);
            match lead {
                Lead::Id(id) => note.id = Some(id),
                Lead::Clue(clue) => note.clue = Some(clue),
                Lead::Name(id) => (note.expected, note.sent_at) = (Some(id), None),
            }
        };
        self.amend_note(amend).await;
    }

    /// The object exists, and has this import id. Needed only if the create then waits or takes further steps.
    pub async fn note_created(&self, id: String) {
        let private = self.notes().private.ours.clone();
        let amend = |note: &mut Note| {
            (note.stage, note.id, note.sent_at) = (Stage::UnderWay, Some(id), None);
            note.private.extend(private);
        };
        self.amend_note(amend).await;
    }

    async fn amend_note(&self, amend: impl FnOnce(&mut Note)) {
        let amended = |slip: &mut Slip| {
            amend(&mut slip.note);
            slip.clone()
        };
        let Some(slip) = self.notes().slip.as_mut().map(amended) else { return };
        let _ = tokio::task::spawn_blocking(move || slip.save_durably()).await;
    }
}
