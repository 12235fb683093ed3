//! The loss gate: turns each loss of data into an error, unless the user has named the object, and lists them all.

mod predecessors;
mod report;
mod rules;

use std::sync::{Mutex, PoisonError, RwLock};

pub(super) use predecessors::Predecessors;
use report::{Entry, Report};
use rules::Rules;
pub use rules::{ALLOW_VARIABLE, REFUSE_VARIABLE, REPORT_VARIABLE, RUN_VARIABLE};
pub(super) use rules::{with_settings, without_settings};
use serde::Serialize;

pub use self::report::start as start_report;
use super::ResourceType;
use crate::Locked;
use crate::model::{Diagnostics, Severity, Value};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Create,
    Update,
    Replace,
    Delete,
}

#[derive(Default)]
pub struct Gate {
    rules: RwLock<Rules>,
    report: Mutex<Option<Report>>,
    pub(super) predecessors: Predecessors,
}

impl Gate {
    /// Other settings may still be unknown: the gate needs no server.
    pub fn configure(&self, settings: &Value, diagnostics: &mut Diagnostics) {
        let rules = Rules::new(settings, &|name| std::env::var(name).ok(), diagnostics);
        let report = rules.report.as_deref().map(Report::join).transpose().unwrap_or_else(|error| {
            diagnostics.error("", "Cannot write the list of losses", error.to_string());
            None
        });
        *self.report.locked() = report;
        *self.rules.write().unwrap_or_else(PoisonError::into_inner) = rules;
    }

    pub fn is_watching(&self) -> bool {
        let rules = self.rules.read().unwrap_or_else(PoisonError::into_inner);
        rules.refuses || rules.report.is_some()
    }

    /// Judges the losses among `diagnostics`, which are those of one object.
    pub fn review(&self, resource: &ResourceType, object: &Value, action: Action, diagnostics: &mut Diagnostics) {
        let rules = self.rules.read().unwrap_or_else(PoisonError::into_inner);
        let mut losses: Vec<_> = diagnostics.0.iter_mut().filter(|it| it.severity == Severity::Loss).collect();
        if losses.is_empty() {
            return;
        }
        let (id, name) = (object.get("id").as_str().filter(|id| !id.is_empty()), resource.known_as(object));
        let is_refused = rules.refuses && !rules.allows(resource.name, id.into_iter().chain(name));
        let entry = Entry::new(resource.name, (id, name), action, is_refused, losses.iter().map(|it| &**it));
        for loss in losses.iter_mut().filter(|_| is_refused) {
            loss.severity = Severity::Error;
            loss.detail = format!("{}\n\n{}", loss.detail, rules::how_to_allow(resource.name, id.or(name)));
        }
        let mut report = self.report.locked();
        if let Some(Err(error)) = report.as_mut().map(|report| report.add(&entry)) {
            diagnostics.error("", "Cannot write the list of losses", error.to_string());
        }
    }
}
