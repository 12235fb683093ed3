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

use std::sync::{Mutex, MutexGuard, PoisonError};

trait Locked<T> {
    /// A panic fails only its own call, so what it left behind a lock stays in use.
    fn locked(&self) -> MutexGuard<'_, T>;
}

impl<T> Locked<T> for Mutex<T> {
    fn locked(&self) -> MutexGuard<'_, T> {
        self.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(4);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
