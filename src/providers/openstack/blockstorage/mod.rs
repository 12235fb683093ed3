//! Volumes and their types, on Cinder.

mod attach;
mod links;
mod lookups;
mod qos;
mod quotaset;
mod volume;
mod volume_type;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .listable::<volume::Volume>()
        .resource::<attach::VolumeAttach>()
        .resource::<volume_type::VolumeType>()
        .resource::<links::TypeAccess>()
        .resource::<qos::Qos>()
        .resource::<links::QosAssociation>()
        .resource::<quotaset::QuotaSet>()
        .data_source::<lookups::VolumeLookup>()
        .data_source::<lookups::SnapshotLookup>()
        .data_source::<lookups::ZonesLookup>()
        .data_source::<quotaset::QuotaSetLookup>();
}

/// The keys that an update takes out of a map.
fn removed_keys<'a>(prior: &'a Field<Map>, planned: &Field<Map>) -> Vec<&'a str> {
    let is_removed = |key: &&String| !planned.get().is_some_and(|planned| planned.contains_key(*key));
    prior.get().into_iter().flat_map(Map::keys).filter(is_removed).map(String::as_str).collect()
}
