//! Seeded damage to the texts that tetra reads, and faults that the campaign brought to light.
#![cfg(all(unix, feature = "etcd", feature = "openstack", feature = "ovh", feature = "rancher2"))]

mod regressions;
mod texts;

const TETRA: &str = env!("CARGO_BIN_EXE_tetra");
