//! Validating and planning.

use std::sync::Arc;

use super::{Draft, Stored};
use crate::framework::foresight::Predecessor;
use crate::framework::gate::Action;
use crate::framework::{Call, Private, ResourceType, Session, timeouts};
use crate::model::{Diagnostics, Path, Severity, Value};
use crate::planning::proposal::{forget_stale, propose};
use crate::planning::refresh::with_defaults;
use crate::planning::{consequences, unset, write_only};

#[derive(Default)]
pub struct Planned {
    pub object: Stored,
    /// The attributes whose change replaces the object.
    pub replacing: Vec<String>,
}

impl ResourceType {
    pub fn validate(&self, config: &Value, allows_write_only: bool, diagnostics: &mut Diagnostics) {
        let schema = self.schema();
        schema.validate(config, diagnostics);
        write_only::validate(schema, &Path::default(), config, allows_write_only, diagnostics);
        let mut effective = with_defaults(schema, config.clone());
        write_only::reveal(schema, config, &mut effective);
        (self.instance)(&effective).validate(diagnostics);
    }

    pub async fn plan(
        &self,
        session: &Session,
        prior: Stored,
        config: Value,
        diagnostics: &mut Diagnostics,
    ) -> Planned {
        session.gate.predecessors.note_plan(self, &prior.value);
        let mut planned = self.plan_in_mode(session, prior.clone(), config, diagnostics).await;
        if session.gate.is_watching() {
            self.pass_gate(session, &prior, &mut planned, diagnostics).await;
        }
        let subject = if prior.value.is_null() { &planned.object.value } else { &prior.value };
        session.summaries.keep_apart(self, subject, diagnostics);
        planned
    }

    async fn pass_gate(&self, session: &Session, prior: &Stored, planned: &mut Planned, diagnostics: &mut Diagnostics) {
        let gate = &session.gate;
        if prior.value.is_null() {
            gate.review(self, &planned.object.value, Action::Create, diagnostics);
            if let Some(replaced) = gate.predecessors.of(self, &planned.object.value, &prior.private).await {
                self.gate_removal(session, &replaced, &planned.object.value, diagnostics).await;
            }
        } else if planned.object.value.is_null() {
            gate.review(self, &prior.value, Action::Delete, diagnostics);
        } else if !planned.replacing.is_empty() {
            gate.review(self, &prior.value, Action::Replace, diagnostics);
        } else {
            gate.review(self, &prior.value, Action::Update, diagnostics);
            gate.predecessors.keep(prior.clone(), &mut planned.object.private);
        }
    }

    /// Puts a removal to the gate where no plan of it has, and adds only what the gate refuses.
    pub(super) async fn gate_removal(
        &self,
        session: &Session,
        prior: &Stored,
        successor: &Value,
        diagnostics: &mut Diagnostics,
    ) {
        let mut found = Diagnostics::default();
        self.plan_destruction(&prior.value, &session.call(successor.clone(), prior.private.clone()), &mut found).await;
        let action = if successor.is_null() { Action::Delete } else { Action::Replace };
        found.0.retain(|it| it.severity == Severity::Loss);
        session.gate.review(self, &prior.value, action, &mut found);
        diagnostics.0.extend(found.0.into_iter().filter(|it| it.severity == Severity::Error));
    }

    async fn plan_in_mode(
        &self,
        session: &Session,
        mut prior: Stored,
        config: Value,
        diagnostics: &mut Diagnostics,
    ) -> Planned {
        if !session.is_lenient {
            return self.plan_strictly(session, prior, config, diagnostics).await;
        }
        let (schema, stored) = (self.schema(), prior.value.clone());
        let config = unset::leaving_choices(schema, config);
        prior.value = unset::spelled_as(schema, &config, prior.value);
        let mut planned = self.plan_strictly(session, prior, config.clone(), diagnostics).await;
        let value = unset::keeping_nulls(schema, &stored, planned.object.value);
        planned.object.value = unset::as_planned(schema, &config, stored.is_null(), value);
        planned
    }

