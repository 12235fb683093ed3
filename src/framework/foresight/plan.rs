//! Foresight while planning: the warnings, and the brief for a replacement's deletion.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{join, join_all};
use tokio::time::Instant;

use super::ledger::Tally;
use super::outlook::{Need, Outlook, Test, Use};
use super::survey::{Balance, Obstacle};
use super::{Brief, Foresight, Key, Meter, Predecessor, Survey, Thing, tag};
use crate::framework::{Call, ResourceType, Session};
use crate::model::Value;
use crate::planning::refresh::with_defaults;
use crate::transport::{operation, retry};

/// No call says that a plan is complete. This long without any is taken to.
const LULL: Duration = Duration::from_millis(700);
const LONGEST_WAIT_FOR_LULL: Duration = Duration::from_secs(30);
const TICK: Duration = Duration::from_millis(50);
const MOST_WARNINGS_OF_A_QUOTA: usize = 5;
/// Each is copied into the plan of every dependent.
const MOST_DOUBTS_OF_A_KIND: usize = 10;

/// What one call plans.
enum Step {
    Update,
    /// The first call of a replacement.
    Replace,
    Create,
    /// The second. The CLIs drop its warnings.
    Succeed(Predecessor),
}

/// How one change stands with one quota.
#[derive(PartialEq)]
enum Standing {
    Fits,
    /// It fits only because other changes free something.
    Borrows,
    Short,
}

impl Session {
    /// A plan destroys this object.
    pub(in crate::framework) fn foresee_removal(&self, resource: &ResourceType, prior: &Value, call: &Call) {
        let Some((seer, rule)) = self.rule_for(resource) else { return };
        let Some(place) = seer.place(prior, call) else { return };
        let frees = rule.outlook(prior, prior, place).frees();
        self.foresight.known().ledger.book(&tag(resource, prior), Vec::new(), frees);
    }

    /// A plan creates, changes or keeps an object. `predecessor` is read from the private state that the call was given.
    pub(in crate::framework) async fn foresee(
        &self,
        resource: &ResourceType,
        (prior, planned): (&Value, &Value),
        is_replaced: bool,
        predecessor: Option<Predecessor>,
        call: &Call,
    ) {
        let Some((seer, rule)) = self.rule_for(resource) else { return };
        let (foresight, tag) = (&self.foresight, tag(resource, prior));
        let outlook_of =
            |object, prior| seer.place(object, call).map(|it| rule.outlook(object, prior, it)).unwrap_or_default();
        let mut before = Outlook::default();
        if !prior.is_null() {
            before = outlook_of(prior, prior);
            foresight.known().ledger.open(&tag, before.frees());
            Predecessor::announce(&tag, call);
        }
        let step = match predecessor {
            _ if is_replaced => Step::Replace,
            _ if !prior.is_null() => Step::Update,
            Some(predecessor) => Step::Succeed(predecessor),
            None => Step::Create,
        };
        let config = with_defaults(resource.schema(), call.config().clone());
        let outlook = match step {
            Step::Update if prior == planned => return,
            Step::Update => outlook_of(planned, prior),
            _ => outlook_of(&config, &Value::Null),
        };
        let (takes, frees) = foresight.book(&step, &tag, &outlook, &before);
        let mut brief = foresight.begin_brief(&outlook);

        let survey = Survey { call, seer, answers: &foresight.answers };
        let mut doubts = Vec::new();
        if !foresight.known().is_applying && call.is_connected() {
            let meters: BTreeSet<_> = takes.iter().map(|it| &it.meter).filter(|it| !foresight.may_raise(it)).collect();
            let standings = meters.iter().map(|meter| foresight.standing(&survey, meter, (&takes, &frees), &step));
            let lookups = join(survey.obstacles(&brief.needs), join_all(standings));
            let (obstacles, standings) = retry::optional(lookups).await;
            let label = resource.label(if prior.is_null() { planned } else { prior });
            for obstacle in obstacles {
                call.warn(&*obstacle.need.path, &obstacle.problem, explain(&obstacle, &label, &step, (prior, planned)));
                doubts.push(obstacle.need);
            }
            for (meter, standing) in meters.into_iter().zip(standings) {
                if standing == Standing::Short {
                    brief.contested.push(meter.clone());
                }
                if standing != Standing::Borrows {
                    brief.takes.extend(takes.iter().filter(|it| it.meter == *meter).cloned());
                }
            }
        }

        if let Step::Succeed(predecessor) = step {
            doubts.extend(brief.contested.iter().map(|meter| Need::room(meter, &takes, &frees)));
            brief.private = Some(predecessor.private);
        } else {
            foresight.report_shortfalls(&survey, &brief.contested).await;
        }
        // The first call of a replacement sees the values that `ignore_changes` keeps, and the successor gets others.
        if prior.is_null() {
            foresight.pass_on_doubts(&outlook, doubts, &mut brief);
            brief.leave(call);
        } else if is_replaced && self.serves_pulumi() {
            // Pulumi may create the successor first, and that is then part of the usage.
            foresight.known().briefs.insert(tag, Brief { takes: Vec::new(), contested: Vec::new(), ..brief });
        }
    }
}

