//! The conformance suite: from a provider's catalog and one fixture for each type, a test of every promise.
//!
//! It treats the provider's binary as a black box, and shares no code with it. docs/testing.md describes the checks.

mod adoption;
mod campaign;
mod checks;
mod family;
mod fixture;
mod gateway;
mod lookup;
mod peer;
mod plugin;
mod subject;
mod system;
mod value;

use std::collections::BTreeSet;
use std::process::ExitCode;

pub use gateway::plain_id;
use libtest_mimic::{Arguments, Trial};
pub use system::{Declared, NewId, Site, System};

/// Runs the tests that the command line picks, as `cargo test` would.
pub fn main(systems: Vec<System>) -> ExitCode {
    let mut trials = Vec::new();
    let systems = &*systems.leak();
    for system in systems {
        for kind in system.types.keys() {
            trials.push(trial(kind.clone(), move || checks::run(system, kind)));
            trials.push(trial(format!("peer_{kind}"), move || peer::run(system, kind)).with_ignored_flag(true));
        }
        for kind in system.data_sources.iter().filter(|kind| system.has_data_fixture(kind)) {
            trials.push(trial(format!("data_{kind}"), move || lookup::run(system, kind)));
            let with_peer = move || lookup::run_with_peer(system, kind);
            trials.push(trial(format!("peer_data_{kind}"), with_peer).with_ignored_flag(true));
        }
        for family in system.types.keys().map(|kind| family::of(kind)).collect::<BTreeSet<_>>() {
            trials.push(trial(format!("cli_{family}"), move || family::run(system, &family)));
        }
    }
    trials.extend([
        trial("campaign_sample".into(), || campaign::sample(systems)),
        trial("campaign_of_tetra".into(), || campaign::of_tetra(systems)).with_ignored_flag(true),
        trial("campaign_of_upstream".into(), || campaign::of_upstream(systems)).with_ignored_flag(true),
    ]);
    // Each of the lab's services uses one core, so tests of the same service would only queue behind each other.
    fastrand::Rng::with_seed(0).shuffle(&mut trials);
    let mut arguments = Arguments::from_args();
    arguments.test_threads = arguments.test_threads.or_else(|| std::env::var("RUST_TEST_THREADS").ok()?.parse().ok());
    if let Some(names) = arguments.filter.take_if(|filter| filter.contains(',')) {
        trials.retain(|trial| names.split(',').any(|name| name == trial.name()));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn trial(name: String, run: impl FnOnce() -> anyhow::Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || run().map_err(|error| format!("{error:#}").into()))
}
