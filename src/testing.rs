//! Shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// Property tests that try the same cases on every run, and write no files.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1997), failure_persistence: None, ..Config::default() }
}
