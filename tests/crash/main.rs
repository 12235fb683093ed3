//! What the next run knows of a run that was killed, through the real CLIs. Most tests use the lab's Neutron.
#![cfg(all(unix, feature = "openstack"))]

mod backend;
mod folders;
mod kills;
mod stack;
#[cfg(all(feature = "etcd", feature = "ovh", feature = "rancher2"))]
mod systems;

// Public, because these tests use only a part of each.
#[path = "../etcd/server.rs"]
pub mod etcd_server;
#[path = "../openstack/support/mod.rs"]
pub mod openstack_lab;
