//! The checks of a data source that has a fixture.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::checks::{conclude, denial, foreign_404s, maintenance_page};
use crate::peer;
use crate::plugin::{Actor, OrRefused};
use crate::subject::Subject;
use crate::system::System;
use crate::value::{contains_unknown, entries, essence, items};

pub fn run(system: &System, kind: &str) -> Result<()> {
    let fixture = system.data_fixture(kind)?;
    let mut it = Subject::new(system, &fixture)?;
    if let Err(error) = it.make_supports().and_then(|()| check(&mut it)) {
        it.findings.push(format!("[read] {error:#}"));
    }
    conclude(it)
}

/// Tetra reads whatever upstream reads.
pub fn run_with_peer(system: &System, kind: &str) -> Result<()> {
    let fixture = system.data_fixture(kind)?;
    let mut it = Subject::new(system, &fixture)?;
    let compared = it.make_supports().and_then(|()| {
        let theirs = read(&it, &system.upstream(&it.site, &[])?).context("upstream")?;
        let mut ours = read(&it, &it.user)?;
        ours.as_object_mut().into_iter().for_each(|ours| ours.retain(|name, _| theirs.get(name).is_some()));
        Ok(peer::missed(&theirs, &ours))
    });
    let findings = compared.unwrap_or_else(|error| vec![("run".into(), format!("{error:#}"))]);
    peer::judge(it, &format!("data.{kind}"), findings)
}

fn read(it: &Subject, actor: &Actor) -> Result<Value> {
    let config = it.evaluated(&it.fixture.stage(it.fixture.afters.len()))?;
    actor.session()?.look_up(it.kind, &config)
}

fn check(it: &mut Subject) -> Result<()> {
    let (found, expected) = (read(it, &it.user)?, it.expected()?);
    ensure!(entries(&expected).next().is_some(), "the fixture expects nothing");
    ensure!(!contains_unknown(&found), "it leaves a value unknown: {found}");
    for (name, wanted) in entries(&expected).filter(|(name, wanted)| !includes(&found[name], wanted)) {
        it.flag(&format!("expect.{name}"), format!("it is {}, not {wanted}", found[name]));
    }
    for fault in [maintenance_page(), denial()].into_iter().chain(foreign_404s()) {
        let mut first = Some(fault);
        let (spoiled, _) = it.gateway.spoiling(move |_| first.take(), || read(it, &it.user).or_refused());
        if spoiled?.is_ok_and(|spoiled| !includes(&spoiled, &expected)) {
            it.flag("refusals", "a reply that is not the API's word passed for a result");
        }
    }
    if let Some(line) = it.user.leak(it.gateway.schedule.tokens())? {
        it.flag("secrets", format!("a secret is in the log or a diagnostic: {line}"));
    }
    Ok(())
}

/// An object may have further attributes, and a list may be in another order.
fn includes(found: &Value, wanted: &Value) -> bool {
    match wanted {
        Value::Object(fields) => fields.iter().all(|(name, it)| includes(&found[name], it)),
        Value::Array(all) => {
            items(found).len() == all.len() && all.iter().all(|it| items(found).iter().any(|item| includes(item, it)))
        }
        plain => essence(found) == essence(plain) || crate::value::text(found) == crate::value::text(plain),
    }
}
