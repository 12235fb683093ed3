//! Asking the cloud, once for each question, and judging a need by the answers.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::future::join_all;
use tokio::sync::OnceCell;

use super::ledger::Tally;
use super::outlook::{Need, Test};
use super::{Amount, Key, Meter, Seer, Thing};
use crate::Locked;
use crate::framework::{Call, Result};
use crate::model::Json;
use crate::transport::{self, ErrorKind, operation};

const MOST_CHOICES_SHOWN: usize = 20;

type Answer = transport::Result<Arc<Json>>;

#[derive(Default)]
pub(super) struct Answers {
    given: Mutex<HashMap<String, Arc<OnceCell<Answer>>>>,
    /// A question has used up its retries, and so would the next.
    is_hopeless: AtomicBool,
}

pub enum Finding {
    One(Facts),
    /// With the names that there are, if they were seen anyway.
    Nothing(Vec<String>),
    Several(usize),
}

impl Finding {
    /// For what is only a name, such as a zone. A cloud that shows none at all hides them.
    pub fn among<'a>(names: impl Iterator<Item = &'a str>, is_it: impl Fn(&str) -> bool) -> Self {
        let names: Vec<String> = names.map(Into::into).collect();
        if names.is_empty() || names.iter().any(|it| is_it(it)) {
            Self::One(Facts::default())
        } else {
            Self::Nothing(names)
        }
    }
}

#[derive(Default)]
pub struct Facts {
    /// One that is left out is not checked.
    pub numbers: BTreeMap<&'static str, i64>,
    /// Why it cannot be used. Completes "The image X …".
    pub flaw: Option<String>,
    /// Someone is at work on it, so the flaw may pass.
    pub is_under_way: bool,
}

impl Facts {
    pub fn of(numbers: impl IntoIterator<Item = (&'static str, Option<i64>)>) -> Self {
        Self { numbers: numbers.into_iter().filter_map(|(name, it)| Some((name, it?))).collect(), ..Self::default() }
    }
}

pub struct Quota {
    pub limit: i64,
    pub used: i64,
    /// Such as `GiB`. Empty for a count.
    pub unit: &'static str,
    /// The project whose quota it is.
    pub owner: String,
}

/// Why a need is not met.
pub(super) struct Obstacle {
    pub need: Need,
    /// A sentence without its full stop.
    pub problem: String,
    /// Whole sentences, or nothing.
    pub help: String,
    pub may_pass: bool,
}

/// A quota, and what some changes do to it.
pub(super) struct Balance {
    pub quota: Quota,
    pub taken: i64,
    pub freed: i64,
}

impl Balance {
    pub fn shortfall(&self) -> i64 {
        self.quota.used.saturating_add(self.taken).saturating_sub(self.freed).saturating_sub(self.quota.limit)
    }

    pub fn show(&self, amount: i64) -> String {
        format!("{amount} {}", self.quota.unit).trim_end().to_owned()
    }

    /// A sentence, in which `subject` does the taking.
    pub fn explain(&self, subject: &str, meter: &Meter) -> String {
        let Self { quota: Quota { limit, used, .. }, taken, freed } = self;
        let region = Some(&meter.place.region).filter(|it| !it.is_empty()).map(|it| format!(" in {it}"));
        format!(
            "The project uses {used} of {}{}, and {subject} takes {taken} and frees {freed}.",
            self.show(*limit),
            region.unwrap_or_default()
        )
    }
}

pub struct Survey<'a> {
    pub call: &'a Call,
    pub(super) seer: &'static dyn Seer,
    pub(super) answers: &'a Answers,
}

