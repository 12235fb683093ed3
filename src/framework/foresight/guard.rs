//! Foresight while applying: nothing is deleted or erased while what is to follow cannot be had.

use std::collections::BTreeSet;
use std::time::Duration;

use tokio::time::Instant;

use super::outlook::{Need, Test};
use super::survey::{Answers, Obstacle};
use super::traffic::Passage;
use super::{Brief, Foresight, Rule, SWITCH, Seer, Survey, tag};
use crate::framework::{Call, Error, ResourceType, Result, Session};
use crate::model::Value;
use crate::transport::operation;

/// Long enough for the CLI to begin a change that it is ready for.
const GAP: Duration = Duration::from_secs(1);
/// How long another provider or a provisioner has to bring what is missing, once nothing else is under way.
const GRACE: Duration = Duration::from_secs(10);
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(100);

impl Session {
    /// Runs a change, which gives the new state, unless it would destroy something for a step that cannot succeed.
    pub(in crate::framework) async fn heeding_needs(
        &self,
        resource: &ResourceType,
        (prior, planned): (&Value, &Value),
        call: &Call,
        change: impl Future<Output = (Value, Result<()>)>,
    ) -> (Value, Result<()>) {
        let (foresight, mut brief) = (&self.foresight, Brief::take(call));
        foresight.known().is_applying = true;
        if self.serves_pulumi() && planned.is_null() {
            brief = foresight.known().briefs.remove(&tag(resource, prior));
        }
        let own_private = brief.as_mut().and_then(|it| it.private.take()).filter(|_| planned.is_null());

        let passage = match (self.rule_for(resource), brief) {
            (Some(sight), Some(brief)) if planned.is_null() => {
                foresight.before_deletion(sight, prior, brief, call).await
            }
            (Some(sight), _) if !planned.is_null() => foresight.before_write(sight, (prior, planned), call).await,
            _ => Ok(foresight.traffic.enter()),
        };
        let (state, result) = match passage {
            Ok(_passage) => change.await,
            Err(refusal) => (prior.clone(), Err(refusal)),
        };
        if let Some(own_private) = own_private.filter(|_| !state.is_null()) {
            let ours = &mut call.notes().private.ours;
            let learnt = std::mem::replace(ours, own_private);
            ours.extend(learnt);
        }
        (state, result)
    }
}

type Sight = (&'static dyn Seer, Rule);

impl Foresight {
    async fn before_deletion(
        &self,
        (seer, rule): Sight,
        prior: &Value,
        brief: Brief,
        call: &Call,
    ) -> Result<Passage<'_>> {
        let Brief { mut needs, takes, contested, .. } = brief;
        let refusal = "It is kept, because what is to replace it cannot be created.";
        let is_contested = !contested.is_empty() || needs.iter().any(|it| matches!(it.test, Test::Room { .. }));
        let frees = seer.place(prior, call).map(|place| rule.outlook(prior, prior, place).frees()).unwrap_or_default();
        let meters: BTreeSet<_> = takes.iter().map(|it| &it.meter).collect();
        needs.extend(meters.into_iter().map(|meter| Need::room(meter, &takes, &frees)));
        let passage = self.await_needs(seer, &needs, is_contested, refusal, call).await?;

        let needed: Vec<_> = needs.iter().flat_map(Need::things).collect();
        seer.release(rule.type_name, prior, &needed, call).await?;
        Ok(passage)
    }

    async fn before_write(&self, (seer, rule): Sight, change: (&Value, &Value), call: &Call) -> Result<Passage<'_>> {
        let (prior, planned) = change;
        let place = seer.place(planned, call).filter(|_| !prior.is_null());
        match place.map(|place| rule.outlook(planned, prior, place)).filter(|outlook| outlook.erases) {
            Some(outlook) => {
                let refusal = "It is left as it is, because the change would erase data and cannot succeed.";
                self.await_needs(seer, &outlook.needs, false, refusal, call).await
            }
            None => Ok(self.traffic.enter()),
        }
    }

    /// Waits for as long as something is happening that may meet the needs.
    ///
    /// Where a quota `is_contested`, usage tells nothing while other changes are half done, and what the deletion
    /// frees could go to one of them. Such replacements go last, and one at a time.
    async fn await_needs(
        &self,
        seer: &'static dyn Seer,
        needs: &[Need],
        is_contested: bool,
        refusal: &str,
        call: &Call,
    ) -> Result<Passage<'_>> {
        loop {
            while is_contested && self.traffic.calm_for() < GAP {
                operation::pause(TICK).await?;
            }
            // What the plan saw may be days old.
            let answers = &Answers::default();
            let (looked, calm) = (Instant::now(), self.traffic.calm_for());
            let obstacles = Survey { call, seer, answers }.obstacles(needs).await;
            operation::check_stop()?;
            if obstacles.is_empty() {
                let passage = if is_contested { self.traffic.enter_alone(looked) } else { Some(self.traffic.enter()) };
                match passage {
                    Some(passage) => return Ok(passage),
                    None => continue,
                }
            }
            let is_final = calm >= operation::hastened(GRACE).max(GAP) && !obstacles.iter().all(|it| it.may_pass);
            if is_final || operation::pause(operation::hastened(BETWEEN_LOOKS).max(GAP / 2)).await.is_err() {
                let error = refuse(refusal, &obstacles.iter().map(describe).collect::<Vec<_>>());
                return Err(error.at(obstacles.first().map(|it| it.need.path.clone()).unwrap_or_default()));
            }
        }
    }
}

fn describe(Obstacle { problem, help, .. }: &Obstacle) -> String {
    format!("{problem}. {help}").trim_end().to_owned()
}

fn refuse(refusal: &str, reasons: &[String]) -> Error {
    Error::new(format!(
        "{refusal}\n\n{}\n\nPut that right, and apply again. If a later step of this apply would have seen to it, run \
         that step first with `-target`, or apply with {SWITCH}=off in the environment.",
        reasons.join("\n")
    ))
}
