//! Changing an object without undoing what someone else has done to it.

use std::time::Duration;

use serde_json::json;

use super::{Enveloped, STATUS, UNFINISHED, has_put, read};
use crate::clients::ovh::{Collection, ERROR, Envelope, OUT_OF_SYNC, is_busy, is_stale_checksum};
use crate::framework::prelude::*;
use crate::planning::ovh::checksum::{Verdict, compare};
use crate::providers::ovh::Api;
use crate::providers::ovh::kind::{self, text};

/// PUTs that may meet a stale checksum or lose their reply before the update gives up.
const MOST_PUTS: u32 = 5;
const PAUSE_BETWEEN_PUTS: Duration = Duration::from_millis(200);
const NEXT_STEP: &str =
    "Nothing was written. Plan again to see the change, then keep it in the configuration or undo it.";

/// A changed argument that the API never returns.
pub struct Unreadable {
    pub attribute: &'static str,
    pub field: &'static str,
    pub value: Json,
}

pub async fn update<T: Enveloped>(
    object: &mut T,
    prior: &T,
    unreadable: Option<Unreadable>,
    cx: &Context<Api>,
) -> Result<()> {
    if !has_put::<T>() {
        // Only spelling can have changed.
        return Ok(());
    }
    let base = prior.to_value();
    let (collection, id) = (kind::collection::<T>(&base, &cx.client)?, text(&base, "id"));
    Change { planned: object, prior, unreadable, collection: &collection }.submit(id).await?;
    match collection.finished(id).await {
        Ok(finished) => {
            cx.forget(UNFINISHED);
            *object = kind::absorbed(object, json!(finished), false)?;
            Ok(())
        }
        Err(error) => {
            // The new spec was accepted, so it belongs in state, with a status that says how it went.
            if operation::cleanup(read(object, cx)).await.is_err() {
                let mut value = object.to_value();
                value.set(STATUS, ERROR);
                *object = T::from_value(&value);
            }
            cx.remember(UNFINISHED, true);
            cx.record_progress(object);
            Err(error.into())
        }
    }
}

struct Change<'a, T> {
    planned: &'a T,
    prior: &'a T,
    unreadable: Option<Unreadable>,
    collection: &'a Collection,
}

impl<T: Enveloped> Change<'_, T> {
    /// Ends once the API holds the planned spec.
    async fn submit(&self, id: &str) -> Result<()> {
        let goal = format!("{id} to accept a change");
        let (mut puts, mut may_have_written) = (0, false);
        loop {
            let refusal = match wait::while_busy(&goal, is_busy, || self.attempt(id, may_have_written)).await {
                Err(error) if is_stale_checksum(&error) || error.is(ErrorKind::ReplyLost) => error,
                outcome => return Ok(outcome?),
            };
            puts += 1;
            may_have_written |= refusal.is(ErrorKind::ReplyLost);
            match puts {
                MOST_PUTS if may_have_written => {
                    return Err(refusal.with_hint("Plan again to see whether it took effect.").into());
                }
                MOST_PUTS => return Err(refusal.context("the object keeps changing").with_hint(NEXT_STEP).into()),
                _ => operation::pause(PAUSE_BETWEEN_PUTS * puts).await?,
            }
        }
    }

    /// Reads, compares, and writes with the checksum just read.
    async fn attempt(&self, id: &str, may_have_written: bool) -> transport::Result<()> {
        let envelope = self.collection.envelope(id).await?;
        let live_object = kind::absorbed(self.prior, json!(envelope), false).map_err(|error| *error.cause)?;
        let [base, planned, live] = [self.prior, self.planned, &live_object].map(|it| self.planned.comparable(it));
        let verdict = compare(T::schema(), &base, &planned, &live);
        if let Verdict::Conflict(names) = &verdict {
            let describe = |name: &&str| {
                let [base, planned, live] = [&base, &planned, &live].map(|it| it.get(name));
                format!("`{name}` was {base} when planned, is {live} now, and this update would make it {planned}")
            };
            return Err(conflict(&names.iter().map(describe).collect::<Vec<_>>().join(";\n")));
        }

        let checksum_moved = base.get("checksum") != live.get("checksum");
        if let Some(Unreadable { attribute, .. }) = self.unreadable
            && checksum_moved
            && !may_have_written
            && compare(T::schema(), &base, &base, &live) == Verdict::Satisfied
        {
            return Err(conflict(&format!(
                "nothing readable differs, so it may be `{attribute}`, which this update sets"
            )));
        }
        let is_sent = self.unreadable.is_none() || may_have_written && checksum_moved;
        if verdict == Verdict::Satisfied
            && is_sent
            && ![ERROR, OUT_OF_SYNC].contains(&envelope.resource_status.as_str())
        {
            return Ok(());
        }
        self.collection.replace(&envelope, &self.spec(&live_object, &envelope)).await
    }

    fn spec(&self, live: &T, envelope: &Envelope) -> Json {
        // The API clears some omitted fields and keeps others, so what is being removed is sent as empty.
        let mut spec = self.planned.changes_json(live).unwrap_or_else(|| json!({}));
        if let (Json::Object(spec), Json::Object(planned)) = (&mut spec, self.planned.mutable_json()) {
            spec.extend(planned);
            spec.extend(self.unreadable.iter().map(|it| (it.field.to_owned(), it.value.clone())));
        }
        if !live.to_value().get("description").is_empty() && self.planned.to_value().get("description").is_empty() {
            spec["description"] = "".into();
        }
        self.planned.complete_put(&mut spec, envelope);
        spec
    }
}

fn conflict(what: &str) -> transport::Error {
    let message = format!("someone else has changed the object since the plan was made:\n{what}.");
    transport::Error::new(ErrorKind::Conflict, message).with_hint(NEXT_STEP)
}
