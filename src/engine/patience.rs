//! How long to go on asking for a delete that is refused because the object is in use.
//!
//! The wait lasts while something happens that could free the object: other work of this run, a holder in a passing
//! state, or a change in who the holders are.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::{Holder, Refusal};
use crate::transport::activity::{self, Blocked};
use crate::transport::{Error, ErrorKind, Result, operation, wait};

/// With a poll and a last look at the holders on top, this stays within a minute.
pub const PATIENCE: Duration = Duration::from_secs(40);
const BETWEEN_LOOKS: Duration = Duration::from_secs(8);

pub type Attempt<'a> = dyn Fn() -> BoxFuture<'a, Result<()>> + Sync + 'a;

pub struct Wait<'a> {
    /// Completes "waiting for …".
    pub goal: String,
    /// How long nothing may happen.
    pub patience: Duration,
    pub judge: &'a (dyn Fn(&Error) -> Refusal + Sync),
    pub look: &'a (dyn Fn() -> BoxFuture<'a, Vec<Holder>> + Sync),
}

pub enum Outcome {
    Accepted,
    Held { refusal: Box<Error>, holders: Vec<Holder>, was_changing: bool },
}

/// What is known since the object was first found to be in use.
struct Watch {
    blocked: Blocked,
    refusal: Error,
    holders: Option<Vec<Holder>>,
    looked: Instant,
    last_sign: Instant,
    is_changing: bool,
}

impl Wait<'_> {
    pub async fn run<'f>(&self, attempt: &Attempt<'f>) -> Result<Outcome> {
        let watch = Mutex::new(None);
        let is_passing = |error: &Error| matches!((self.judge)(error), Refusal::Busy | Refusal::InUse);
        let is_accepted = wait::while_busy(&self.goal, is_passing, || async {
            let Err(refusal) = attempt().await else { return Ok(true) };
            let mut watch = watch.lock().await;
            match (self.judge)(&refusal) {
                Refusal::InUse if !self.goes_on(&mut watch, &refusal).await => return Ok(false),
                Refusal::Busy => *watch = None,
                _ => {}
            }
            Err(refusal)
        })
        .await;
        let (watch, holders) = match (is_accepted, watch.into_inner()) {
            (Ok(false), Some(mut watch)) => {
                let holders = watch.holders.take().unwrap_or_default();
                (watch, holders)
            }
            (Err(end), Some(watch)) if end.is(ErrorKind::Timeout) => (watch, operation::cleanup((self.look)()).await),
            (end, _) => return end.map(|_| Outcome::Accepted),
        };
        let was_changing = watch.is_changing || holders.iter().any(|holder| holder.is_passing);
        Ok(Outcome::Held { refusal: Box::new(watch.refusal), holders, was_changing })
    }

    /// A refusal that ends within seconds, as in most destroys, costs no look at the holders.
    async fn goes_on(&self, watch: &mut Option<Watch>, refusal: &Error) -> bool {
        let now = Instant::now();
        let watch = watch.get_or_insert_with(|| Watch {
            blocked: activity::blocked(),
            refusal: refusal.clone(),
            holders: None,
            looked: now,
            last_sign: now,
            is_changing: false,
        });
        watch.refusal = refusal.clone();
        watch.is_changing = watch.blocked.are_others_working();
        let is_over = now - watch.last_sign >= self.patience;
        if !watch.is_changing && (is_over || now - watch.looked >= BETWEEN_LOOKS) {
            let holders = (self.look)().await;
            let are_others = |before: &Vec<Holder>| !before.iter().map(|it| &it.id).eq(holders.iter().map(|it| &it.id));
            watch.is_changing =
                holders.iter().any(|it| it.is_passing) || watch.holders.as_ref().is_some_and(are_others);
            (watch.holders, watch.looked) = (Some(holders), Instant::now());
        }
        if watch.is_changing {
            watch.last_sign = now;
        }
        watch.is_changing || !is_over
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::time::sleep;

    use super::*;
    use crate::transport::activity::Activity;
    use crate::transport::lock;

    const NEVER: u64 = u64::MAX;

    /// Deletes an object that is free from second `freed` on. Gives the second at which the wait ended, and how.
    async fn delete(freed: u64, holders: fn(u64) -> Vec<Holder>) -> (u64, &'static str) {
        let start = Instant::now();
        let second = move || start.elapsed().as_secs();
        let wait = Wait {
            goal: "the group to be free".into(),
            patience: PATIENCE,
            judge: &|_| Refusal::InUse,
            look: &|| async move { holders(second()) }.boxed(),
        };
        let refusal = || Err(Error::new(ErrorKind::Conflict, "in use"));
        let attempt = || async move { if second() < freed { refusal() } else { Ok(()) } }.boxed();
        let end = match operation::within(Duration::from_mins(10), wait.run(&attempt)).await.unwrap() {
            Outcome::Accepted => "deleted",
            Outcome::Held { was_changing: true, .. } => "changing",
            Outcome::Held { .. } => "held",
        };
        (second(), end)
    }

    fn ports(count: u64) -> Vec<Holder> {
        (0..count).map(|id| Holder::new("port", &id.to_string(), "")).collect()
    }

    fn deleting(_second: u64) -> Vec<Holder> {
        vec![Holder::new("port", "a", "").passing(Some("deleting"))]
    }

    #[tokio::test(start_paused = true)]
    async fn holders_that_stay_end_the_wait_within_a_minute() {
        assert!(matches!(delete(NEVER, |_| ports(2)).await, (40..50, "held")));
        assert!(matches!(delete(NEVER, |_| ports(0)).await, (40..50, "held")));
        assert!(matches!(delete(30, |_| ports(2)).await, (30..36, "deleted")));
    }

    #[tokio::test(start_paused = true)]
    async fn a_short_refusal_costs_no_look() {
        assert!(matches!(delete(5, |_| panic!("looked")).await, (_, "deleted")));
    }

    #[tokio::test(start_paused = true)]
    async fn passing_or_dwindling_holders_are_waited_for_until_the_timeout() {
        assert!(matches!(delete(300, deleting).await, (300.., "deleted")));
        assert!(matches!(delete(300, |second| ports(20 - second / 30)).await, (300.., "deleted")));
        assert!(matches!(delete(NEVER, |second| ports(9 - second.min(90) / 30)).await, (130..150, "held")));
        assert!(matches!(delete(NEVER, deleting).await, (600, "changing")));
    }

    #[tokio::test(start_paused = true)]
    async fn other_work_of_the_run_is_waited_for() {
        static RUN: Activity = Activity::new();
        let (freed, held, ()) = tokio::join!(
            RUN.work(delete(200, |_| ports(1))),
            RUN.work(delete(NEVER, |_| ports(1))),
            RUN.work(sleep(Duration::from_secs(200))),
        );
        assert!(matches!((freed, held), ((200.., "deleted"), (230..260, "held"))), "{freed:?} {held:?}");
    }

    #[tokio::test(start_paused = true)]
    async fn blocked_operations_do_not_wait_for_each_other() {
        static RUN: Activity = Activity::new();
        let in_turn = || async {
            let _turn = lock::exclusive("patience", "a").await.unwrap();
            delete(NEVER, |_| ports(1)).await
        };
        let ends = tokio::join!(RUN.work(in_turn()), RUN.work(in_turn()), RUN.work(delete(NEVER, |_| ports(1))));
        assert!(matches!(ends, ((..50, "held"), (..50, "held"), (..50, "held"))), "{ends:?}");
    }
}
