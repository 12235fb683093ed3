//! The OpenStack provider, against the real services of the lab (docs/lab.md).

#![cfg(feature = "openstack")]

mod auth;
mod blockstorage;
mod cluster;
mod compute;
mod identity;
mod images;
mod lb;
mod likeness;
mod networking;
mod objectstorage;
mod succession;
pub mod support;
