//! One seeded run: create and update under faults, converge without, and destroy under faults.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;

use super::command::{Command, Goal, Outcome};
use super::storm::{Event, Storm};
use crate::fixture::{Fixture, Node};
use crate::gateway::{Birth, Gateway};
use crate::plugin::{Actor, Stored};
use crate::system::System;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    /// An object exists that state does not hold, and no error says so.
    Orphan,
    /// One resource has two objects.
    Duplicate,
    /// State holds an object that someone else made.
    WrongAdoption,
    /// State forgot an object that still exists.
    FalseDeletion,
    /// A create met only passing faults, and its object is to be replaced.
    NeedlessTaint,
    /// Without faults, apply or destroy failed, or left a plan.
    Unconverged,
    /// A secret is in the log or a diagnostic.
    Leak,
}

#[derive(Default)]
pub struct Report {
    pub faults: usize,
    pub events: Vec<Event>,
    /// Commands that met faults and no event, and how many of them succeeded.
    pub stormy_commands: usize,
    pub ridden_out: usize,
    /// Objects that were not in state, of which an error warned.
    pub announced: usize,
    /// Whether it ended early, at an error whose advice the suite cannot follow: to import an object whose id it cannot
    /// tell, or to ask an administrator.
    pub is_handed_over: bool,
    pub harms: Vec<Harm>,
    /// Each command with its faults and its error.
    pub story: String,
}

#[derive(Clone)]
pub struct Entry {
    pub node: Node,
    pub stored: Stored,
    /// Whether a command has set out to delete the object.
    pub was_deleted: bool,
    /// Whether a create has failed or been killed, and if so whether an error said that its object may exist.
    pub was_announced: Option<bool>,
}

/// What someone else has made during the current command.
pub struct Rival {
    pub kind: String,
    pub config: Value,
    pub stored: Stored,
    pub births: Vec<Birth>,
}

pub struct Run<'a> {
    pub system: &'a System,
    pub fixture: &'a Fixture,
    pub gateway: &'a Gateway,
    /// The implementation under test. The outsider is always tetra.
    pub user: &'a Actor,
    pub outsider: &'a Actor,
    pub folder: TempDir,
    pub scope: Value,
    pub nodes: Vec<Entry>,
    /// For each change so far: when it began, of which node it was, and its configuration.
    pub windows: Vec<(usize, usize, Value)>,
    pub rival: Option<Rival>,
    pub report: Report,
}

/// Without a seed there are no faults.
pub fn run(system: &System, kind: &str, seed: Option<u64>, is_upstream: bool) -> Result<Report> {
    let (fixture, gateway, folder) = (system.fixture(kind)?, Gateway::new(system.new_id), TempDir::new()?);
    let (site, stack) = ((system.site)(&fixture.login, &gateway.schedule), fixture.stack());
    let kinds: Vec<_> = stack.iter().filter(|node| !node.is_data).map(|node| node.kind.as_str()).collect();
    let user = if is_upstream { system.upstream(&site, &kinds)? } else { system.tetra(&site)? };
    let entry = |node| Entry { node, stored: Stored::default(), was_deleted: false, was_announced: None };
    let mut run = Run {
        system,
        fixture: &fixture,
        gateway: &gateway,
        user: &user,
        outsider: &system.tetra(&site)?,
        scope: fixture.scope(&site.variables, folder.path())?,
        folder,
        nodes: stack.into_iter().map(entry).collect(),
        windows: Vec::new(),
        rival: None,
        report: Report { story: format!("{kind}\n"), ..Report::default() },
    };
    run.play(seed).map_err(|error| anyhow::anyhow!("{error:#}\n{}", run.report.story))?;
    if let Some(line) = user.leak(gateway.schedule.tokens())? {
        run.harm(Harm::Leak, line);
    }
    Ok(run.report)
}

impl Run<'_> {
    fn play(&mut self, seed: Option<u64>) -> Result<()> {
        let updates = self.fixture.updates();
        let storm = |stage: u64| seed.map(|seed| 3 * seed + stage);
        self.command(Goal::Apply(0), storm(0))?;
        // An update may only be valid after the one before it.
        self.command(Goal::Apply(updates.min(1)), storm(1))?;
        if !self.command(Goal::Apply(updates.min(1)), None)?.changes.is_empty() {
            let left = self.command(Goal::Apply(updates.min(1)), None)?.changes;
            if !left.is_empty() {
                self.harm(Harm::Unconverged, format!("the plan should be empty: {}", left.join("\n")));
            }
        }
        self.command(Goal::Destroy, storm(2))?;
        if self.nodes.iter().any(|entry| entry.stored.exists()) {
            self.command(Goal::Destroy, None)?;
        }
        Ok(())
    }

    /// Harm ends a run, since what follows would only show the same harm again.
    fn command(&mut self, goal: Goal, seed: Option<u64>) -> Result<Outcome> {
        if !self.report.harms.is_empty() || self.report.is_handed_over {
            return Ok(Outcome::default());
        }
        let before = self.nodes.clone();
        let outcome = self.execute(goal, seed)?;
        if outcome.event == Some(Event::Kill) {
            self.audit_kill(goal, before, &outcome)?;
        } else if self.report.harms.is_empty() {
            self.audit(&before, &outcome, seed.is_none())?;
        }
        Ok(outcome)
    }

    pub fn execute(&mut self, goal: Goal, seed: Option<u64>) -> Result<Outcome> {
        let storm = Arc::new(Mutex::new(seed.map(Storm::new).unwrap_or_default()));
        let script = storm.clone();
        self.gateway.schedule.script(move |request| script.lock().unwrap().draw(request));
        let mut command = Command { run: self, storm: storm.clone(), outcome: Outcome::default() };
        let executed = command.execute(goal);
        let outcome = command.outcome;
        self.gateway.schedule.calm();
        storm.lock().unwrap().land_what_is_late();
        self.gateway.drain();

        let (report, blows) = (&mut self.report, std::mem::take(&mut storm.lock().unwrap().blows));
        report.story += &format!("== {goal:?}\n");
        report.story.extend(blows.iter().map(|blow| format!("  {}\n", blow.story)));
        report.story.extend(outcome.changes.iter().chain(&outcome.error).map(|line| format!("{line}\n")));
        report.faults += blows.len();
        report.events.extend(outcome.event);
        if outcome.event.is_none() && !blows.is_empty() {
            report.stormy_commands += 1;
            report.ridden_out += usize::from(outcome.error.is_none());
        }
        executed.map(|()| outcome)
    }

    pub fn config(&self, index: usize, stage: usize) -> Result<Value> {
        let Entry { node, stored, .. } = &self.nodes[index];
        let node = if index + 1 == self.nodes.len() { &self.fixture.stage(stage) } else { node };
        let config = node.config(&self.scope, &stored.value)?;
        if node.is_data { Ok(config) } else { self.user.known(&node.kind, &config) }
    }

    pub fn harm(&mut self, harm: Harm, evidence: String) {
        self.report.harms.push(harm);
        self.report.story += &format!("!! {harm:?}: {evidence}\n");
    }
}
