//! Turns declarations into providers, and keeps the promises that hold for every resource.
//! `docs/adding-a-resource.md` shows how to use it.

mod about;
pub mod adoption;
mod catalog;
mod context;
pub mod crash;
pub mod doctor;
mod erased;
mod error;
pub mod foresight;
pub mod gate;
mod holding;
mod lifecycle;
mod lookups;
mod naming;
mod private;
mod session;
mod succession;
mod timeouts;
mod traits;

pub use about::{About, Holds, Loses, Upstream};
pub use catalog::{Catalog, FunctionType, LookupType, ProviderDefinition, Registry, ResourceType};
pub use context::{Call, Context, Plan};
pub use error::{At, Error, Result, import_block};
pub use holding::{Obstacle, REORDERING};
pub use lifecycle::{Acceptance, Planned, Stored};
pub use private::Private;
pub use session::Session;
pub use succession::Part;
pub use timeouts::Timeouts;
pub use traits::{DataSource, Ephemeral, Function, Listable, Presence, Provider, Resource};

/// All that a resource's file usually needs.
pub mod prelude {
    pub use super::{
        About, At, Context, DataSource, Ephemeral, Error, Function, Holds, Listable, Loses, Plan, Presence, Provider,
        Registry, Resource, Result, Timeouts, Upstream,
    };
    pub use crate::model::{Attribute, Conversion, Diagnostics, Field, Json, Map, Model, Value, check};
    pub use crate::transport::create::{Search, Twins, create_once};
    pub use crate::transport::wait::{self, Progress};
    pub use crate::transport::{self, ErrorKind, OrAbsent, operation};
}

#[cfg(test)]
mod tests;
