//! The Pulumi plugins, through a real Pulumi CLI and the programs in examples/pulumi.
#![cfg(all(unix, feature = "etcd", feature = "openstack", feature = "ovh", feature = "rancher2"))]

mod crash;
mod etcd;
mod gate;
mod install;
mod languages;
mod openstack;
mod ovh;
mod project;
mod rancher2;
mod schemas;
mod stack;
mod takeover;

// Public, because these tests use only a part of each.
#[path = "../etcd/server.rs"]
pub mod etcd_server;
#[path = "../openstack/support/mod.rs"]
pub mod openstack_lab;
