//! Seeded faults in front of all four systems, and seeded damage to what tetra decodes. docs/reliability.md describes the method.
#![cfg(all(unix, feature = "etcd", feature = "openstack", feature = "ovh", feature = "rancher2"))]

mod audit;
mod campaign;
mod damage;
mod regressions;
mod replies;
mod run;
mod stacks;
mod texts;

const TETRA: &str = env!("CARGO_BIN_EXE_tetra");
