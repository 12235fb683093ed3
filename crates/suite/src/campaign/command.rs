//! One apply or destroy of a stack, as a CLI would run it, one resource after another.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use anyhow::Result;
use serde_json::{Value, json};
use tetra_harness::{Action, wait_until};

use super::run::{Harm, Run};
use super::storm::{Event, Storm};
use crate::gateway::{is_preamble, may_write};
use crate::plugin::{Applied, Change, OrRefused, Session, Stored};
use crate::subject::converge;

/// For the request to stop to take effect. A run is valid whichever comes first.
const TIME_TO_STOP: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// With so many of the fixture's updates.
    Apply(usize),
    Destroy,
}

#[derive(Default)]
pub struct Outcome {
    pub error: Option<String>,
    /// The resource whose create was under way when the command failed.
    pub failed_create: Option<usize>,
    pub event: Option<Event>,
    pub changes: Vec<String>,
}

pub struct Command<'a, 'b> {
    pub run: &'a mut Run<'b>,
    pub storm: Arc<Mutex<Storm>>,
    pub outcome: Outcome,
}

impl Command<'_, '_> {
    pub fn execute(&mut self, goal: Goal) -> Result<()> {
        let (user, folder) = (self.run.user, self.run.folder.path().to_owned());
        let indices = 0..self.run.nodes.len();
        let order: Vec<_> = if goal == Goal::Destroy { indices.rev().collect() } else { indices.collect() };
        for is_refresh in [true, false] {
            if is_refresh && self.run.nodes.iter().all(|node| !node.stored.exists()) {
                continue;
            }
            // Upstream may call the server as soon as it is configured, when there is no session to stop or kill yet.
            let Some(session) = self.attempt(None, None, || user.session_in(&folder))? else { break };
            for &index in &order {
                if is_refresh {
                    self.refresh(&session, index)?
                } else {
                    self.change(&session, index, goal)?
                }
                if self.outcome.error.is_some() || !self.run.report.harms.is_empty() {
                    break;
                }
            }
            if self.outcome.event != Some(Event::Kill) {
                self.store()?;
            }
            if self.outcome.error.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// tetra's crash record reads the state file.
    fn store(&self) -> Result<()> {
        let resources = self.run.nodes.iter().filter(|it| it.stored.exists());
        let resources = resources
            .map(|it| json!({"mode": "managed", "type": it.node.kind, "instances": [{"attributes": it.stored.value}]}));
        let state = json!({"resources": resources.collect::<Value>()});
        Ok(fs::write(self.run.folder.path().join("terraform.tfstate"), state.to_string())?)
    }

    fn refresh(&mut self, session: &Session, index: usize) -> Result<()> {
        let entry = self.run.nodes[index].clone();
        let Some(stored) = self.attempt(Some(session), None, || session.refresh(&entry.node.kind, &entry.stored))?
        else {
            return Ok(());
        };
        if entry.stored.exists() && !stored.exists() && !entry.was_deleted && !entry.stored.is_tainted {
            self.run.harm(Harm::FalseDeletion, format!("a refresh dropped {}", entry.node.address));
        }
        self.run.nodes[index].stored = stored;
        Ok(())
    }

    fn change(&mut self, session: &Session, index: usize, goal: Goal) -> Result<()> {
        let (node, stored) = (self.run.nodes[index].node.clone(), self.run.nodes[index].stored.clone());
        let config = match goal {
            Goal::Apply(stage) => self.run.config(index, stage)?,
            Goal::Destroy if stored.exists() => Value::Null,
            Goal::Destroy => return Ok(()),
        };
        if node.is_data {
            let found = self.attempt(Some(session), None, || session.look_up(&node.kind, &config))?;
            found.inspect(|value| node.publish(&mut self.run.scope, value));
            return Ok(());
        }
        let Some(plan) = self.attempt(Some(session), None, || session.plan(&node.kind, &stored, &config))? else {
            return Ok(());
        };
        if plan.action != Action::NoOp {
            self.outcome.changes.push(format!("{}: {plan}", node.address));
            self.apply(session, index, &plan)?;
        }
        node.publish(&mut self.run.scope, &self.run.nodes[index].stored.value);
        Ok(())
    }

    fn apply(&mut self, session: &Session, index: usize, plan: &Change) -> Result<()> {
        let (kind, creates) =
            (self.run.nodes[index].node.kind.clone(), matches!(plan.action, Action::Create | Action::Replace));
        let (start, earlier_blows) = (self.run.gateway.now(), self.storm.lock().unwrap().blows.len());
        self.run.nodes[index].was_deleted |= matches!(plan.action, Action::Delete | Action::Replace);
        self.run.windows.push((start, index, plan.config.clone()));
        self.storm.lock().unwrap().is_creating = plan.action == Action::Create;
        let applied = self.attempt(Some(session), Some((&kind, plan)), || session.apply(&kind, plan))?;
        self.storm.lock().unwrap().is_creating = false;
        if let Some(Applied { stored, error }) = applied {
            self.run.nodes[index].was_deleted &= !creates || error.is_some();
            self.run.nodes[index].stored = stored;
            self.outcome.error = error.or(self.outcome.error.take());
        }
        let stored = self.run.nodes[index].stored.clone();
        // After a killed replacement, state still holds the old object.
        let is_unrecorded = !stored.exists() || self.outcome.event == Some(Event::Kill);
        self.outcome.failed_create = (creates && self.outcome.error.is_some() && is_unrecorded).then_some(index);

        let blows: Vec<_> = self.storm.lock().unwrap().blows[earlier_blows..].iter().map(|it| it.is_passing).collect();
        if plan.action == Action::Create && stored.is_tainted && !blows.is_empty() && !blows.contains(&false) {
            self.run.harm(Harm::NeedlessTaint, format!("{kind} met only passing faults"));
        }
        if plan.action == Action::Delete && !stored.exists() && !blows.is_empty() {
            self.storm.lock().unwrap().is_paused = true;
            self.check_deletion(&kind, &plan.prior, start)?;
            self.storm.lock().unwrap().is_paused = false;
        }
        Ok(())
    }

    /// What is still there may be meant to stay, as a quota does. Then a destroy without faults leaves it too.
    fn check_deletion(&mut self, kind: &str, prior: &Stored, start: usize) -> Result<()> {
        let exchanges = self.run.gateway.schedule.exchanges(start);
        if exchanges.iter().any(|it| may_write(&it.request) && !is_preamble(&it.request)) {
            return Ok(());
        }
        let (outsider, session) = (self.run.outsider, self.run.outsider.session()?);
        let prior = session.take_over(kind, self.run.user, prior)?;
        if session.refresh(kind, &prior)?.exists() {
            converge(outsider, kind, &prior, &Value::Null)?;
            if !outsider.session()?.refresh(kind, &prior)?.exists() {
                self.run.harm(Harm::FalseDeletion, format!("the destroy of {kind} succeeded, and it lived on"));
            }
        }
        Ok(())
    }

    /// Makes a call, and meanwhile carries out the event that the storm asks for. `None` if the call failed.
    fn attempt<T: Send>(
        &mut self,
        session: Option<&Session>,
        applying: Option<(&str, &Change)>,
        call: impl FnOnce() -> Result<T> + Send,
    ) -> Result<Option<T>> {
        let result = thread::scope(|scope| -> Result<_> {
            let call = scope.spawn(call);
            let storm = self.storm.clone();
            let is_due = || storm.lock().unwrap().due.as_ref().is_some_and(|(_, gate)| gate.arrived() > 0);
            wait_until("the call's end, or an event", || call.is_finished() || is_due());
            let due = storm.lock().unwrap().due.take();
            if let Some((event, gate)) = due {
                let carried_out = session.map_or(Ok(()), |session| self.carry_out(event, session, applying));
                gate.open();
                carried_out?;
            }
            Ok(call.join().unwrap())
        })?;
        let stopped = self.outcome.event.filter(|event| *event != Event::Rival);
        self.outcome.error = stopped.map(|event| format!("{event:?}"));
        if stopped == Some(Event::Kill) {
            return Ok(None);
        }
        Ok(result.or_refused()?.map_err(|error| self.outcome.error = Some(error)).ok())
    }

    fn carry_out(&mut self, event: Event, session: &Session, applying: Option<(&str, &Change)>) -> Result<()> {
        self.outcome.event = Some(event);
        match (event, applying) {
            (Event::Kill, _) => session.kill(),
            (Event::CtrlC, _) => {
                session.stop()?;
                thread::sleep(TIME_TO_STOP);
            }
            (Event::Rival, Some((kind, plan))) => {
                self.storm.lock().unwrap().is_paused = true;
                self.run.let_rival_create(kind, &plan.config)?;
                self.storm.lock().unwrap().is_paused = false;
            }
            (Event::Rival, None) => {}
        }
        Ok(())
    }
}
