//! The `openstack` provider. [`shared`] has what the types of all services have in common.

mod adoption;
mod bgpvpn;
mod blockstorage;
mod compute;
mod containerinfra;
mod database;
mod dns;
mod doctor;
mod firewall;
mod foresight;
mod identity;
mod images;
mod keymanager;
mod lb;
mod networking;
mod objectstorage;
mod orchestration;
mod provider;
pub mod shared;
mod sharedfilesystem;
mod vpn;

pub use provider::OpenStack;
