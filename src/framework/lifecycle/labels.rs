//! Naming objects for people: a plugin is never told their addresses.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::Locked;
use crate::framework::ResourceType;
use crate::framework::crash::fingerprint;
use crate::model::{Attribute, Diagnostics, Mode, Severity, Value};

impl ResourceType {
    pub(in crate::framework) fn label(&self, object: &Value) -> String {
        match display_name(object) {
            Some(name) => format!("{} {name:?}", self.name),
            None => self.name.to_owned(),
        }
    }

    /// Its name or id. One that is yet to be made may have neither, and goes by the first text that fixes it.
    pub(in crate::framework) fn known_as<'a>(&self, object: &'a Value) -> Option<&'a str> {
        let fixes =
            |it: &&Attribute| it.mode == Mode::Required && it.forces_replacement && !it.is_sensitive && !it.has_twin;
        let mut required = self.schema().attributes.iter().filter(fixes).map(|it| object.get(&it.name));
        display_name(object).or_else(|| required.find_map(Value::as_str).filter(|text| is_like_a_name(text)))
    }
}

pub(super) fn display_name(object: &Value) -> Option<&str> {
    ["name", "id"].into_iter().filter_map(|attribute| object.get(attribute).as_str()).find(|text| !text.is_empty())
}

fn is_like_a_name(text: &str) -> bool {
    (1..=255).contains(&text.len()) && !text.contains('\n')
}

/// The objects that have used each warning's summary. The CLIs fold warnings that share one into "4 more similar".
#[derive(Default)]
pub struct Summaries(Mutex<HashMap<String, HashMap<String, usize>>>);

impl Summaries {
    /// Gives each warning about `object` a summary that no other object's has. One that is planned again, as Pulumi
    /// does, gets the same.
    pub(super) fn keep_apart(&self, resource: &ResourceType, object: &Value, diagnostics: &mut Diagnostics) {
        for warning in diagnostics.0.iter_mut().filter(|it| it.severity != Severity::Error) {
            let name = resource.known_as(object).map(|name| format!("{name:?}"));
            if let Some(name) = name.filter(|name| !warning.summary.contains(name)) {
                warning.summary = format!("{}: {name}", warning.summary);
            }
            let mut used = self.0.locked();
            let users = used.entry(warning.summary.clone()).or_default();
            let next = users.len() + 1;
            if let number @ 2.. = *users.entry(fingerprint(&object.to_string())).or_insert(next) {
                warning.summary = format!("{} ({number})", warning.summary);
            }
        }
    }
}
