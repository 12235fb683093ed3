//! The `timeouts` block.

use std::time::Duration;

use super::{ResourceType, Stored, Upstream};
use crate::model::{Attribute, Object, Type, Value, check};

pub(super) const BLOCK: &str = "timeouts";
const DEFAULT: &str = "default";

/// Which operations have a configurable limit, and its default in minutes.
#[derive(Clone, Copy)]
pub struct Timeouts {
    pub create: Option<u64>,
    pub read: Option<u64>,
    pub update: Option<u64>,
    pub delete: Option<u64>,
    /// The block also has `default`, for the operations that it does not name.
    pub takes_default: bool,
}

impl Timeouts {
    /// No `timeouts` block: for resources that never wait.
    pub const NONE: Self = Self { create: None, read: None, update: None, delete: None, takes_default: false };

    /// The same default for create, update and delete.
    pub const fn minutes(minutes: u64) -> Self {
        Self { create: Some(minutes), update: Some(minutes), delete: Some(minutes), ..Self::NONE }
    }

    fn defaults(self) -> impl Iterator<Item = (&'static str, u64)> {
        let all = [("create", self.create), ("read", self.read), ("update", self.update), ("delete", self.delete)];
        all.into_iter().filter_map(|(operation, minutes)| Some((operation, minutes?)))
    }

    pub(super) fn declare(self, resource: Object) -> Object {
        let mut limits = self.defaults().fold(Object::new(""), |limits, (operation, minutes)| {
            let description =
                format!("How long to wait for the {operation}, such as `90s` or `1h`. Defaults to `{minutes}m`.");
            limits.attribute(Attribute::new(operation, &description, Type::String).optional().check(check::duration()))
        });
        if limits.attributes.is_empty() {
            return resource;
        }
        if self.takes_default {
            let description = "How long to wait for an operation that this block does not name.";
            limits = limits
                .attribute(Attribute::new(DEFAULT, description, Type::String).optional().check(check::duration()));
        }
        let mut block =
            Attribute::new(BLOCK, "Limits on how long each operation waits.", Type::Object(limits)).optional();
        block.is_block = true;
        resource.attribute(block)
    }

    pub(super) fn limit(self, operation: &str, object: &Value) -> Option<Duration> {
        let configured = |name| object.get(BLOCK).get(name).as_str().and_then(|text| check::parse_duration(text).ok());
        let default =
            self.defaults().find(|(name, _)| *name == operation).map(|(_, minutes)| Duration::from_mins(minutes));
        configured(operation).or(configured(DEFAULT)).or(default)
    }
}

impl ResourceType {
    /// Writes the limits that upstream has where it looks for them, should it take the object over.
    pub fn note_timeouts(&self, stored: &mut Stored) {
        let block = self.schema().find(BLOCK).filter(|it| self.upstream == Upstream::Sdk && !it.departures.is_addition);
        let operations = block.and_then(|it| it.ty.object()).into_iter().flat_map(|limits| &limits.attributes);
        let operations = operations.filter(|it| self.timeouts.limit(&it.name, &stored.value).is_some());
        let entry = |it: &Attribute| {
            let nanoseconds = self.timeouts.limit(&it.name, &stored.value).unwrap_or_default().as_nanos();
            (it.name.clone(), i64::try_from(nanoseconds).unwrap_or(i64::MAX).into())
        };
        if !stored.value.is_null() {
            stored.private.put_sdk_timeouts(operations.filter(|it| !it.departures.is_addition).map(entry).collect());
        }
    }
}
