//! The CPU time that `--competition` allows.

use std::time::{Duration, Instant};

use super::process_tree::ProcessTree;

const AT_THE_START_S: f64 = 5.0;
const EACH_MINUTE_S: f64 = 2.5;
const WARNING_SHARE: f64 = 0.9;
/// Listing the system's processes takes far longer than a tick.
const BETWEEN_READINGS: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq)]
pub(super) enum CpuTime {
    Enough,
    Low { left_s: f64 },
    Spent { allowed_s: f64 },
}

impl CpuTime {
    fn judge(used_s: f64, driven_s: f64) -> Self {
        let allowed_s = AT_THE_START_S + EACH_MINUTE_S * (driven_s / 60.0).floor();
        match used_s / allowed_s {
            ..WARNING_SHARE => Self::Enough,
            ..=1.0 => Self::Low { left_s: allowed_s - used_s },
            _ => Self::Spent { allowed_s },
        }
    }
}

pub(super) struct CpuMeter {
    tree: ProcessTree,
    read_at: Instant,
    has_warned: bool,
}

impl CpuMeter {
    pub fn new(tree: ProcessTree) -> Self {
        Self { tree, read_at: Instant::now(), has_warned: false }
    }

    /// Returns [`CpuTime::Low`] at most once.
    pub fn read(&mut self, driven_s: f64) -> CpuTime {
        if self.read_at.elapsed() < BETWEEN_READINGS {
            return CpuTime::Enough;
        }
        let reading = CpuTime::judge(self.tree.cpu_time_s(), driven_s);
        self.read_at = Instant::now();
        match reading {
            CpuTime::Low { .. } if std::mem::replace(&mut self.has_warned, true) => CpuTime::Enough,
            reading => reading,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_whole_minute_driven_adds_to_the_allowance() {
        assert_eq!(CpuTime::judge(4.4, 0.0), CpuTime::Enough);
        assert_eq!(CpuTime::judge(4.5, 0.0), CpuTime::Low { left_s: 0.5 });
        assert_eq!(CpuTime::judge(5.1, 59.9), CpuTime::Spent { allowed_s: 5.0 });
        assert_eq!(CpuTime::judge(5.1, 60.0), CpuTime::Enough);
        assert_eq!(CpuTime::judge(10.1, 120.0), CpuTime::Spent { allowed_s: 10.0 });
    }
}
