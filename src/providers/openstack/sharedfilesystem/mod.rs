//! Shared file systems, on Manila.

mod access;
mod lookups;
mod network;
mod security_service;
mod share;

use super::shared::prelude::*;

/// The first with access rules at addresses of their own, and before share networks got subnets.
const VERSION: Microversion = Microversion(2, 45);
const SNAPSHOTS: Kind = kind("snapshots", "snapshot", "snapshots").detailed();
const MARKED: Proof = Proof::Mark("description");

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<share::Share>().data_source::<lookups::ShareLookup>();
    registry.resource::<access::Access>().resource::<security_service::SecurityService>();
    registry.resource::<network::ShareNetwork>().data_source::<network::ShareNetworkLookup>();
    registry.data_source::<lookups::SnapshotLookup>().data_source::<lookups::ZonesLookup>();
}

const fn kind(path: &'static str, singular: &'static str, plural: &'static str) -> Kind {
    Kind::new(ServiceType::SharedFileSystem, path, singular, plural).up_to(VERSION)
}

/// What most of Manila's objects have in common.
#[derive(Model)]
struct Common {
    #[tf(flatten)]
    base: Base,
    /// A name for people. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// What the object is for.
    #[tf(optional)]
    description: Field<String>,
    /// The project that owns the object.
    project_id: Field<String>,
}
