//! Sending a create once and, if its reply is lost, adopting an object only on proof.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::clue::Clue;
use super::mark::Mark;
use super::{Item, Job, Proof, Query, scalars};
use crate::Locked;
use crate::framework::crash::Lead;
use crate::model::compare::{describes, equivalent};
use crate::model::{Json, Value};
use crate::transport::create::{Search, Twins, create_once};
use crate::transport::{self, ErrorKind, OrAbsent, operation, wait};

/// How far the server's clock may be behind ours before an object of ours would be taken for an old one.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(10);
const MOST_CANDIDATES: usize = 5;
/// How long a request that the server has already checked for a duplicate may take to be stored.
const TIME_TO_COMMIT: Duration = Duration::from_secs(10);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// The import ids of what this process has created, which therefore belongs to some other resource.
static CREATED: Mutex<BTreeSet<(&str, String)>> = Mutex::new(BTreeSet::new());

pub(super) fn created() -> MutexGuard<'static, BTreeSet<(&'static str, String)>> {
    CREATED.locked()
}

pub(super) struct Attempt<'a> {
    job: &'a Job<'a>,
    item: &'a dyn Item,
    planned: Value,
    proof: Proof,
    body: Json,
    mark: Option<&'a Mark>,
    started: Timestamp,
    /// An earlier run made the attempt, and `item` has only the few arguments that it noted.
    is_recalled: bool,
}

impl<'a> Attempt<'a> {
    pub fn new(job: &'a Job<'a>, item: &'a dyn Item, proof: Proof, mut body: Json, mark: Option<&'a Mark>) -> Self {
        if let (Some(mark), Some(fields)) = (mark, body.as_object_mut()) {
            fields.insert(mark.field.to_owned(), mark.marked.as_str().into());
        }
        Self { job, item, planned: item.value(), proof, body, mark, started: Timestamp::now(), is_recalled: false }
    }

    pub fn recalled(self, started: Timestamp) -> Self {
        Self { started, is_recalled: true, ..self }
    }

    /// Whether the configuration leaves the address to us. The number 0 is one like any other.
    fn is_ours_to_choose(&self, address: &str) -> bool {
        self.job.call.config().get(address).as_id_part().is_empty()
    }

    fn lead(&self) -> Lead {
        if let Proof::Address(name) = self.proof
            && !self.planned.get(name).as_id_part().is_empty()
            && let Some(id) =
                self.item.about().import_id_of(&self.job.named(self.item, Some(self.planned.get(name).as_id_part())))
        {
            return if self.is_ours_to_choose(name) { Lead::Id(id) } else { Lead::Name(id) };
        }
        Lead::Clue(json!(Clue::of(self.item, self.proof, &self.body, self.mark)))
    }

    pub async fn run(self) -> transport::Result<Json> {
        let (twins, was_free) = match self.proof {
            Proof::Address(name) if self.is_ours_to_choose(name) => (Twins::Refused, true),
            Proof::Address(_) | Proof::Unique(_) => (Twins::Refused, self.is_free().await?),
            Proof::Mark(_) | Proof::None => (Twins::Possible, false),
        };
        self.job.call.note_sending(&self.planned, self.lead()).await;
        let (was_sent, was_resent) = (AtomicBool::new(false), AtomicBool::new(false));
        let send = || async {
            let is_second = was_sent.swap(true, Ordering::Relaxed);
            self.job.post(&self.body).await.inspect(|_| was_resent.store(is_second, Ordering::Relaxed))
        };
        let mut outcome = match create_once(twins, send, || self.search(was_free)).await {
            Ok(second) if was_resent.into_inner() && matches!(self.proof, Proof::Unique(_)) => {
                Ok(self.without_twin(second, was_free).await)
            }
            outcome => outcome,
        };
        // The id is known even if the search has failed.
        if let Err(error) = &mut outcome
            && error.is(ErrorKind::ReplyLost)
            && let Lead::Id(id) | Lead::Name(id) = self.lead()
        {
            error.candidates = [id].into();
        }
        outcome
    }

    /// Some servers look for a duplicate and then store, with no constraint behind that. Neutron does so with a group's
    /// rules. If the first request lands just as the second does, both succeed.
    ///
    /// The one to go is `second`, since only that is known for certain to be ours.
    async fn without_twin(&self, second: Json, was_free: bool) -> Json {
        let remote = &self.job.remote;
        created().insert((self.item.about().name, self.job.import_id(self.item, &second)));
        let look = async {
            loop {
                if let Ok(Search::Ours(first)) = self.search(was_free).await {
                    return Some(first);
                }
                operation::pause(BETWEEN_LOOKS).await.ok()?;
            }
        };
        let Some(first) = operation::at_most(TIME_TO_COMMIT, look).await else { return second };
        let id = remote.id_of(&second);
        let goal = self.job.goal("be deleted");
        let delete = wait::while_busy(&goal, |it| self.job.is_busy(it), || remote.delete(&id));
        // Magnum accepts a create before it stores it, so there the second may never come to exist.
        match operation::cleanup(delete).await.or_absent() {
            Ok(_) => {
                operation::at_most(TIME_TO_COMMIT, remote.finish_delete(&id)).await.ok();
                first
            }
            Err(error) => {
                let twin = self.job.import_id(self.item, &first);
                let detail =
                    format!("No resource manages {twin}, so delete it. Deleting one of the two failed: {error}");
                self.job.call.warn("", format!("The {} was created twice", remote.noun()), detail);
                second
            }
        }
    }