impl Foresight {
    /// Enters the change in the ledger and among the offers. Gives what it takes and what it frees.
    fn book(&self, step: &Step, tag: &str, outlook: &Outlook, before: &Outlook) -> (Vec<Use>, Vec<Use>) {
        let mut known = self.known();
        let mut takes = outlook.uses.clone();
        let frees = match step {
            Step::Create => {
                known.ledger.create(&takes);
                Vec::new()
            }
            Step::Replace => known.ledger.replace(tag, takes.clone()),
            Step::Succeed(predecessor) => known.ledger.replace(&predecessor.tag, takes.clone()),
            Step::Update => {
                let mut frees = before.uses.clone();
                takes.retain(|it| frees.iter().position(|old| old == it).map(|at| frees.remove(at)).is_none());
                known.ledger.book(tag, takes.clone(), frees.clone());
                frees
            }
        };
        known.offers.extend(outlook.offers.iter().cloned());
        (takes, frees)
    }

    /// With the needs that nothing planned so far may meet. What an object depends on is planned before it, but
    /// created only after its predecessor is deleted, so the deletion cannot wait for that.
    fn begin_brief(&self, outlook: &Outlook) -> Brief {
        let known = self.known();
        let is_open = |thing: &Thing| thing.key == Key::Unknown || known.offers.iter().any(|it| it.may_be(thing));
        let needs = outlook.needs.iter().filter(|need| !need.things().into_iter().any(is_open));
        Brief { needs: needs.cloned().collect(), ..Brief::default() }
    }

    /// A provider is not told which object an unknown id will come from. So the brief takes on the unmet needs of
    /// every planned object of that kind, and those that depend on this object will take on its own.
    fn pass_on_doubts(&self, outlook: &Outlook, mut doubts: Vec<Need>, brief: &mut Brief) {
        let mut known = self.known();
        for need in &outlook.needs {
            let Test::Exists(Thing { kind, key: Key::Unknown, .. }) = &need.test else { continue };
            for doubt in known.doubts.get(kind.as_str()).into_iter().flatten() {
                if brief.needs.iter().all(|it| it.test != doubt.test) {
                    brief.needs.push(Need { path: need.path.clone(), test: doubt.test.clone() });
                    doubts.push(doubt.clone());
                }
            }
        }
        for offer in &outlook.offers {
            let of_kind = known.doubts.entry(offer.kind).or_default();
            let room = MOST_DOUBTS_OF_A_KIND.saturating_sub(of_kind.len());
            of_kind.extend(doubts.iter().take(room).cloned());
        }
    }

    fn may_raise(&self, meter: &Meter) -> bool {
        self.known().offers.iter().any(|offer| offer.kind == meter.family)
    }

