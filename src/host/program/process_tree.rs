//! A process and all that it has started: their CPU time, and their end.

use std::collections::HashMap;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct ProcessTree {
    head: Pid,
    system: System,
    /// What each member had used at the last look.
    living_ms: HashMap<Pid, u64>,
    /// What those that have gone since had used.
    departed_ms: u64,
}

impl ProcessTree {
    /// None on a system whose processes cannot be listed.
    pub fn of(head: u32) -> Option<Self> {
        let system = System::new().ok()?;
        Some(Self { head: Pid::from_u32(head), system, living_ms: HashMap::new(), departed_ms: 0 })
    }

    /// Parents come before their children.
    fn members(&mut self) -> Vec<&Process> {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut others: Vec<&Process> = self.system.processes().values().collect();
        let mut members: Vec<_> = others.extract_if(.., |other| other.pid() == self.head).collect();
        let mut searched = 0;
        while let Some(&parent) = members.get(searched) {
            // On Windows an orphan keeps its parent's number, which may have been given out again.
            members.extend(others.extract_if(.., |other| {
                other.parent() == Some(parent.pid()) && other.start_time() >= parent.start_time()
            }));
            searched += 1;
        }
        members
    }

    /// A child that comes and goes between two calls is missed.
    pub fn cpu_time_s(&mut self) -> f64 {
        let used = |member: &Process| (member.pid(), member.accumulated_cpu_time());
        let living_ms: HashMap<Pid, u64> = self.members().into_iter().map(used).collect();
        self.living_ms.retain(|pid, _| !living_ms.contains_key(pid));
        self.departed_ms += self.living_ms.values().sum::<u64>();
        self.living_ms = living_ms;
        (self.departed_ms + self.living_ms.values().sum::<u64>()) as f64 / 1000.0
    }

    pub fn kill(mut self) {
        for member in self.members() {
            member.kill();
        }
    }
}
