//! Shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// Property tests that try the same cases on every run, and write no files.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1997), failure_persistence: None, ..Config::default() }
}

/// Seeded random numbers, for building a whole scene or route from one proptest seed.
pub(crate) struct Dice(proptest::test_runner::TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let seed = [seed.to_le_bytes(); 4];
        Self(proptest::test_runner::TestRng::from_seed(
            proptest::test_runner::RngAlgorithm::ChaCha,
            seed.as_flattened(),
        ))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.between(0.0, bound as f64) as usize
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        use proptest::prelude::Rng;
        low + (high - low) * f64::from(self.0.next_u32()) / 2f64.powi(32)
    }
}

/// A `#t_p` rectangle at the rails' level, as a line of a route.
pub(crate) fn level(
    km: i64,
    x: std::ops::Range<i64>,
    z: std::ops::Range<i64>,
    texture: i64,
) -> String {
    let (left, right, near, far) = (x.start, x.end, z.start, z.end);
    let corners =
        format!("{left} 400 {near} {left} 400 {far} {right} 400 {far} {right} 400 {near}");
    format!("#t_p {km} 4 {corners} 0 0 0 0 0 0 0 0 0 1 1 1 25 {texture} 6\n")
}

/// Holds that a generated file of the project is up to date, or with `UPDATE_EXPECTED` writes it.
#[track_caller]
pub(crate) fn is_current(path: &str, content: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        std::fs::write(&path, content).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(stored == content, "{} is stale: run `UPDATE_EXPECTED=1 cargo test`", path.display());
}

pub(crate) fn english(what: impl crate::base::ToArg) -> String {
    crate::base::Voice::default().say(&what)
}
