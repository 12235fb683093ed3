//! The `openstack` provider. [`shared`] has what the types of all services have in common.

mod blockstorage;
mod compute;
mod doctor;
mod identity;
mod images;
mod lb;
mod networking;
mod objectstorage;
mod provider;
pub mod shared;

pub use provider::OpenStack;
