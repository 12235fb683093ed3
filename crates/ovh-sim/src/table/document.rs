//! A value that exists for as long as its parent does: a setting, or a catalogue.

use serde_json::Value;

use super::Pattern;
use super::world::{Ask, World, merge};
use crate::message::{Outcome, Reply};

pub struct Document {
    pub(super) pattern: Pattern,
    initial: Value,
    /// The method that changes it, and the fields that it takes.
    change: Option<(&'static str, &'static str)>,
}

impl Document {
    pub(super) fn new(pattern: &str, initial: Value) -> Self {
        Self { pattern: Pattern::new(pattern), initial, change: None }
    }

    /// `fields` are written as for [`Ask::check_body`].
    pub fn changes(&mut self, method: &'static str, fields: &'static str) {
        self.change = Some((method, fields));
    }

    pub(super) fn serve(&self, world: &mut World, ask: &Ask) -> Outcome<Value> {
        if world.get(&ask.address).is_none() {
            world.keep(&ask.address, ask.fill(&self.initial));
        }
        let document = world.find(&ask.address)?;
        match self.change {
            _ if ask.method == "GET" => Ok(document.clone()),
            Some((method, fields)) if method == ask.method => {
                ask.check_body(fields)?;
                merge(document, &ask.body);
                Ok(Value::Null)
            }
            _ => Err(Reply::no_route()),
        }
    }
}
