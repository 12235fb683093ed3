//! Zones and records, on Designate.

mod dialect;
mod quota;
mod record_set;
mod records;
mod transfer;
mod zone;
mod zone_share;

pub(super) use self::dialect::ZONES;
use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<zone::Zone>().data_source::<zone::ZoneLookup>();
    registry.resource::<zone_share::ZoneShare>().data_source::<zone_share::ZoneShareLookup>();
    registry.resource::<record_set::RecordSet>().resource::<quota::Quota>();
    registry.resource::<transfer::Request>().resource::<transfer::Acceptance>();
}

/// What most of Designate's objects have in common.
#[derive(Model)]
struct Common {
    #[tf(flatten)]
    base: Base,
    /// The project that owns the object. Only an administrator can work in another project.
    #[tf(optional, computed, replace, unsent)]
    project_id: Field<String>,
    /// What the object is for.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// Ends each operation once Designate has accepted it, without waiting for the name servers.
    #[tf(default = false, unsent, unreadable, recorded)]
    disable_status_check: Field<bool>,
    #[tf(flatten)]
    specs: ValueSpecs,
}

/// For data sources.
#[derive(Model)]
struct Reach {
    /// `"true"` searches all projects, which needs an administrator.
    #[tf(optional, local)]
    all_projects: Field<String>,
}
