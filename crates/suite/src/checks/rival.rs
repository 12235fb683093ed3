//! Someone else writes between our plan and our apply.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tetra_harness::Action;

use super::arguments::with;
use crate::plugin::Change;
use crate::subject::{Subject, converge, succeeded};
use crate::value::{entries, leaves};

/// Our apply may fail or keep what they wrote. It may not undo it and succeed.
pub fn write(it: &mut Subject) -> Result<()> {
    if it.fixture.updates() == 0 {
        return Ok(());
    }
    it.restore()?;
    let ours = it.plan(&it.config(&it.fixture.stage(1))?)?;
    ensure!(ours.action == Action::Update, "the first `after` should update, but plans: {ours}");
    let config = match &it.fixture.rival {
        Some(edit) => it.config(&it.fixture.subject().edited([edit]))?,
        None => made_up(it, &ours)?,
    };
    let theirs = converge(&it.outsider, it.kind, &it.stored, &config)?;
    succeeded(theirs.error).context("the rival's update (a `rival` block can say what it writes)")?;

    let error = it.apply(&ours)?;
    let after = it.outsider.session()?.refresh(it.kind, &theirs.stored)?;
    for (name, written) in entries(&config).filter(|(name, written)| it.before[name] != **written) {
        let (old, kept) = (leaves(&it.before[name]), leaves(&after.value[name]));
        let is_lost = leaves(written).iter().any(|leaf| !leaf.is_null() && !old.contains(leaf) && !kept.contains(leaf));
        ensure!(!is_lost, "a rival set `{name}` to {written}, and our apply made it {} ({error:?})", after.value[name]);
    }
    // Whatever state the refusal left, the next apply goes through.
    let plan = it.plan(&it.before.clone())?;
    if plan.action == Action::Update {
        succeeded(it.apply(&plan)?).context("the apply after the rival's")?;
    }
    Ok(())
}

/// A third value for a text or number that the first `after` changes.
fn made_up(it: &Subject, ours: &Change) -> Result<Value> {
    let is_plain = |name: &&String| ours.config[name].is_string() || ours.config[name].is_number();
    let mut names: Vec<_> =
        ours.changed().filter(is_plain).filter(|name| !it.declared.unreadable.contains(*name)).collect();
    names.sort_by_key(|name| !["description", "name"].contains(&name.as_str()));
    let Some(name) = names.first() else {
        bail!("the first `after` changes no readable text or number, so the fixture needs a `rival` block");
    };
    let ty = &it.schema().0[*name].ty;
    let third = std::iter::successors(ty.other_than(&ours.config[name]), |value| ty.other_than(value));
    Ok(with(&it.before, name, third.take(2).find(|value| *value != it.before[name]).unwrap_or_default()))
}
