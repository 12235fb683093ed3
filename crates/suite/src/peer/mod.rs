//! The same fixture on upstream's binary: state moves both ways, and the two plan and write alike.

mod writes;

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tetra_harness::{Exchange, glob};

use crate::checks::{conclude, probes};
use crate::plugin::{Actor, Change, OrRefused, Stored};
use crate::subject::{Subject, converge, plan, succeeded};
use crate::system::System;
use crate::value::{contains_unknown, essence};

/// Each finding with its name.
type Findings = Vec<(String, String)>;

pub fn run(system: &System, kind: &str) -> Result<()> {
    let fixture = system.fixture(kind)?;
    let mut subject = Subject::new(system, &fixture)?;
    let mut findings = Findings::new();
    if let Err(error) = subject.prepare().and_then(|()| compare(&subject, &mut findings)) {
        findings.push(("run".into(), format!("{error:#}")));
    }
    judge(subject, kind, findings)
}

/// Cleans up, and fails with the findings that are not deliberate.
pub fn judge(mut subject: Subject, kind: &str, findings: Findings) -> Result<()> {
    let listed = deliberate_differences(subject.system)?;
    let lines = listed.lines().filter(|line| !line.starts_with('#'));
    let deliberate: Vec<_> = lines.filter_map(|line| Some(line.split_once(' ')?.0)).collect();
    for (name, finding) in findings.into_iter().map(|(name, finding)| (format!("{kind}.{name}"), finding)) {
        if !deliberate.iter().any(|pattern| glob(pattern, &name)) {
            subject.flag(&name, finding);
        }
    }
    conclude(subject)
}

/// The provider's lists in `testdata/peers`, of which each family may have its own.
fn deliberate_differences(system: &System) -> Result<String> {
    let mut listed = String::new();
    for entry in fs::read_dir(system.checkout.join("testdata/peers"))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(system.provider) {
            listed += &fs::read_to_string(entry.path())?;
        }
    }
    Ok(listed)
}

/// Where upstream has read a value, and tetra another.
pub fn missed(theirs: &Value, ours: &Value) -> Findings {
    let differing = writes::differing("state", theirs, ours).into_iter().filter(|it| !essence(it.1).is_null());
    differing.map(|(name, theirs, ours)| (name, format!("upstream has {theirs}, tetra {ours}"))).collect()
}

fn compare(it: &Subject, findings: &mut Findings) -> Result<()> {
    let upstream = it.system.upstream(&it.site, &[it.kind])?;
    let stages = (0..=it.fixture.updates()).map(|stage| upstream.known(it.kind, &it.config(&it.fixture.stage(stage))?));
    let mut pair = Pair { it, upstream: &upstream, stages: stages.collect::<Result<_>>()?, findings };
    pair.stages.dedup();
    pair.defaults()?;

    let mut stored = Stored::default();
    let theirs = pair.upstream_first(&mut stored);
    let deleted_by_us = pair.destroy(&it.user, &upstream, &stored)?;
    let (mut theirs, unsettled) = theirs?;

    let mut stored = Stored::default();
    let ours = pair.tetra_first(&mut stored, &unsettled);
    theirs.push(pair.destroy(&upstream, &it.user, &stored)?);
    let ours = [ours?, vec![deleted_by_us]].concat();
    if it.system.is_simulated {
        pair.findings.extend(writes::differences(&theirs, &ours, &Value::from(pair.stages.clone()).to_string()));
    }
    Ok(())
}

struct Pair<'a> {
    it: &'a Subject<'a>,
    upstream: &'a Actor,
    /// The example and each update, without tetra's additions.
    stages: Vec<Value>,
    findings: &'a mut Findings,
}

/// What reached the server in each step.
type Traffic = Vec<Vec<Exchange>>;

