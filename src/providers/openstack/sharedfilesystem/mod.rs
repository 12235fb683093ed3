//! Shared file systems, on Manila.

mod access;
mod lookups;
mod network;
mod security_service;
mod share;

pub(super) use self::network::NETWORKS;
use super::shared::prelude::*;

/// The first with access rules at addresses of their own, and before share networks got subnets.
const VERSION: Microversion = Microversion(2, 45);
pub(super) const SNAPSHOTS: Kind = kind("snapshots", "snapshot", "snapshots").detailed().vague_when_gone();
/// Without the filter, an administrator's list lacks the private ones.
pub(super) const TYPES: Kind =
    kind("types", "share_type", "share_types").listed_with("is_public", "all").vague_when_gone();
pub(super) const ZONES: Kind = kind("availability-zones", "availability_zone", "availability_zones");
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