    async fn plan_strictly(
        &self,
        session: &Session,
        prior: Stored,
        config: Value,
        diagnostics: &mut Diagnostics,
    ) -> Planned {
        let schema = self.schema();
        if config.is_null() {
            let call = session.call(config, prior.private.clone());
            session.foresee_removal(self, &prior.value, &call);
            session.plans_to_remove(self, &prior.value, &call);
            self.plan_destruction(&prior.value, &call, diagnostics).await;
            session.warn_if_held(self, &prior.value, &call, diagnostics);
            return Planned { object: Stored { value: Value::Null, ..prior }, replacing: Vec::new() };
        }

        // The second half of a replacement is given the old object's private state.
        let predecessor = Predecessor::of(&prior.private);
        let private = if prior.value.is_null() { Private::default() } else { prior.private };
        let mut draft = Draft::new(self, write_only::conceal(schema, propose(schema, &config, &prior.value)));
        let call = session.call(config, private);
        let adjusted = call.guard(draft.instance.plan(&prior.value, &call)).await;
        let mut planned = draft.value();

        let mut replacing = Vec::new();
        if !prior.value.is_null() && differ(&prior.value, &planned) {
            replacing = self.weigh_change(&prior.value, &planned, &call);
            forget_stale(schema, call.config(), &prior.value, &mut planned);
        }
        if !replacing.is_empty() {
            session.plans_to_remove(self, &prior.value, &call);
            self.plan_replacement(&prior.value, &replacing, &call, diagnostics).await;
            session.warn_if_held(self, &prior.value, &call, diagnostics);
        } else if !prior.value.is_null() {
            session.warn_if_holding(self, (&prior.value, &planned), &call, diagnostics);
            session.plans_to_keep(self, &planned, &call);
        }
        if adjusted.is_ok() {
            session.foresee(self, (&prior.value, &planned), !replacing.is_empty(), predecessor, &call).await;
        }
        self.refuse_unaccepted(&prior.value, &call, diagnostics);
        call.finish(adjusted, format!("Cannot plan {}", self.name), diagnostics);
        Planned { object: Stored::after(&call, write_only::conceal(schema, planned)), replacing }
    }

    async fn plan_destruction(&self, prior: &Value, call: &Arc<Call>, diagnostics: &mut Diagnostics) {
        if let Some(data) = self.plan_removal(prior, call, diagnostics).await {
            let label = self.label(prior);
            let detail = format!("This plan destroys {label}, and with it {data}.");
            diagnostics.loses("", format!("Destroying {label} loses data"), detail);
        }
    }

    async fn plan_replacement(&self, prior: &Value, causes: &[String], call: &Arc<Call>, said: &mut Diagnostics) {
        if let (Some(data), Some(first)) = (self.plan_removal(prior, call, said).await, causes.first()) {
            let label = self.label(prior);
            let causes = causes.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
            let detail = format!("Changing {causes} replaces {label}, and {data} will be lost.");
            call.loses(first.as_str(), format!("Replacing {label} loses data"), detail);
        }
    }

    /// Gives the data that goes with the object.
    async fn plan_removal(&self, prior: &Value, call: &Arc<Call>, diagnostics: &mut Diagnostics) -> Option<String> {
        let checked = call.guard((self.instance)(prior).plan_removal(call)).await;
        call.finish(checked, format!("Cannot plan {}", self.name), diagnostics);
        call.notes().at_risk.take().unwrap_or_else(|| (self.instance)(prior).data_at_risk())
    }

    /// Warns of what a change in place destroys, and returns the attributes that force replacement.
    fn weigh_change(&self, prior: &Value, planned: &Value, call: &Call) -> Vec<String> {
        let consequences = consequences::of(self.schema(), prior, planned, call.is_imported());
        let mut replacing = std::mem::take(&mut call.notes().replacing);
        replacing.extend(consequences.replacing.into_iter().map(str::to_owned));
        replacing.sort();
        replacing.dedup();

        let label = self.label(prior);
        if !replacing.is_empty() {
            return replacing;
        }
        for (name, data) in consequences.erasing {
            let detail = format!("Changing `{name}` keeps {label}, but erases {data}.");
            call.loses(name, format!("Updating {label} loses data"), detail);
        }
        for name in consequences.adopted {
            let detail = format!(
                "The server does not tell `{name}`, so the import of {label} left it out. This update only writes \
                 the configured value to state. If the object was made with another value, replace it with `-replace`."
            );
            call.warn(name, format!("`{name}` is recorded, not applied"), detail);
        }
        replacing
    }
}

/// Whether the server has anything to do. New timeouts alone are only recorded.
pub(super) fn differ(prior: &Value, planned: &Value) -> bool {
    let Value::Map(attributes) = planned else { return true };
    attributes.iter().any(|(name, value)| name != timeouts::BLOCK && prior.get(name) != value)
}
