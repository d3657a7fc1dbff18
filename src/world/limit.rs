//! The speed limits that markers and semaphores set.

use super::{Marker, MarkerKind, RecordId, World};
use crate::base::Position;

/// The format has no marker for top speed, so a `'z_p` of this much, which no train reaches, is one.
pub(crate) const TOP_SPEED_KMH: f64 = 999.0;
/// A semaphore ends the limit, so routes set it again with a marker up to this far behind.
const RESTORED_WITHIN_M: f64 = 25.0;

/// A place where the speed limit is set: a speed marker, or a semaphore that is not dark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub origin: RecordId,
    pub at: Position,
    /// As written: infinite for top speed, and 0 for a red that never clears.
    pub speed_kmh: f64,
    /// What holds from here on. It is less at a semaphore whose limit a marker takes back at once.
    pub in_force_kmh: f64,
    /// Its index among the world's signals, if it is a semaphore.
    pub signal: Option<usize>,
}

impl Limit {
    /// Whether it is a red that never clears. A train that starts past one has the limit before it.
    pub fn is_red(&self) -> bool {
        self.signal.is_some() && self.speed_kmh == 0.0
    }
}

/// The limit that a speed marker's number stands for: infinite for top speed.
pub(crate) fn marker_limit_kmh(written_kmh: f64) -> f64 {
    if written_kmh == TOP_SPEED_KMH { f64::INFINITY } else { written_kmh }
}

impl World {
    /// In the order in which the train meets them.
    pub fn limits(&self) -> Vec<Limit> {
        let signals = self.signals.iter().enumerate().filter_map(|(index, signal)| {
            let (speed_kmh, in_force_kmh) = signal.aspect.limit_kmh().zip(signal.in_force_kmh)?;
            let (origin, at) = (signal.origin, signal.at);
            Some(Limit { origin, at, speed_kmh, in_force_kmh, signal: Some(index) })
        });
        let markers = self.markers.iter().filter_map(|&Marker { origin, at, kind }| match kind {
            MarkerKind::SpeedLimit { speed_kmh } => {
                let speed_kmh = marker_limit_kmh(speed_kmh);
                Some(Limit { origin, at, speed_kmh, in_force_kmh: speed_kmh, signal: None })
            }
            _ => None,
        });
        let mut limits: Vec<Limit> = signals.chain(markers).collect();
        limits.sort_by(|a, b| a.at.order(&b.at).then(a.origin.cmp(&b.origin)));
        limits
    }

    /// The one in force as the train comes to a place. None if it has passed none.
    pub fn limit_before(&self, at: Position) -> Option<Limit> {
        self.limits().into_iter().rfind(|limit| limit.at < at && !limit.is_red())
    }

    /// Keeps a semaphore from raising the limit only for a marker to lower it again at once. It never
    /// brings a lower limit forward.
    pub(super) fn with_signal_limits(mut self) -> Self {
        let limits = self.limits();
        let mut markers = limits.iter().filter(|limit| limit.signal.is_none()).peekable();
        let mut before_kmh = f64::INFINITY;
        for limit in limits.iter().filter(|limit| !limit.is_red()) {
            let Some(index) = limit.signal else {
                (_, before_kmh) = (markers.next(), limit.speed_kmh);
                continue;
            };
            let next = markers.peek().filter(|it| it.at <= limit.at.plus_metres(RESTORED_WITHIN_M));
            let most_kmh = next.map_or(f64::INFINITY, |next| next.speed_kmh.max(before_kmh));
            before_kmh = limit.speed_kmh.min(most_kmh);
            self.signals[index].in_force_kmh = Some(before_kmh);
        }
        self
    }
}
