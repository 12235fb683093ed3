//! Comparing what the servers made with state, and doing what an error asks of the user.

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tetra_harness::wait_until;

use super::command::{Goal, Outcome};
use super::run::{Entry, Harm, Rival, Run};
use crate::checks::with;
use crate::gateway::Birth;
use crate::plugin::Stored;
use crate::subject::{converge, succeeded};

/// An object that a node's create made and that state does not hold, with that create's configuration.
struct Stray {
    birth: Birth,
    node: usize,
    config: Value,
}

impl Run<'_> {
    pub fn audit(&mut self, before: &[Entry], outcome: &Outcome, is_calm: bool) -> Result<()> {
        self.dismiss_rival()?;
        let error = outcome.error.clone().unwrap_or_default();
        let is_announced = error.to_lowercase().contains("import");
        let strays = self.strays();
        for stray in &strays {
            if holds(before, &stray.birth) {
                self.harm(Harm::FalseDeletion, format!("state forgot {:?}", stray.birth));
            } else if self.has_twin(stray) {
                self.harm(Harm::Duplicate, format!("{:?} has a twin", stray.birth));
            } else if !is_announced || outcome.failed_create != Some(stray.node) {
                self.harm(Harm::Orphan, format!("state lacks {:?}", stray.birth));
            }
        }
        let earlier = outcome.failed_create.and_then(|node| self.nodes[node].was_announced);
        match earlier {
            _ if !self.report.harms.is_empty() => return Ok(()),
            // An object that has only a name shows itself by being in the way.
            Some(was_announced) if is_calm && (was_announced || is_announced) => {
                self.report.announced += 1;
                self.report.is_handed_over = true;
            }
            Some(_) if is_calm => self.harm(Harm::Orphan, "an earlier create is in the way".into()),
            None if is_calm && outcome.error.is_some() => {
                self.harm(Harm::Unconverged, "that should have succeeded".into())
            }
            _ => {}
        }
        if let Some(node) = outcome.failed_create {
            self.nodes[node].was_announced = Some(is_announced || earlier == Some(true));
        }
        // The next apply would wait for that until its timeout.
        self.report.is_handed_over |= error.contains("an administrator can reset it");
        if is_announced { self.delete_and_forget(&error, &strays, &[]) } else { Ok(()) }
    }

    /// A killed CLI has stored nothing. The user applies again, which must stop and name all that was made.
    pub fn audit_kill(&mut self, goal: Goal, before: Vec<Entry>, killed: &Outcome) -> Result<()> {
        let lost = std::mem::replace(&mut self.nodes, before);
        let is_new = |(lost, kept): &(&Entry, &Entry)| {
            lost.stored.exists() && (!kept.stored.exists() || kept.stored.is_tainted && !lost.stored.is_tainted)
        };
        let made: Vec<Entry> = lost.iter().zip(&self.nodes).filter(is_new).map(|(lost, _)| lost.clone()).collect();
        self.nodes.iter_mut().zip(&lost).for_each(|(kept, lost)| {
            kept.was_deleted |= lost.was_deleted || lost.stored.value != kept.stored.value && kept.stored.is_tainted
        });
        let strays = self.strays();
        if goal == Goal::Destroy || made.is_empty() && killed.failed_create.is_none() {
            return Ok(());
        }
        killed.failed_create.into_iter().for_each(|node| self.nodes[node].was_announced = Some(false));
        lost.iter().zip(&mut self.nodes).filter(|(lost, _)| lost.stored.exists()).for_each(|(_, kept)| {
            kept.was_announced = kept.was_announced.or(Some(false)).filter(|_| !kept.stored.exists());
        });

        let before = self.nodes.clone();
        let again = self.execute(goal, None)?;
        let Some(error) = again.error.as_ref().filter(|error| error.contains("tetra recover")) else {
            return self.audit(&before, &again, true);
        };
        for stray in &strays {
            let is_unknown = killed.failed_create == Some(stray.node) && error.contains("may ");
            if !error.contains(&stray.birth.id) && !is_unknown {
                self.harm(Harm::Orphan, format!("the next apply does not name {:?}", stray.birth));
            }
        }
        self.nodes.iter_mut().for_each(|entry| entry.was_announced = entry.was_announced.and(Some(true)));
        let under_way: Vec<_> = strays.into_iter().filter(|stray| !holds(&made, &stray.birth)).collect();
        self.delete_and_forget(error, &under_way, &made)
    }

    fn strays(&self) -> Vec<Stray> {
        let mut strays: Vec<Stray> = Vec::new();
        for (start, node, config) in self.windows.iter().rev().filter(|(.., config)| !config.is_null()) {
            for birth in self.gateway.births(*start) {
                let is_spare = birth.path.ends_with("/tokens") && self.fixture.is_exempt("campaign.tokens");
                if !is_spare && !holds(&self.nodes, &birth) && strays.iter().all(|stray| stray.birth != birth) {
                    strays.push(Stray { birth, node: *node, config: config.clone() });
                }
            }
        }
        strays
    }

    fn has_twin(&self, stray: &Stray) -> bool {
        let is_twin = |other: &Stray| other.node == stray.node && other.birth.id != stray.birth.id;
        let is_in_state =
            |other: &Birth| other.path == stray.birth.path && holds(&self.nodes[stray.node..=stray.node], other);
        self.strays().iter().any(is_twin) || self.gateway.births(0).iter().any(is_in_state)
    }

    /// As the errors ask: `strays` are imported and destroyed, as are the objects of a lost state.
    fn delete_and_forget(&mut self, error: &str, strays: &[Stray], lost: &[Entry]) -> Result<()> {
        self.report.announced += strays.len() + lost.len();
        for Stray { birth, node, config } in strays {
            let kind = &self.nodes[*node].node.kind;
            // Kubernetes does not know by which id Rancher knows its cluster.
            let cluster = config["cluster_id"].as_str().filter(|_| birth.path.starts_with("/k8s/"));
            let state = with(config, "id", json!(cluster.map_or(String::new(), |it| format!("{it}.")) + &birth.id));
            let id = match error.split('"').find(|it| it.ends_with(&birth.id) && *it != birth.id) {
                Some(named) => named.to_owned(),
                None => self.system.fixture(kind)?.import_id(&self.system.types[kind].identity, &state)?,
            };
            let imported = self.outsider.session()?.import(kind, &id).with_context(|| format!("importing {id}"))?;
            self.destroy(kind, &imported)?;
        }
        for Entry { node, stored, .. } in lost.iter().rev() {
            self.destroy(&node.kind, &self.outsider.session()?.take_over(&node.kind, self.user, stored)?)?;
        }
        let mut forget = Command::new(&self.system.tetra);
        forget.args(["recover", "--forget-all"]).current_dir(&self.folder).env_clear().env("HOME", self.folder.path());
        // It leaves alone a run whose sweeper has yet to notice that the CLI has ended.
        wait_until("tetra recover to forget everything", || {
            let forgotten = forget.output().unwrap();
            let said = String::from_utf8_lossy(&forgotten.stderr);
            assert!(forgotten.status.success(), "tetra recover: {said}");
            !said.contains("still at work")
        });
        Ok(())
    }

    fn destroy(&self, kind: &str, stored: &Stored) -> Result<()> {
        succeeded(converge(self.outsider, kind, stored, &Value::Null)?.error).context("the outsider's destroy")
    }

    pub fn let_rival_create(&mut self, kind: &str, config: &Value) -> Result<()> {
        let start = self.gateway.now();
        // It fails if an earlier request has made something that is in its way.
        let stored = converge(self.outsider, kind, &Stored::default(), config)?.stored;
        self.rival =
            Some(Rival { kind: kind.into(), config: config.clone(), stored, births: self.gateway.births(start) });
        Ok(())
    }

    /// A name that the server keeps unique, and that was free, is proof enough to adopt an object.
    fn dismiss_rival(&mut self) -> Result<()> {
        let Some(Rival { kind, config, stored, births }) = self.rival.take() else { return Ok(()) };
        let is_ours = |entry: &Entry| {
            entry.node.kind == kind && entry.stored.exists() && entry.stored.value["id"] == stored.value["id"]
        };
        if !self.nodes.iter().any(is_ours) {
            return self.destroy(&kind, &stored);
        }
        if births.iter().any(|birth| stored.value["id"] == birth.id) {
            let twin = converge(self.outsider, &kind, &Stored::default(), &config)?;
            self.destroy(&kind, &twin.stored)?;
            if twin.error.is_none() {
                self.harm(Harm::WrongAdoption, format!("someone else made {}", stored.value["id"]));
            }
        }
        Ok(())
    }
}

fn holds(state: &[Entry], birth: &Birth) -> bool {
    state.iter().any(|entry| entry.stored.value.to_string().contains(&birth.id))
}
