//! Carries a managed object between its whole value and what the CLI is shown of it.
//!
//! Two things that the CLI cannot hold go into private state: outputs that are not served, which plans may depend on,
//! and which secrets were write-only, so that taking a twin out of the configuration does not bring one into state.

use std::collections::BTreeSet;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::reply::{encode, identity};
use super::view::View;
use super::{codec, wire};
use crate::framework::{Private, ResourceType, Stored};
use crate::model::{Attribute, Object, Value};
use crate::planning::refresh::with_defaults;
use crate::planning::write_only::EARLIER_SECRET;

const OUTPUTS: &str = "unserved";
const WRITE_ONLY: &str = "write_only";

pub struct Shown<'a> {
    view: &'a View,
    resource: &'a ResourceType,
    served: Arc<Object>,
}

impl<'a> Shown<'a> {
    pub fn new(view: &'a View, resource: &'a ResourceType) -> Self {
        Self { view, resource, served: view.of_resource(resource) }
    }

    pub fn value(&self, whole: Value) -> Option<wire::DynamicValue> {
        encode(self.served.shape(whole))
    }

    pub fn identity(&self, whole: &Value) -> Option<wire::Identity> {
        identity(self.resource, whole).filter(|_| self.view.stores_identity())
    }

    /// A stored or planned value, with what was left out of it.
    pub fn whole(&self, mut value: Value, private: &Private) -> Value {
        let whole = self.resource.schema();
        if !whole.any(&|it| it.departures.is_addition) {
            return value;
        }
        let packed = private.get(OUTPUTS).as_str().and_then(|text| BASE64_STANDARD.decode(text).ok());
        let outputs = whole.shape(packed.and_then(|bytes| codec::from_msgpack(&bytes).ok()).unwrap_or_default());
        for attribute in &whole.attributes {
            let (name, kept) = (&attribute.name, outputs.get(&attribute.name));
            let is_current = match self.served.find(name) {
                // Upstream may have refreshed the object since, and passed our entry on.
                Some(served) => !kept.is_null() && served.shape(kept.clone()) == served.shape(value.get(name).clone()),
                None => !kept.is_null(),
            };
            if is_current {
                value.set(name, kept.clone());
            }
        }
        // Or every plan would set an unserved argument to its default.
        let has_default = whole.any(&|it| it.departures.is_addition && it.default.is_some());
        if has_default { with_defaults(whole, value) } else { value }
    }

    pub fn before_read(&self, value: Value, private: Private) -> Stored {
        let mut stored = Stored { value: self.whole(value, &private), private };
        // Upstream may have stored a plain secret since, and passed our entry on.
        self.note_write_only(&mut stored, |_, secret| secret.is_empty() || is_stand_in(secret));
        stored
    }

    /// A secret whose twin has left the configuration gets a stand-in, so that the plan removes or replaces it.
    pub fn after_read(&self, mut stored: Stored) -> Stored {
        self.note_write_only(&mut stored, |attribute, secret| {
            let is_served = self.served.any(&|it| it.name == attribute.twin_name());
            *secret = if is_served || attribute.is_computed() { Value::Null } else { EARLIER_SECRET.into() };
            true
        });
        self.annotated(stored)
    }

    pub fn after_apply(&self, mut stored: Stored) -> Stored {
        self.note_write_only(&mut stored, |_, secret| is_stand_in(secret));
        self.annotated(stored)
    }

    fn annotated(&self, mut stored: Stored) -> Stored {
        self.resource.note_timeouts(&mut stored);
        self.note_outputs(&mut stored);
        stored
    }

    fn note_outputs(&self, stored: &mut Stored) {
        let mut outputs = Value::empty_object();
        for attribute in self.resource.schema().attributes.iter().filter(|it| !it.is_argument() && !it.is_sensitive) {
            let value = stored.value.get(&attribute.name);
            let shown = || self.served.find(&attribute.name).map(|served| served.shape(value.clone()));
            let has_addition = attribute.ty.object().is_some_and(|nested| nested.any(&|it| it.departures.is_addition));
            if (has_addition || attribute.departures.is_addition)
                && attribute.shape(shown().unwrap_or_default()) != *value
            {
                outputs.set(&attribute.name, value.clone());
            }
        }
        let entry = (!outputs.is_empty()).then(|| BASE64_STANDARD.encode(codec::to_msgpack(outputs)).into());
        stored.private.put(OUTPUTS, entry);
    }

    /// Lists the secrets that have a version, and those listed before that `keep`, which may edit them, is true for.
    fn note_write_only(&self, stored: &mut Stored, keep: impl Fn(&Attribute, &mut Value) -> bool) {
        if self.view.is_full() {
            return;
        }
        let (earlier, mut names) = (stored.private.get(WRITE_ONLY).clone(), BTreeSet::new());
        let was_listed = |name: &str| earlier.as_array().is_some_and(|all| all.iter().any(|it| it == name));
        self.resource.schema().walk(&mut stored.value, &mut |object, value| {
            for attribute in object.attributes.iter().filter(|it| it.has_twin) {
                let name = &attribute.name;
                if !value.get(&attribute.twin_version_name()).is_null()
                    || was_listed(name) && value.get_mut(name).is_some_and(|secret| keep(attribute, secret))
                {
                    names.insert(name.clone());
                }
            }
        });
        stored.private.put(WRITE_ONLY, (!names.is_empty()).then(|| json!(names)));
    }
}

fn is_stand_in(secret: &Value) -> bool {
    secret.as_str() == Some(EARLIER_SECRET)
}