    async fn is_free(&self) -> transport::Result<bool> {
        match self.suspects().await {
            Ok(suspects) => Ok(!suspects.iter().any(|object| self.has_our_key(object) == Some(true))),
            // Policy may allow creating without listing, and a bad value is better explained by the create.
            Err(error) if matches!(error.status, Some(400 | 403 | 404)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// The few objects among which ours would be.
    async fn suspects(&self) -> transport::Result<Vec<Json>> {
        let remote = &self.job.remote;
        let mut found = match self.proof {
            Proof::Address(name) => {
                remote.get(&self.planned.get(name).as_id_part()).await.or_absent()?.into_iter().collect()
            }
            _ => {
                let narrows = |key: &str| self.job.rest.found_by.contains(&key);
                remote.list(&scalars(&self.body).filter(|(key, _)| narrows(key)).collect::<Query>()).await?
            }
        };
        found.retain(|object| self.is_recalled || self.item.hook_could_be(object));
        Ok(found)
    }

    pub async fn search(&self, was_free: bool) -> transport::Result<Search<Json>> {
        let mut suspects = self.suspects().await?;
        let is_proved = |object: &&Json| match self.mark {
            _ if !self.job.remote.is_whole(object, &self.body) => false,
            Some(mark) => mark.is_on(object),
            None => was_free && self.has_our_key(object) == Some(true) && self.is_as_sent(object),
        };
        let is_unclaimed = |object: &&Json| {
            let import_id = self.job.import_id(self.item, object);
            !created().contains(&(self.item.about().name, import_id))
        };
        if let [ours] = suspects.iter().filter(is_proved).filter(is_unclaimed).collect::<Vec<_>>()[..] {
            return Ok(Search::Ours(ours.clone()));
        }
        suspects.sort_by_cached_key(|object| std::cmp::Reverse(self.created_at(object)));
        let may_be_ours = |object: &&Json| match (self.mark, self.proof) {
            (Some(mark), _) => mark.is_on(object),
            (None, Proof::None) => self.is_new(object) && self.is_as_sent(object),
            (None, _) => self.is_new(object) && self.has_our_key(object) != Some(false),
        };
        let candidates = suspects.iter().filter(may_be_ours).filter(is_unclaimed).take(MOST_CANDIDATES);
        let ids: Vec<_> = candidates.map(|object| self.job.import_id(self.item, object)).collect();
        Ok(if ids.is_empty() { Search::Nothing } else { Search::Unsure(ids) })
    }

    /// Whether `object` has the attributes that the server keeps unique. `None` if that hangs on one that was left to the server.
    fn has_our_key(&self, object: &Json) -> Option<bool> {
        let names = match self.proof {
            Proof::Unique(names) => names,
            Proof::Address(_) => return Some(true),
            Proof::Mark(_) | Proof::None => return None,
        };
        let seen = self.item.hook_take(&self.planned, object).ok()?;
        let mut verdict = Some(true);
        for attribute in names.iter().filter_map(|name| self.item.declaration().find(name)) {
            let (planned, seen) = (self.planned.get(&attribute.name), seen.get(&attribute.name));
            if !(planned.is_unknown() || attribute.is_computed() && planned.is_empty()) {
                verdict = if equivalent(attribute, planned, seen) { verdict } else { return Some(false) };
            } else if !seen.is_empty() && self.job.remote.implied(&attribute.name) != Some(seen.as_id_part()) {
                verdict = None;
            }
        }
        verdict
    }

    fn is_as_sent(&self, object: &Json) -> bool {
        let mut sent = self.item.declaration().clone();
        let is_in_create = |path: &str| !self.job.rest.set_later.contains(&path);
        sent.attributes
            .retain(|it| it.sent_at.as_deref().is_some_and(is_in_create) && !self.planned.get(&it.name).is_null());
        self.item.hook_take(&self.planned, object).is_ok_and(|seen| {
            let [planned, seen] = [&self.planned, &seen].map(|it| sent.shape(self.item.hook_comparable(it)));
            describes(&sent, &planned, &seen)
        })
    }

    fn is_new(&self, object: &Json) -> bool {
        self.created_at(object).is_none_or(|time| self.started.duration_since(time) < CLOCK_SKEW)
    }

    /// A time without a zone is in UTC.
    fn created_at(&self, object: &Json) -> Option<Timestamp> {
        let text = self.job.remote.created_at(object)?;
        text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok())
    }
}
