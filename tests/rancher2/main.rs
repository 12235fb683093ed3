//! The rancher2 provider, through the real CLIs, against the simulator.
#![cfg(feature = "rancher2")]

mod additions;
mod convert;
mod every_field;
mod faults;
mod fields;
mod peers;
mod resources;
mod settings;
mod support;
mod switching;
mod validation;
