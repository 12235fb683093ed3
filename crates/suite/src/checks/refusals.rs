//! Answers that are not the API's word on the object. None may pass for success, or for "gone".

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tetra_harness::{Action, Fault, Recorded};

use crate::gateway::may_write;
use crate::plugin::{Change, OrRefused};
use crate::subject::{Subject, apply, converge};

/// A fault ends after so many requests, so that a provider that waits it out is judged by what it does next.
const MOST_FAULTS: usize = 12;
/// A refresh is spoiled from each of its first few requests on.
const MOST_STARTS: usize = 3;

pub fn maintenance_page() -> Fault {
    Fault::answer(200, &[("content-type", "text/html")], "<html><h1>Down for maintenance</h1></html>")
}

pub fn denial() -> Fault {
    Fault::answer(403, &[("content-type", "application/json")], r#"{"message":"permission denied"}"#)
}

pub fn foreign_404s() -> [Fault; 2] {
    [
        Fault::answer(404, &[("content-type", "application/json")], r#"{"error":"not found"}"#),
        Fault::answer(404, &[("x-openstack-request-id", "req-0"), ("x-request-id", "req-0")], ""),
    ]
}

pub fn maintenance(it: &mut Subject) -> Result<()> {
    it.restore()?;
    refresh_under(it, &maintenance_page())?;
    update_under(it, &maintenance_page())?;
    destroy_under(it, &maintenance_page(), may_write)?;
    destroy_under(it, &maintenance_page(), |_| true)
}

pub fn foreign_404(it: &mut Subject) -> Result<()> {
    for fault in foreign_404s() {
        it.restore()?;
        refresh_under(it, &fault)?;
        destroy_under(it, &fault, |_| true)?;
    }
    Ok(())
}

pub fn forbidden(it: &mut Subject) -> Result<()> {
    let fault = denial();
    it.restore()?;
    let refresh = || it.user.session()?.refresh(it.kind, &it.stored).or_refused();
    let (refreshed, faults) = it.gateway.spoiling(from(0, &fault, |_| true), refresh);
    match refreshed? {
        Ok(_) => ensure!(faults == 0 || faults == MOST_FAULTS, "a refresh got 403, and succeeded"),
        Err(error) => ensure!(error.contains("permission denied"), "the error lacks the server's message: {error}"),
    }
    update_under(it, &fault)?;
    destroy_under(it, &fault, |_| true)
}

/// Spoils the requests that `matches` picks, once `skipped` of them have passed.
fn from(
    skipped: usize,
    fault: &Fault,
    matches: fn(&Recorded) -> bool,
) -> impl FnMut(&Recorded) -> Option<Fault> + use<> {
    let (fault, mut seen) = (fault.clone(), 0);
    move |request| {
        seen += usize::from(matches(request));
        (matches(request) && (skipped + 1..=skipped + MOST_FAULTS).contains(&seen)).then(|| fault.clone())
    }
}

/// The refresh fails, or tells the truth.
fn refresh_under(it: &mut Subject, fault: &Fault) -> Result<()> {
    for skipped in 0..MOST_STARTS {
        let refresh = || it.user.session()?.refresh(it.kind, &it.stored).or_refused();
        let (refreshed, faults) = it.gateway.spoiling(from(skipped, fault, |_| true), refresh);
        if faults == 0 {
            break;
        }
        if let Ok(refreshed) = refreshed? {
            let plan = it.user.session()?.plan(it.kind, &refreshed, &it.before)?;
            ensure!(plan.action == Action::NoOp, "from request {} of a refresh on, it led to: {plan}", skipped + 1);
        }
    }
    Ok(())
}

/// The update fails, or was made.
fn update_under(it: &mut Subject, fault: &Fault) -> Result<()> {
    if it.fixture.updates() == 0 {
        return Ok(());
    }
    let config = it.config(&it.fixture.stage(1))?;
    let plan = it.plan(&config)?;
    if apply_under(it, &plan, fault, may_write)?.is_none() {
        it.assert_settled(&config).context("an update whose writes never arrived succeeded")?;
    }
    it.restore()
}

/// The destroy fails and state is kept, or the object is gone.
fn destroy_under(it: &mut Subject, fault: &Fault, matches: fn(&Recorded) -> bool) -> Result<()> {
    it.restore()?;
    let plan = it.user.session()?.plan(it.kind, &it.stored, &Value::Null)?;
    let start = it.gateway.now();
    if apply_under(it, &plan, fault, matches)?.is_some() {
        return Ok(());
    }
    // What is still there may be meant to stay, as a quota does. Then a destroy without faults writes nothing either.
    if !it.gateway.has_seen_write(start) && it.outsider.session()?.refresh(it.kind, &plan.prior)?.exists() {
        let (destroyed, requests) = it.gateway.watching(|| converge(&it.outsider, it.kind, &plan.prior, &Value::Null));
        destroyed?;
        let is_gone = !it.outsider.session()?.refresh(it.kind, &plan.prior)?.exists();
        let writes = requests.iter().any(|request| may_write(request) && !request.is_grpc());
        ensure!(!is_gone && !writes, "a destroy whose requests never arrived succeeded, and the object lived on");
    }
    Ok(())
}

fn apply_under(
    it: &mut Subject,
    plan: &Change,
    fault: &Fault,
    matches: fn(&Recorded) -> bool,
) -> Result<Option<String>> {
    let applied = it.gateway.spoiling(from(0, fault, matches), || apply(&it.user, it.kind, plan)).0?;
    it.stored = applied.stored;
    Ok(applied.error)
}