impl Pair<'_> {
    /// An argument that is left out gets the same value, wherever both know it at plan time.
    fn defaults(&mut self) -> Result<()> {
        let create = |actor| plan(actor, self.it.kind, &Stored::default(), &self.stages[0]);
        let (theirs, ours) =
            (create(self.upstream).context("upstream's plan")?.planned, create(&self.it.user)?.planned);
        for (name, _) in self.upstream.schemas.resource(self.it.kind)?.0.iter().filter(|(_, it)| it.is_argument) {
            let (theirs, ours) = (&theirs.value[name], &self.upstream.known(self.it.kind, &ours.value)?[name]);
            let are_known = !contains_unknown(theirs) && !contains_unknown(ours);
            if are_known && essence(theirs) != essence(ours) {
                self.findings.push((format!("default.{name}"), format!("upstream plans {theirs}, tetra {ours}")));
            }
        }
        Ok(())
    }

    /// Also gives the attributes on which upstream does not settle with its own state.
    fn upstream_first(&mut self, stored: &mut Stored) -> Result<(Traffic, BTreeSet<String>)> {
        let (kind, mut traffic, mut unsettled) = (self.it.kind, Traffic::new(), BTreeSet::new());
        for (stage, config) in self.stages.clone().iter().enumerate() {
            match self.apply(self.upstream, stored, config) {
                // The steps before it are still compared, in both directions.
                Err(error) if stage > 0 => {
                    self.findings.push(("upstream_update".into(), format!("step {stage}: {error:#}")));
                    self.stages.truncate(stage);
                    break;
                }
                applied => traffic.push(applied.with_context(|| format!("upstream, step {stage}"))?),
            }
            let own = plan(self.upstream, kind, stored, config).context("upstream's plan")?;
            unsettled.extend(own.changed().cloned());
            let ours = match self.plan_after(&self.it.user, self.upstream, stored, config) {
                Err(error) if error.to_string().contains("TETRA_ACCEPT=") => {
                    self.findings.push(("acceptance".into(), format!("step {stage}: {error}")));
                    continue;
                }
                plan => plan?,
            };
            for name in ours.changed().filter(|name| !contains_unknown(&ours.planned.value[name])) {
                self.findings.push((
                    format!("to_tetra.{name}"),
                    format!("step {stage}: tetra plans {ours}\nupstream plans {own}"),
                ));
            }
            self.compare_states(&own.prior.value, &ours.prior.value)?;
            if stage == 0 {
                self.compare_replacement(&own, &ours)?;
            }
        }
        Ok((traffic, unsettled))
    }

    fn tetra_first(&mut self, stored: &mut Stored, unsettled: &BTreeSet<String>) -> Result<Traffic> {
        let mut traffic = Traffic::new();
        for (stage, config) in self.stages.clone().iter().enumerate() {
            traffic.push(self.apply(&self.it.user, stored, config).with_context(|| format!("tetra, step {stage}"))?);
            let theirs = self.plan_after(self.upstream, &self.it.user, stored, config)?;
            let is_cause =
                |name: &&String| !contains_unknown(&theirs.planned.value[name]) || theirs.replacing.contains(*name);
            for name in theirs.changed().filter(is_cause).filter(|name| !unsettled.contains(*name)) {
                self.findings.push((format!("to_upstream.{name}"), format!("step {stage}: upstream plans {theirs}")));
            }
        }
        Ok(traffic)
    }

    /// Of one object, tetra reads whatever upstream reads.
    fn compare_states(&mut self, theirs: &Value, ours: &Value) -> Result<()> {
        let ours = self.upstream.known(self.it.kind, ours)?;
        self.findings.extend(missed(theirs, &ours));
        Ok(())
    }

    fn compare_replacement(&mut self, theirs: &Change, ours: &Change) -> Result<()> {
        let (kind, sessions) = (self.it.kind, [self.upstream.session()?, self.it.user.session()?]);
        let schema = self.upstream.schemas.resource(kind)?;
        for (name, config) in probes(schema, &self.it.declared, &theirs.config, &theirs.prior.value) {
            // A plan of upstream's that the CLIs would not take is as good as refused.
            let theirs = sessions[0].plan(kind, &theirs.prior, &config);
            let ours = sessions[1].plan(kind, &ours.prior, &config).or_refused()?;
            if let (Ok(theirs), Ok(ours)) = (theirs, ours)
                && theirs.replacing.contains(&name) != ours.replacing.contains(&name)
            {
                let finding =
                    format!("for {}, upstream plans {:?} and tetra {:?}", config[&name], theirs.action, ours.action);
                self.findings.push((format!("replacement.{name}"), finding));
            }
        }
        Ok(())
    }

    fn plan_after(&self, actor: &Actor, from: &Actor, stored: &Stored, config: &Value) -> Result<Change> {
        let (kind, session) = (self.it.kind, actor.session()?);
        let refreshed = session.refresh(kind, &session.take_over(kind, from, stored)?)?;
        ensure!(refreshed.exists(), "the object is gone after the switch");
        session.plan(kind, &refreshed, config)
    }

    fn apply(&self, actor: &Actor, stored: &mut Stored, config: &Value) -> Result<Vec<Exchange>> {
        let start = self.it.gateway.now();
        let applied = converge(actor, self.it.kind, stored, config)?;
        *stored = applied.stored;
        succeeded(applied.error)?;
        Ok(self.it.gateway.schedule.exchanges(start))
    }

    fn destroy(&self, actor: &Actor, maker: &Actor, stored: &Stored) -> Result<Vec<Exchange>> {
        if !stored.exists() {
            return Ok(Vec::new());
        }
        let mut stored = actor.session()?.take_over(self.it.kind, maker, stored)?;
        self.apply(actor, &mut stored, &Value::Null).context("destroying after the switch")
    }
}
