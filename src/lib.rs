//! tetra stands in for four Terraform providers. See `docs/architecture.md` for the layers.

// Lets derived code name this crate the same way inside and outside it.
extern crate self as tetra;

pub mod cli;
pub mod clients;
pub mod configuration;
pub mod engine;
pub mod framework;
pub mod model;
pub mod planning;
pub mod protocol;
pub mod providers;
pub mod transport;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(4);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
