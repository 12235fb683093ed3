//! The `openstack` provider.

mod blockstorage;
mod compute;
mod identity;
mod images;
mod lb;
mod networking;
mod objectstorage;
