//! Measures the CPU time of a process and its descendants, and kills them.

use std::collections::HashMap;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct ProcessTree {
    root: Pid,
    system: System,
    /// Each live process's CPU time at the last reading.
    live_ms: HashMap<Pid, u64>,
    /// The total CPU time of the processes that have exited.
    exited_ms: u64,
}

impl ProcessTree {
    /// None on a system whose processes cannot be listed.
    pub fn of(root: u32) -> Option<Self> {
        let system = System::new().ok()?;
        Some(Self { root: Pid::from_u32(root), system, live_ms: HashMap::new(), exited_ms: 0 })
    }

    /// Parents come before their children.
    fn members(&mut self) -> Vec<&Process> {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut others: Vec<&Process> = self.system.processes().values().collect();
        let mut members: Vec<_> = others.extract_if(.., |other| other.pid() == self.root).collect();
        let mut searched = 0;
        while let Some(&parent) = members.get(searched) {
            // On Windows an orphan keeps its parent's PID, which may have been reused.
            members.extend(others.extract_if(.., |other| {
                other.parent() == Some(parent.pid()) && other.start_time() >= parent.start_time()
            }));
            searched += 1;
        }
        members
    }

    /// A child that starts and exits between two calls is not counted.
    pub fn cpu_time_s(&mut self) -> f64 {
        let used = |member: &Process| (member.pid(), member.accumulated_cpu_time());
        let live_ms: HashMap<Pid, u64> = self.members().into_iter().map(used).collect();
        self.live_ms.retain(|pid, _| !live_ms.contains_key(pid));
        self.exited_ms += self.live_ms.values().sum::<u64>();
        self.live_ms = live_ms;
        (self.exited_ms + self.live_ms.values().sum::<u64>()) as f64 / 1000.0
    }

    pub fn kill(mut self) {
        for member in self.members() {
            member.kill();
        }
    }
}
