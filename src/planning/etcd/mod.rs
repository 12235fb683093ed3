//! etcd's rules that need no server: key ranges, prefix differences, transaction shapes and file names.

pub mod diff;
pub mod packing;
pub mod paths;
pub mod ranges;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases: 128, rng_seed: RngSeed::Fixed(2379), failure_persistence: None, ..Config::default() }
}
