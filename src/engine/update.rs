//! Changing an object without undoing what someone else has done to it.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::json;

use super::{Item, Job, Reach, Refusal, Remote};
use crate::framework::Result;
use crate::model::{Json, Value};
use crate::planning::rivals::{self, Verdict};
use crate::transport::{self, Error, ErrorKind, lock, wait};

/// A server that loses this many replies to one update is not going to take it.
const MOST_LOST_REPLIES: u32 = 4;

/// What to write, given the object as it is now. `None` leaves it as it is.
pub type Change<'a> = dyn Fn(&Json) -> transport::Result<Option<Json>> + Sync + 'a;

impl dyn Remote {
    /// Reads the object, writes what `change` derives from it, and gives the result.
    ///
    /// If the object has changed in between, or the reply is lost, all is done again. So `change` must cope with
    /// seeing its own work.
    pub async fn edit(&self, id: &str, change: &Change<'_>) -> transport::Result<Json> {
        let noun = self.noun();
        let attempt = || async {
            // Not held through the pauses: what the write waits for may need the turn itself.
            let _turn = lock::exclusive(&noun, id).await?;
            let live = self.get(id).await?;
            match change(&live)? {
                Some(body) => self.update(id, &live, body).await,
                None => Ok(live),
            }
        };
        let lost_replies = AtomicU32::new(0);
        let is_passing = |error: &Error| match error.kind {
            ErrorKind::ReplyLost => lost_replies.fetch_add(1, Ordering::Relaxed) < MOST_LOST_REPLIES,
            _ => matches!(self.refusal(error), Refusal::Busy | Refusal::Stale),
        };
        wait::while_busy(&format!("the {noun} to accept a change"), is_passing, attempt).await.map_err(|error| {
            let may_have_written = lost_replies.load(Ordering::Relaxed) > 0;
            if may_have_written {
                error.with_kind(ErrorKind::ReplyLost).with_hint("Plan again to see whether the change took effect.")
            } else {
                error
            }
        })
    }
}

impl Job<'_> {
    /// Writes the planned changes, and gives the object as it then is. Writes nothing if someone else has since
    /// given an argument that the write would replace a third value.
    pub async fn send_update(&self, item: &dyn Item, prior: &dyn Item) -> Result<Json> {
        let prior = prior.value();
        Ok(self.remote.edit(&self.id(item), &|live| self.update_body(item, &prior, live)).await?)
    }

    /// Fails if the planned update would undo a change that `live` shows. For writes that a type makes itself.
    pub fn check_rivals(&self, item: &dyn Item, prior: &dyn Item, live: &Json) -> Result<()> {
        Ok(self.weigh(item, &prior.value(), live, self.remote.reach()).map(drop)?)
    }

    /// The live object as a value, unless it is already as planned.
    pub(super) fn weigh(
        &self,
        item: &dyn Item,
        prior: &Value,
        live: &Json,
        reach: Reach,
    ) -> transport::Result<Option<Value>> {
        let (schema, is_amiss) = (item.declaration(), self.remote.is_amiss(live));
        let live =
            item.hook_take(prior, &super::mark::without_lasting(live, self.call)).map_err(|error| *error.cause)?;
        let objects = [prior, &item.value(), &live].map(|it| schema.shape(item.hook_comparable(it)));
        match rivals::compare(schema, reach, objects.each_ref()) {
            Verdict::Satisfied if !is_amiss => Ok(None),
            Verdict::Satisfied | Verdict::Write => Ok(Some(live)),
            Verdict::Conflict(contested) => {
                let changes = rivals::describe(&contested, objects.each_ref());
                let message = format!("someone else has changed the object since the plan was made:\n{changes}.");
                Err(Error::new(ErrorKind::Conflict, message).with_hint(
                    "Nothing was written. Plan again to see the change, then keep it in the configuration or undo it.",
                ))
            }
        }
    }

    /// What [`Self::send_update`] would write to the `live` object.
    pub fn update_body(&self, item: &dyn Item, prior: &Value, live: &Json) -> transport::Result<Option<Json>> {
        let (schema, planned, reach) = (item.declaration(), item.value(), self.remote.reach());
        let changes_from = |base: Value| schema.changes_json(base, planned.clone()).unwrap_or_else(|| json!({}));
        let mut body = match (reach, self.weigh(item, prior, live, reach)?) {
            (Reach::Changes, _) => changes_from(prior.clone()),
            (Reach::Whole, None) => json!({}),
            (Reach::Whole, Some(live)) => {
                // Such an API may keep a field that is left out, so what is being removed is sent as empty.
                let mut body = changes_from(live);
                if let (Json::Object(body), Json::Object(whole)) = (&mut body, schema.mutable_json(planned.clone())) {
                    body.extend(whole);
                }
                body
            }
        };
        item.hook_update(&mut body, prior, live, self.call);
        Ok((body != json!({})).then_some(body))
    }

    /// Creates a singleton, which is to change its parent.
    pub async fn send_settings(&self, item: &mut dyn Item) -> Result<Json> {
        let change = |live: &Json| {
            let mut body = item.declaration().mutable_json(item.value());
            item.hook_update(&mut body, &Value::Null, live, self.call);
            Ok((body != json!({})).then_some(body))
        };
        let latest = self.remote.edit(&self.id(item), &change).await?;
        item.assign(&self.named(item, None));
        Ok(latest)
    }

    /// An edit of the parent that is complete when this returns.
    pub(super) async fn edit_and_finish(&self, item: &dyn Item, change: &Change<'_>) -> Result<Json> {
        let id = self.id(item);
        Ok(self.remote.finish(&id, self.remote.edit(&id, change).await?).await?)
    }
}
