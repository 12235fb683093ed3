//! The rancher2 provider, through the real CLIs, against the simulator.
#![cfg(feature = "rancher2")]

mod access;
mod additions;
mod adoption;
mod bootstrap;
mod cluster;
mod cluster_hosted;
mod cluster_v2;
mod convert;
mod every_field;
mod faults;
mod fields;
mod kubernetes;
mod peers;
mod projects;
mod resources;
mod roles;
mod settings;
mod support;
mod switching;
mod validation;
