//! How often each service is polled.
//!
//! Upstream polls most things at 0, 3, 9, 19, 29 and 39 s, and then every 10 s. A wait of 30 s or more may send no more
//! requests than that. So there are five polls to place before 39 s, and they go where the service's work tends to end.

use super::ServiceType;
use crate::transport::pace::Pace;

/// Servers take tens of seconds.
const STEADY: Pace = Pace { first: &[1.2, 3.0, 9.0, 19.0, 29.0, 39.0], then_every: 10.0 };
/// Most work is over at once, and what copies data takes minutes.
const EARLY: Pace = Pace { first: &[0.4, 1.2, 3.0, 9.0, 19.0, 39.0], then_every: 10.0 };
/// Here upstream has six polls before 35 s. A change takes seconds, and a new amphora a minute or more.
const OCTAVIA: Pace = Pace { first: &[0.1, 0.4, 1.0, 3.0, 7.0, 15.0, 35.0], then_every: 10.0 };
/// Here upstream polls every 20 s.
const MAGNUM: Pace = Pace { first: &[3.0, 20.0], then_every: 20.0 };

pub fn of(service: ServiceType) -> Option<&'static Pace> {
    match service {
        // Their waits are for replicas to agree, which upstream does not wait for.
        ServiceType::Identity | ServiceType::ObjectStore => None,
        ServiceType::Compute | ServiceType::Database | ServiceType::Orchestration => Some(&STEADY),
        ServiceType::LoadBalancer => Some(&OCTAVIA),
        ServiceType::ContainerInfra => Some(&MAGNUM),
        _ => Some(&EARLY),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use tokio::time::Instant;
    use tokio_util::sync::CancellationToken;

    use super::*;
    use crate::transport::wait::{self, Progress};
    use crate::transport::{operation, pace};

    /// How many polls a lone wait sends for work that takes `seconds`, and when it ends.
    async fn ours(service: ServiceType, is_under_way: bool, seconds: f64) -> (usize, f64) {
        let (started, polls) = (Instant::now(), AtomicUsize::new(0));
        let poll = || async {
            polls.fetch_add(1, Ordering::Relaxed);
            let is_done = started.elapsed() >= Duration::from_secs_f64(seconds);
            Ok(if is_done { Progress::Done(()) } else { Progress::Pending(String::new()) })
        };
        let waiting = async {
            pace::set(of(service));
            if is_under_way {
                pace::note_under_way();
            }
            wait::until("it", poll).await
        };
        operation::run(CancellationToken::new(), waiting).await.unwrap();
        (polls.into_inner(), started.elapsed().as_secs_f64())
    }

    /// The same for upstream, whose pause doubles from `least` up to 10 s.
    fn upstreams(least: f64, seconds: f64) -> (usize, f64) {
        let (mut polls, mut time, mut pause) = (1, 0.0, least);
        while time < seconds {
            (polls, time, pause) = (polls + 1, time + pause, (pause * 2.0).min(least.max(10.0)));
        }
        (polls, time)
    }

    #[tokio::test(start_paused = true)]
    async fn no_wait_of_30_seconds_or_more_polls_more_than_upstream() {
        use ServiceType::*;
        let services =
            [(Compute, 3.0), (BlockStorage, 3.0), (Network, 2.0), (LoadBalancer, 1.0), (ContainerInfra, 20.0)];
        for (service, least) in services {
            for seconds in (30..130).chain([600]).map(|whole| f64::from(whole) + 0.5) {
                for is_under_way in [false, true] {
                    let (polls, _) = ours(service, is_under_way, seconds).await;
                    assert!(polls <= upstreams(least, seconds).0, "{service:?}: {polls} polls in {seconds} s");
                }
            }
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_server_is_never_noticed_later_than_upstream_does_and_a_blank_volume_at_once() {
        for seconds in (0..100).map(|whole| f64::from(whole) + 0.5) {
            assert!(ours(ServiceType::Compute, true, seconds).await.1 < upstreams(3.0, seconds).1 + 0.1, "{seconds} s");
        }
        assert!(ours(ServiceType::BlockStorage, true, 0.3).await.1 < 0.5);
    }
}
