//! Database servers, on Trove.

mod configuration;
mod contents;
mod instance;

use super::shared::prelude::*;

pub(super) const CONFIGURATIONS: Kind =
    Kind::new(ServiceType::Database, "configurations", "configuration", "configurations");

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<instance::Instance>().resource::<configuration::Configuration>();
    registry.resource::<contents::Database>().resource::<contents::User>();
}

/// The database software.
#[derive(Model)]
#[tf(each = |it: Attribute| it.required().replace())]
struct Datastore {
    /// Its name, such as `mysql`.
    r#type: Field<String>,
    /// The name of its version.
    version: Field<String>,
}

const fn timeouts(minutes: u64) -> Timeouts {
    Timeouts { update: None, ..Timeouts::minutes(minutes) }
}
