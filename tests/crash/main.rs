//! What the next run knows of a run that was killed, through the real CLIs against the lab's Neutron.
#![cfg(all(unix, feature = "openstack"))]

mod backend;
mod folders;
mod kills;
mod stack;

// Public, because these tests use only a part of it.
#[path = "../openstack/support/mod.rs"]
pub mod openstack_lab;
