//! The objects behind the table's routes, and the work that is under way on them.

use std::collections::BTreeMap;
use std::mem;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::TABLE;
use crate::faults::Effect;
use crate::message::{Outcome, Reply, Request, require};

/// Is given the message with which an injected fault makes the work fail.
type Work = Box<dyn FnOnce(&mut World, Option<String>) + Send>;

struct Record {
    serial: u64,
    object: Value,
    /// Whether someone made it, and should delete it again.
    is_made: bool,
}

struct Pending {
    /// Stalled work has no end until the simulator is healed.
    due: Option<Instant>,
    failure: Option<String>,
    work: Work,
}

/// An object's address is the path that reads it. Those under `/hidden` are for what no route shows.
pub struct World {
    records: BTreeMap<String, Record>,
    pending: Vec<Pending>,
    serial: u64,
    delay: Duration,
    /// The fault that strikes the current request.
    pub(crate) effect: Option<Effect>,
}

impl World {
    pub(crate) fn new(delay: Duration) -> Self {
        let mut world = Self { records: BTreeMap::new(), pending: Vec::new(), serial: 104_000, delay, effect: None };
        for (address, object) in &TABLE.seeds {
            world.keep(address, object.clone());
        }
        world
    }

    /// A number that no object has yet.
    pub fn next_number(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn get(&self, address: &str) -> Option<&Value> {
        self.records.get(address).map(|record| &record.object)
    }

    /// The object, or the API's 404.
    pub fn find(&mut self, address: &str) -> Outcome<&mut Value> {
        let missing = || Reply::no_object(&address.rsplit('/').next().unwrap_or_default().replace("%2F", "/"));
        self.records.get_mut(address).map(|record| &mut record.object).ok_or_else(missing)
    }

    /// The objects of a collection, oldest first.
    pub fn list(&self, collection: &str) -> Vec<&Value> {
        let start = format!("{collection}/");
        let below = self.records.range(start.clone()..).map_while(|(at, it)| Some((at.strip_prefix(&start)?, it)));
        let mut records: Vec<_> = below.filter(|(id, _)| !id.contains('/')).map(|(_, record)| record).collect();
        records.sort_by_key(|record| record.serial);
        records.into_iter().map(|record| &record.object).collect()
    }

    /// Stores an object that a user has made.
    pub fn add(&mut self, address: &str, object: Value) {
        let serial = self.next_number();
        self.records.insert(address.to_owned(), Record { serial, object, is_made: true });
    }

    /// Stores something that nobody has to delete, such as a task or a setting.
    pub fn keep(&mut self, address: &str, object: Value) {
        let serial = self.next_number();
        self.records.insert(address.to_owned(), Record { serial, object, is_made: false });
    }

    /// Sets some fields of an object, if it still exists.
    pub fn merge(&mut self, address: &str, fields: &Value) {
        if let Ok(object) = self.find(address) {
            merge(object, fields);
        }
    }

    /// Removes an object and all that is below it.
    pub fn remove(&mut self, address: &str) {
        self.records
            .retain(|at, _| at.strip_prefix(address).is_none_or(|rest| !rest.is_empty() && !rest.starts_with('/')));
    }

    /// Does `work` in the background.
    pub fn later(&mut self, work: impl FnOnce(&mut Self, Option<String>) + Send + 'static) {
        let due = (!matches!(self.effect, Some(Effect::Stall))).then(|| Instant::now() + self.delay);
        let failure =
            if let Some(Effect::FailTasks(messages)) = &self.effect { Some(messages.join("; ")) } else { None };
        self.pending.push(Pending { due, failure, work: Box::new(work) });
    }

    pub(crate) fn advance(&mut self) {
        self.finish(|pending| pending.due.is_some_and(|due| due <= Instant::now()));
    }

    pub(crate) fn finish_all(&mut self) {
        while !self.pending.is_empty() {
            self.finish(|_| true);
        }
    }

    fn finish(&mut self, is_due: fn(&Pending) -> bool) {
        let due: Vec<_>;
        (due, self.pending) = mem::take(&mut self.pending).into_iter().partition(is_due);
        for Pending { work, failure, .. } in due {
            work(self, failure);
        }
    }

    pub(crate) fn leftovers(&self) -> impl Iterator<Item = String> {
        self.records.iter().filter(|(_, record)| record.is_made).map(|(address, _)| address.clone())
    }
}

/// A request that has found its route.
pub struct Ask {
    pub method: String,
    /// The path, as an address.
    pub address: String,
    /// What each `*` of the pattern stands for.
    pub wild: Vec<String>,
    pub query: Vec<(String, String)>,
    pub body: Value,
}

impl Ask {
    pub(super) fn new(request: &Request, segments: &[&str], wild: Vec<String>) -> Self {
        let (method, query) = (request.method.clone(), request.query.clone());
        Self { method, address: address(segments), wild, query, body: request.json() }
    }

    /// The address without its last so many segments.
    pub fn above(&self, segments: usize) -> &str {
        self.address.rsplitn(segments + 1, '/').last().unwrap_or_default()
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.query.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// Refuses a body that has other fields than these, or lacks one that ends in `!`: `"name! size"`.
    pub fn check_body(&self, fields: &str) -> Outcome {
        require(self.body.is_object() || self.body.is_null(), "the body must be an object")?;
        let is_known = |name: &str| fields.split_whitespace().any(|field| field.trim_end_matches('!') == name);
        for name in self.body.as_object().into_iter().flat_map(|body| body.keys()) {
            require(
                is_known(name),
                format!("Received not described parameters: ({name}) while calling {}", self.address),
            )?;
        }
        for name in fields.split_whitespace().filter_map(|field| field.strip_suffix('!')) {
            require(!self.body[name].is_null(), format!("[{name}] Property is mandatory"))?;
        }
        Ok(())
    }

    /// Fills in the texts of a template. `$1` is what the first `*` stands for, and `#1` the same as a number.
    /// `$now` is the time, `$uuid` a new id and `$secret` a new password.
    pub fn fill(&self, template: &Value) -> Value {
        map_texts(template, &|text| {
            let wild = |position: &str| self.wild.get(position.parse::<usize>().ok()?.checked_sub(1)?);
            if let Some(number) = text.strip_prefix('#').and_then(wild).and_then(|it| it.parse::<u64>().ok()) {
                return number.into();
            }
            let text = text.replace("$now", &now()).replace("$uuid", &uuid());
            let text = text.replace("$secret", &format!("pw{}", uuid().replace('-', "")));
            (1..).zip(&self.wild).fold(text, |text, (position, it)| text.replace(&format!("${position}"), it)).into()
        })
    }
}

pub(super) fn map_texts(value: &Value, change: &dyn Fn(&str) -> Value) -> Value {
    match value {
        Value::String(text) if text.contains(['$', '#']) => change(text),
        Value::Array(items) => items.iter().map(|item| map_texts(item, change)).collect(),
        Value::Object(fields) => fields.iter().map(|(name, it)| (name.clone(), map_texts(it, change))).collect(),
        plain => plain.clone(),
    }
}

pub(super) fn merge(object: &mut Value, fields: &Value) {
    for (name, value) in fields.as_object().into_iter().flatten() {
        object[name] = value.clone();
    }
}

pub(super) fn address(segments: &[&str]) -> String {
    segments.iter().map(|segment| format!("/{}", escape(segment))).collect()
}

/// An id as one segment of an address. That of an IP block has a slash.
pub fn escape(id: &str) -> String {
    id.replace('/', "%2F")
}

pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

pub fn uuid() -> String {
    uuid::Uuid::new_v4().to_string()
}
