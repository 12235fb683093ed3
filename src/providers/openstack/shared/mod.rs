//! What the types of all services share: `id` and `region`, and the dialect of an ordinary collection.

pub mod address;
pub mod dialect;
pub mod fallback;
pub mod holders;
pub mod link;
pub mod metadata;
pub mod quota;
pub mod roster;
pub mod time;
pub mod whereabouts;
mod zones;

pub use self::zones::Zones;
use crate::clients::openstack::config::Environment;
use crate::clients::openstack::{Collection, Kind, Service, ServiceType, Session};
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};

/// All that a type's file usually needs.
pub mod prelude {
    pub use super::{Base, Cx, Owner, Regional, ValueSpecs, exactly_one};
    pub use super::{Zones, address, may_store, same_trimmed, time, variable};
    pub use crate::clients::openstack::{Collection, Kind, Microversion, NO_FILTER, Service, ServiceType, Session};
    pub use crate::engine::prelude::*;
}

pub type Cx = Context<Session>;

/// The attributes of every type: `#[tf(flatten)] base: Base`.
#[derive(Clone, Debug, PartialEq, Model)]
pub struct Base {
    /// The id that OpenStack gave the object or, where it gives none, one made of what names it.
    #[tf(computed)]
    pub id: Field<String>,
    /// The region that the object is in. Defaults to the provider's.
    #[tf(optional, computed, replace, local)]
    pub region: Field<String>,
}

impl Base {
    /// The two halves of an id that has the given `form`, such as `VOLUME_ID/ATTACHMENT_ID`.
    pub fn split_id(&self, form: &str) -> Result<(String, String)> {
        let halves = self.id.text().split_once('/').filter(|(first, second)| !first.is_empty() && !second.is_empty());
        let malformed = || Error::new(format!("The id {:?} does not have the form {form}.", self.id.text()));
        halves.map(|(first, second)| (first.to_owned(), second.to_owned())).ok_or_else(malformed)
    }
}

/// For types that call their owner `project_id`: `#[tf(flatten)] owner: Owner`.
#[derive(Model)]
pub struct Owner {
    /// The project that owns the object. Only an administrator can create one in another project.
    #[tf(optional, computed, replace)]
    pub project_id: Field<String>,
}

/// For types that take raw fields: `#[tf(flatten)] specs: ValueSpecs`.
#[derive(Clone, Debug, PartialEq, Model)]
pub struct ValueSpecs {
    /// Further fields for the request that creates the object. `"true"` and `"false"` are sent as booleans.
    #[tf(optional, replace, unsent, unreadable)]
    value_specs: Field<Map>,
}

impl ValueSpecs {
    /// They win over the fields that `body` has.
    pub fn added_to(&self, mut body: Json) -> Json {
        let typed = |(name, text): (String, String)| (name, text.parse().map_or(Json::String(text), Json::Bool));
        if let Some(fields) = body.as_object_mut() {
            fields.extend(self.value_specs.or_default().into_iter().map(typed));
        }
        body
    }
}

/// Reaching the services of a model's `region`. State pins the region, so that an object stays where
/// it is when the provider's region changes.
pub trait Regional: Model {
    /// For create and read: as [`Self::service`], after filling in a `region` that was left out.
    fn locate(&mut self, cx: &Cx, service: ServiceType) -> impl Future<Output = Result<Service>> + Send {
        self.pin_region(cx);
        self.service(cx, service)
    }

    fn service(&self, cx: &Cx, service: ServiceType) -> impl Future<Output = Result<Service>> + Send {
        async move { Ok(cx.client.service(service, Some(&self.text_of("region"))).await?) }
    }

    fn collection_of(&self, cx: &Cx, kind: Kind) -> impl Future<Output = Result<Collection>> + Send {
        async move { Ok(self.service(cx, kind.service).await?.collection(kind)) }
    }

    /// Another collection than the model's own, for a passing read or edit.
    fn remote_of(&self, cx: &Cx, dialect: &dyn Dialect) -> impl Future<Output = Result<Box<dyn Remote>>> + Send {
        async move {
            dialect
                .open(Errand { purpose: Purpose::Read, object: &self.to_value(), prior: &Value::Null, call: cx })
                .await
        }
    }

    fn pin_region(&mut self, cx: &Cx) {
        if self.text_of("region").is_empty() {
            self.set_text("region", cx.client.region().unwrap_or_default());
        }
    }

    /// An attribute by name, for code that serves many types; `""` if it has no value.
    fn text_of(&self, attribute: &str) -> String {
        self.to_value().get(attribute).as_str().unwrap_or_default().to_owned()
    }

    fn set_text(&mut self, attribute: &str, text: &str) {
        let mut value = self.to_value();
        value.set(attribute, text);
        *self = Self::from_value(&value);
    }
}

impl<M: Model> Regional for M {}

/// The only object in `found`, or an error that shows the `query` and the rivals.
pub fn exactly_one(kind: Kind, found: Vec<Json>, query: &Query) -> Result<Json> {
    Found::new(kind.noun(), query.clone(), found).only()
}

/// For what a server stores without the spaces around it, such as names.
pub fn same_trimmed(a: &str, b: &str) -> bool {
    a.trim() == b.trim()
}

/// Whether a refresh may put the server's copy of a secret in place of the `stored` one. Where state has none, the
/// configuration may give it write-only.
pub fn may_store(stored: &Field<String>, call: &Call) -> bool {
    !stored.is_null() || call.is_importing() && !call.may_be_write_only()
}

/// An environment variable, read by the same rules as the provider's settings.
pub fn variable(name: &str) -> Option<String> {
    Environment::of_process().variable(name).map(str::to_owned)
}
