//! Public Cloud's compute in API v1: regions, instances, volumes, and the copies that are kept of them.

mod backup;
mod catalogue;
mod instance;
mod instance_blocks;
mod region;
mod ssh_key;
mod volume;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<region::ProjectRegion>();
    registry.data_source::<region::RegionLookup>().data_source::<region::RegionList>();
    registry.resource::<ssh_key::SshKey>().data_source::<ssh_key::KeyLookup>().data_source::<ssh_key::KeyList>();
    registry.data_source::<catalogue::FlavorLookup>().data_source::<catalogue::FlavorList>();
    registry.data_source::<catalogue::ImageLookup>().data_source::<catalogue::ImageList>();
    registry.resource::<instance::Instance>();
    registry.data_source::<instance::InstanceLookup>().data_source::<instance::InstanceList>();
    registry.resource::<volume::Volume>().data_source::<volume::VolumeLookup>().data_source::<volume::VolumeList>();
    registry.resource::<backup::Snapshot>().resource::<backup::VolumeBackup>().resource::<backup::Workflow>();
}
