//! Creating, changing and deleting, without faults.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tetra_harness::Action;

use super::{arguments, import};
use crate::plugin::{Change, OrRefused};
use crate::subject::{Subject, apply, converge, succeeded};
use crate::value::{essence, leaves};

pub fn create(it: &mut Subject) -> Result<()> {
    let before = it.before.clone();
    let (plan, start) = (it.plan(&before)?, it.gateway.now());
    let began = std::time::Instant::now();
    let (applied, requests) = it.gateway.watching(|| apply(&it.user, it.kind, &plan));
    it.creation_time = began.elapsed();
    let applied = applied?;
    it.stored = applied.stored;
    succeeded(applied.error)?;
    it.example_state = it.stored.value.clone();
    // A resource's id may hold the server's id among other parts.
    let id = crate::value::text(&it.stored.value["id"]);
    it.creation = (requests, it.gateway.births(start).into_iter().find(|birth| id.contains(&birth.id)));
    it.assert_settled(&before)
}

pub fn update(it: &mut Subject) -> Result<()> {
    let (schema, afters) = (it.schema(), &it.fixture.afters);
    if afters.is_empty() {
        let is_fixed = |name: &String| it.declared.replacing.contains(name) || name == "timeouts";
        let changeable = schema.0.iter().find(|(name, attribute)| attribute.is_argument && !is_fixed(name));
        return changeable.map_or(Ok(()), |(name, _)| bail!("`{name}` can change, so the fixture needs an `after`"));
    }
    it.restore()?;
    let mut config = Value::Null;
    for (number, after) in (1..).zip(afters) {
        config = it.config(&it.fixture.stage(number))?;
        let expected = if after.label.is_some() { Action::Replace } else { Action::Update };
        step(it, &config, expected).with_context(|| format!("`after` number {number}"))?;
    }
    // The last stage may have arguments that the example lacks.
    arguments::drift_from_stored(it)?;
    if let Err(error) = import::of_stored(it, &config) {
        it.flag("import", format!("after the last change: {error:#}"));
    }
    if !it.fixture.is_exempt("revert")
        && let Err(error) = revert(it)
    {
        it.flag("revert", format!("going back to the example: {error:#}"));
    }
    Ok(())
}

fn step(it: &mut Subject, config: &Value, expected: Action) -> Result<()> {
    let plan = it.plan(config)?;
    ensure!(plan.action == expected, "the plan should be {expected:?}, but is: {plan}");
    succeeded(it.apply(&plan)?)?;
    it.assert_settled(config)?;
    if expected == Action::Update { seen_by_others(it, &plan) } else { Ok(()) }
}

/// To someone whose state is from before a change, that change is drift.
fn seen_by_others(it: &mut Subject, change: &Change) -> Result<()> {
    let seen = it.outsider.session()?.refresh(it.kind, &change.prior)?;
    for (name, _) in it.schema().0.iter().filter(|(name, attribute)| attribute.is_argument && *name != "timeouts") {
        let [old, new, seen] =
            [&change.prior, &it.stored, &seen].map(|of| essence(&it.declared.readable(name, &of.value[name])));
        if old != new && seen == old {
            it.flag(&format!("drift.{name}"), format!("someone changed it to {new}, and a refresh still says {old}"));
        }
    }
    Ok(())
}

/// What a plan offers to undo in place must be undone, which also empties what the changes filled.
fn revert(it: &mut Subject) -> Result<()> {
    let before = it.before.clone();
    match it.plan(&before).or_refused()? {
        Ok(plan) if plan.action == Action::Update => step(it, &before, Action::Update),
        _ => Ok(()),
    }
}

pub fn refused(it: &mut Subject) -> Result<()> {
    for edit in &it.fixture.refused {
        it.restore()?;
        let (config, words) = (it.config(&it.fixture.subject().edited([edit]))?, edit.label.as_deref().unwrap_or(""));
        let error = match it.plan(&config).or_refused()? {
            Ok(plan) => it.apply(&plan)?,
            Err(error) => Some(error),
        };
        ensure!(error.as_ref().is_some_and(|error| error.contains(words)), "expected {words:?}, but got {error:?}");
    }
    Ok(())
}

pub fn deleted_outside(it: &mut Subject) -> Result<()> {
    if !it.stored.exists() {
        it.restore()?;
    }
    let (before, removal) = (it.before.clone(), it.plan(&Value::Null)?);
    succeeded(converge(&it.outsider, it.kind, &it.stored, &Value::Null)?.error).context("the outsider's destroy")?;
    let plan = it.plan(&before).context("after someone deleted it")?;
    // What cannot be deleted, such as a quota, is reset.
    let is_reset = plan.action == Action::Update && leaves(&plan.prior.value) != leaves(&removal.prior.value);
    let error = it.apply(&removal)?;
    ensure!(plan.action == Action::Create || is_reset, "someone deleted it, and the plan is: {plan}");
    succeeded(error).context("destroying what someone has just deleted")
}
