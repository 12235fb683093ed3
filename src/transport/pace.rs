//! When a wait polls.
//!
//! Without a [`Pace`], as often as keeps the delay that it adds in proportion to the server's own. With one, it has a
//! budget of requests. Waits that share a list share its cost too, so a crowd notices sooner than one wait alone.

use std::sync::LazyLock;
use std::time::Duration;

use tokio::time::Instant;

use super::operation;

const SHORTEST_INTERVAL: Duration = Duration::from_millis(80);
/// The longest interval is 10.24 s.
const MOST_DOUBLINGS: u32 = 7;
/// A paced wait keeps the ticks of one that has lasted this long, so that keeping step adds at most 2.56 s to a pause.
const OLDEST_PACED: Duration = Duration::from_secs(11);
/// What a list costs, in GETs.
const COST_OF_LIST: f64 = 2.0;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The times at which a lone wait polls one API, in seconds from its start.
pub struct Pace {
    /// The first of these is only kept after a request that the API has taken on for later. Otherwise it is 0.
    pub first: &'static [f64],
    /// The interval from the last of those on.
    pub then_every: f64,
}

/// What an operation's requests have told its waits.
#[derive(Clone, Copy, Default)]
pub(super) struct Signs {
    pace: Option<&'static Pace>,
    is_under_way: bool,
    sharing: Sharing,
}

/// How one poll fared among others of the same collection.
#[derive(Clone, Copy, Default)]
pub(super) struct Sharing {
    /// There are enough waits to share a list, if they poll together.
    pub has_company: bool,
    /// How many a list was sent for. 0 if none was.
    pub sharers: usize,
    pub was_served: bool,
}

/// The current operation is dealing with an API that has this pace.
pub fn set(pace: Option<&'static Pace>) {
    operation::with_signs(|signs| (signs.pace, signs.is_under_way) = (pace, false));
}

/// The request just answered was taken on for later, so a poll right away would be wasted.
pub fn note_under_way() {
    operation::with_signs(|signs| signs.is_under_way = true);
}

pub(super) fn note_sharing(sharing: Sharing) {
    operation::with_signs(|signs| signs.sharing = sharing);
}

impl Pace {
    /// When a wait may have sent this many `requests`, which need not be whole.
    fn time_of(&self, requests: f64) -> Duration {
        let (mut left, mut time) = (requests, 0.0);
        for next in self.first {
            if left < 1.0 {
                return Duration::from_secs_f64(time + (next - time) * left);
            }
            (left, time) = (left - 1.0, *next);
        }
        Duration::from_secs_f64(time + self.then_every * left)
    }
}

impl Sharing {
    fn cost(self) -> f64 {
        let share = if self.sharers == 0 { 0.0 } else { COST_OF_LIST / self.sharers as f64 };
        if self.was_served { share } else { share + 1.0 }
    }
}

/// The pauses of one wait.
pub(super) struct Pauses {
    is_paced: bool,
    started: Instant,
    /// A pace counts only these, so that a slow server is polled less.
    paused: Duration,
    requests: f64,
}

impl Pauses {
    pub fn paced() -> Self {
        Self { is_paced: true, started: Instant::now(), paused: Duration::ZERO, requests: 0.0 }
    }

    pub fn unpaced() -> Self {
        Self { is_paced: false, ..Self::paced() }
    }

    pub fn before_first_poll(&mut self) -> Option<Duration> {
        let signs = self.take_signs();
        self.paused = operation::hastened_poll(signs.pace.filter(|_| signs.is_under_way)?.time_of(1.0));
        Some(self.paused)
    }

    pub fn after_poll(&mut self) -> Duration {
        let Signs { pace, sharing, .. } = self.take_signs();
        self.requests += sharing.cost();
        // The next poll is taken to cost what this one did.
        let due = pace.map(|pace| pace.time_of(self.requests + sharing.cost().min(1.0))).unwrap_or_default();
        let least = operation::hastened_poll(due).saturating_sub(self.paused);
        let (waited, clock) = (self.started.elapsed(), EPOCH.elapsed());
        let pause = if operation::was_throttled() {
            least.max(operation::hastened(until_tick(Duration::MAX, clock)))
        } else if sharing.has_company || least < SHORTEST_INTERVAL {
            least + until_tick(if pace.is_some() { waited.min(OLDEST_PACED) } else { waited }, clock + least)
        } else {
            least
        };
        self.paused += pause;
        pause
    }

    fn take_signs(&self) -> Signs {
        let signs =
            operation::with_signs(|signs| std::mem::replace(signs, Signs { pace: signs.pace, ..Signs::default() }));
        Signs { pace: signs.pace.filter(|_| self.is_paced), ..signs }
    }
}

/// At most a quarter of the time `waited`.
///
/// Intervals double, and ticks fall on multiples of them by a `clock` that all waits share. So a wait
/// that polls rarely does it in the same instant as the others, and one list can answer them all.
fn until_tick(waited: Duration, clock: Duration) -> Duration {
    let doublings = (waited.as_nanos() / 4 / SHORTEST_INTERVAL.as_nanos()).max(1).ilog2().min(MOST_DOUBLINGS);
    let interval = SHORTEST_INTERVAL.as_nanos() << doublings;
    Duration::from_nanos_u128(interval - clock.as_nanos() % interval)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn ticks_are_in_proportion_and_common_to_all(waited in 0..600_000u64, clock in 0..u64::from(u32::MAX)) {
            let (waited, clock) = (Duration::from_millis(waited), Duration::from_millis(clock));
            let pause = until_tick(waited, clock);
            prop_assert!(!pause.is_zero());
            prop_assert!(pause <= (waited / 4).clamp(Duration::from_millis(100), Duration::from_secs(11)));
            prop_assert_eq!((clock + pause).as_nanos() % SHORTEST_INTERVAL.as_nanos(), 0);
        }
    }
}
