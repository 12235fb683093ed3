//! The OpenStack provider, against the real services of the lab (docs/lab.md).

#![cfg(feature = "openstack")]

mod auth;
mod blockstorage;
mod cluster;
mod compute;
mod databases;
mod dns;
mod firewall;
mod foresight;
mod gate;
mod identity;
mod images;
mod lb;
mod likeness;
mod losses;
mod networking;
mod objectstorage;
mod orchestration;
mod secrets;
mod shared_reads;
mod shares;
mod side_by_side;
mod succession;
pub mod support;
