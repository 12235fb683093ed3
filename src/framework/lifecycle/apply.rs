//! Creating, updating and deleting.

use std::sync::Arc;

use super::plan::differ;
use super::{Draft, Stored};
use crate::framework::context::{CREATED_HERE, IMPORTED};
use crate::framework::gate::Predecessors;
use crate::framework::{Call, Error, Presence, ResourceType, Result, Session};
use crate::model::merge::fill_unknowns;
use crate::model::{Diagnostics, Value};
use crate::planning::refresh::with_zero_values;
use crate::planning::unset;
use crate::planning::write_only::{conceal, mark_in_doubt, reveal};
use crate::transport::{ErrorKind, activity, operation};

impl ResourceType {
    /// Returns what belongs in state, whether or not it succeeded.
    pub async fn apply(
        &self,
        session: &Session,
        prior: Value,
        mut planned: Stored,
        config: Value,
        diagnostics: &mut Diagnostics,
    ) -> Stored {
        let urn = planned.private.take_urn();
        Predecessors::leave_no_trace(&mut planned.private);
        // The gate may have been open at the plan, and Pulumi plans no deletion with the provider.
        if planned.value.is_null() && session.gate.is_watching() {
            let prior = Stored { value: prior.clone(), private: planned.private.clone() };
            self.gate_removal(session, &prior, &Value::Null, diagnostics).await;
            if diagnostics.has_errors() {
                return prior;
            }
        }
        let call = session.call(config, planned.private);
        let planned = planned.value;
        let (verb, subject) = match (&prior, &planned) {
            (_, Value::Null) => ("delete", &prior),
            (Value::Null, _) => ("create", &planned),
            _ => ("update", &planned),
        };
        let change = operation::within(self.timeouts.limit(verb, subject), async {
            match verb {
                "delete" => {
                    let result = session.delete_sparing_heirs((self, &prior), &call, self.delete(&prior, &call)).await;
                    (if result.is_ok() { Value::Null } else { prior.clone() }, result)
                }
                "create" => session.create_heir((self, &planned), &call, self.create(&planned, &call, session)).await,
                _ => self.update(&prior, &planned, &call, session).await,
            }
        });
        let change = activity::RUN.work(change);
        let change = session.heeding_needs(self, (&prior, &planned), &call, Box::pin(change));
        let (state, result) = match session.journal.get() {
            Some(journal) => journal.around(session, self, (&prior, &planned), urn, &call, change).await,
            None => change.await,
        };
        call.finish(result, format!("Cannot {verb} {}", self.label(subject)), diagnostics);
        session.summaries.keep_apart(self, subject, diagnostics);
        Stored::after(&call, conceal(self.schema(), state))
    }

    async fn create(&self, planned: &Value, call: &Arc<Call>, session: &Session) -> (Value, Result<()>) {
        let mut draft = Draft::new(self, self.with_secrets(planned, call));
        call.remember(CREATED_HERE, true);
        let created = call.guard(draft.instance.create(call)).await;
        let created = created.map_err(|error| error.with_import_blocks(self.name));
        let result = draft.complete(created, call).await;
        let actual = draft.value();
        let exists = result.is_ok() || self.identity_of(&actual).is_some() && self.has_id(planned, &actual);
        if exists {
            // The object must reach state even if where it is cannot be noted.
            let _ = call.guard((self.witness)(&actual, Presence::Present, call)).await;
        }
        (if exists { self.outcome(&Value::Null, planned, actual, session) } else { Value::Null }, result)
    }

    /// An identity that the plan already knew, such as a name, does not show that anything was made.
    fn has_id(&self, planned: &Value, actual: &Value) -> bool {
        self.schema().attributes.iter().any(|it| {
            let was_learnt = planned.get(&it.name).is_unknown()
                && !actual.get(&it.name).is_unknown()
                && !actual.get(&it.name).is_empty();
            was_learnt && (it.name == "id" || self.schema().find("id").is_none())
        })
    }

    async fn update(&self, prior: &Value, planned: &Value, call: &Arc<Call>, session: &Session) -> (Value, Result<()>) {
        if !differ(prior, planned) {
            return (planned.clone(), Ok(()));
        }
        let mut draft = Draft::new(self, self.with_secrets(planned, call));
        let updated = call.guard(draft.instance.update(&self.with_secrets(prior, call), call)).await;
        let is_applied = updated.is_ok();
        let result = draft.complete(updated, call).await;
        if is_applied {
            call.forget(IMPORTED);
            return (self.outcome(prior, planned, draft.value(), session), result);
        }
        let mut kept = Draft::new(self, prior.clone());
        if let Some(progress) = call.notes().progress.take() {
            kept.instance = (self.instance)(&progress);
        }
        let mut state = fill_unknowns(self.schema(), &kept.value(), prior);
        mark_in_doubt(self.schema(), call.config(), &mut state);
        (state, result)
    }

    async fn delete(&self, prior: &Value, call: &Arc<Call>) -> Result<()> {
        let mut draft = Draft::new(self, self.without_spared(prior, &call.spared()));
        let mut result = call.guard(draft.instance.delete(call)).await;
        // The "not found" may have been about something else that deleting involves.
        if result.as_ref().is_err_and(|error| error.is(ErrorKind::NotFound))
            && matches!(draft.read(call).await, Ok(Presence::Gone))
        {
            result = Ok(());
        }
        result.inspect(|()| activity::RUN.note_deletion())
    }

    fn with_secrets(&self, object: &Value, call: &Call) -> Value {
        let mut object = object.clone();
        reveal(self.schema(), call.config(), &mut object);
        object
    }

    /// The CLI demands what was planned. Where the server differs, the next refresh shows it.
    fn outcome(&self, prior: &Value, planned: &Value, mut actual: Value, session: &Session) -> Value {
        actual.replace_unknowns_with_null();
        let actual = with_zero_values(self.schema(), actual);
        let actual = if session.is_lenient { unset::as_reported(self.schema(), actual) } else { actual };
        let mut outcome = fill_unknowns(self.schema(), planned, &actual);
        outcome.replace_unknowns_with_null();
        if session.is_lenient { unset::as_stored(self.schema(), prior, &actual, outcome) } else { outcome }
    }
}

impl Draft<'_> {
    /// After a successful write, reads whatever it left unknown.
    async fn complete(&mut self, written: Result<()>, call: &Arc<Call>) -> Result<()> {
        written?;
        if !self.instance.value().contains_unknown() {
            return Ok(());
        }
        // The write is done, so Ctrl-C need not leave a sound object tainted.
        match operation::with_grace(self.read(call)).await? {
            Presence::Present => Ok(()),
            Presence::Gone => {
                Err(Error::new("the server accepted the change, but then said that the object does not exist"))
            }
        }
    }
}