    async fn whole_balance(&self, survey: &Survey<'_>, meter: &Meter) -> Option<Balance> {
        let tally = self.known().ledger.tally(meter);
        survey.balance(meter, &tally).await
    }

    async fn standing(&self, survey: &Survey<'_>, meter: &Meter, own: (&[Use], &[Use]), step: &Step) -> Standing {
        let Some(own) = survey.balance(meter, &Tally::of(meter, own.0, own.1)).await else { return Standing::Fits };
        if matches!(step, Step::Update) && own.taken <= own.freed {
            Standing::Fits
        } else if self.whole_balance(survey, meter).await.is_some_and(|whole| whole.shortfall() > 0) {
            Standing::Short
        } else if own.shortfall() > 0 {
            Standing::Borrows
        } else {
            Standing::Fits
        }
    }

    /// What frees a quota may be planned after what takes it. So one call waits for the rest, and speaks for all.
    async fn report_shortfalls(&self, survey: &Survey<'_>, short: &[Meter]) {
        {
            let mut known = self.known();
            let is_worth_it = |meter: &&Meter| known.reported.get(meter).map_or(0, Vec::len) < MOST_WARNINGS_OF_A_QUOTA;
            let short: BTreeSet<_> = short.iter().filter(is_worth_it).cloned().collect();
            match &mut known.unreported {
                Some(unreported) => return unreported.extend(short),
                None if short.is_empty() => return,
                None => known.unreported = Some(short),
            }
        }
        self.await_lull().await;
        let unreported = self.known().unreported.take().unwrap_or_default();
        for meter in unreported {
            let Some(balance) = self.whole_balance(survey, &meter).await else { continue };
            let (shortfall, may_raise) = (balance.shortfall(), self.may_raise(&meter));
            let mut known = self.known();
            let reported = known.reported.get(&meter).and_then(|all| all.last().copied()).unwrap_or_default();
            if shortfall <= reported || may_raise || known.is_applying {
                continue;
            }
            let summary =
                format!("The plan exceeds the {} `{}` by {}", meter.family, meter.name, balance.show(shortfall));
            let so_far = if reported > 0 { " This counts more of the plan than the earlier warning did." } else { "" };
            let detail = format!(
                "{}{so_far} The apply will fail part-way, unless the quota is raised or something is freed first.",
                balance.explain("this plan", &meter)
            );
            survey.call.warn("", summary, detail);
            known.reported.entry(meter).or_default().push(shortfall);
        }
    }

    async fn await_lull(&self) {
        let (start, mut since, mut seen) = (Instant::now(), Instant::now(), 0);
        while since.elapsed() < LULL && start.elapsed() < LONGEST_WAIT_FOR_LULL {
            if operation::pause(TICK).await.is_err() {
                return;
            }
            let known = self.known();
            if known.is_applying {
                return;
            }
            // The session has one, and the waiting call another.
            if known.calls_begun != seen || Arc::strong_count(&self.presence) > 2 {
                (since, seen) = (Instant::now(), known.calls_begun);
            }
        }
    }
}

fn explain(
    Obstacle { need, help, .. }: &Obstacle,
    label: &str,
    step: &Step,
    (prior, planned): (&Value, &Value),
) -> String {
    let attribute = need.path.split('.').next().unwrap_or_default();
    let proviso = match &need.test {
        _ if matches!(step, Step::Replace) && prior.get(attribute) == planned.get(attribute) => {
            ", unless the apply provides it first or `ignore_changes` hides a newer value"
        }
        Test::Exists(_) => ", unless the apply provides it first",
        _ => "",
    };
    let outcome = match step {
        Step::Update => format!("Updating {label} will fail on `{attribute}`{proviso}."),
        Step::Replace => {
            format!("Replacing {label} will fail on `{attribute}`{proviso}. Until then, the apply will not delete it.")
        }
        Step::Create | Step::Succeed(_) => format!("Creating {label} will fail on `{attribute}`{proviso}."),
    };
    format!("{outcome} {help}").trim_end().to_owned()
}