impl Survey<'_> {
    /// The answer to `question`, for which only the first caller's `lookup` runs.
    pub async fn once(&self, question: String, lookup: impl Future<Output = transport::Result<Json>>) -> Answer {
        let Answers { given, is_hopeless } = self.answers;
        let answer = Arc::clone(given.locked().entry(question).or_default());
        let ask = || async {
            if is_hopeless.load(Ordering::Relaxed) {
                return Err(transport::Error::new(ErrorKind::Unavailable, "the cloud does not answer"));
            }
            operation::glance(lookup).await.map(Arc::new).inspect_err(|error| {
                tracing::debug!("a check is left out: {}", error.message);
                let is_silent = matches!(error.kind, ErrorKind::Timeout | ErrorKind::Unavailable);
                is_hopeless.fetch_or(is_silent, Ordering::Relaxed);
            })
        };
        answer.get_or_init(ask).await.clone()
    }

    async fn find(&self, thing: &Thing) -> Option<Finding> {
        if thing.key == Key::Unknown { None } else { self.seer.find(thing, self).await.ok() }
    }

    async fn number(&self, amount: &Amount) -> Option<i64> {
        match amount {
            Amount::Fixed(number) => Some(*number),
            Amount::Of(thing, name) => match self.find(thing).await? {
                Finding::One(facts) => facts.numbers.get(name.as_str()).copied(),
                _ => None,
            },
        }
    }

    /// `None` if the quota cannot be exceeded, or something is freed whose size is not known.
    pub(super) async fn balance(&self, meter: &Meter, tally: &Tally) -> Option<Balance> {
        let quota: Result<_> = self.seer.quota(meter, self).await;
        let quota = quota.ok().flatten().filter(|it| it.limit >= 0)?;
        let (mut taken, mut freed) = (0_i64, 0_i64);
        for (amount, takers, freers) in tally.charged_to(&quota.owner) {
            let size = match self.number(amount).await {
                Some(size) => size,
                None if freers > takers => return None,
                None => 0,
            };
            taken = taken.saturating_add(size.saturating_mul(takers));
            freed = freed.saturating_add(size.saturating_mul(freers));
        }
        (taken > 0).then_some(Balance { quota, taken, freed })
    }

    pub(super) async fn obstacles(&self, needs: &[Need]) -> Vec<Obstacle> {
        join_all(needs.iter().map(|need| self.obstacle(need))).await.into_iter().flatten().collect()
    }

    async fn obstacle(&self, need: &Need) -> Option<Obstacle> {
        let obstacle = |problem| Obstacle { need: need.clone(), problem, help: String::new(), may_pass: false };
        Some(match &need.test {
            Test::Exists(thing @ Thing { kind, key, .. }) => match self.find(thing).await? {
                Finding::One(Facts { flaw, is_under_way, .. }) => {
                    Obstacle { may_pass: is_under_way, ..obstacle(format!("The {kind} {:?} {}", key.text(), flaw?)) }
                }
                Finding::Nothing(names) => {
                    Obstacle { help: choices(names), ..obstacle(format!("No {kind} {}", key.predicate())) }
                }
                Finding::Several(count) => Obstacle {
                    help: format!("There are {count}, so give the id."),
                    ..obstacle(format!("More than one {kind} {}", key.predicate()))
                },
            },
            Test::AtLeast { have, want, problem } => {
                let (have, want) = (self.number(have).await?, self.number(want).await?);
                let problem = problem.replace("{have}", &have.to_string()).replace("{want}", &want.to_string());
                obstacle((have < want).then_some(problem)?)
            }
            Test::Room { meter, takes, frees } => {
                let balance = self.balance(meter, &Tally::of(meter, takes, frees)).await;
                let balance = balance.filter(|it| it.shortfall() > 0)?;
                let short = balance.show(balance.shortfall());
                Obstacle {
                    help: balance.explain("the replacement", meter),
                    ..obstacle(format!("The {} `{}` falls short by {short}", meter.family, meter.name))
                }
            }
        })
    }
}

fn choices(mut names: Vec<String>) -> String {
    names.sort();
    names.dedup();
    match names.len() {
        1..=MOST_CHOICES_SHOWN => format!("The cloud offers: {}.", names.join(", ")),
        _ => String::new(),
    }
}
