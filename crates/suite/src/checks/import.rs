//! Importing.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tetra_harness::Action;

use crate::plugin::{Change, Stored};
use crate::subject::{Subject, converge, succeeded};
use crate::value::essence;

/// Kubernetes raises it for a controller's writes too, which may come before or after the apply's last read.
const REVISION: &str = "resource_version";

pub fn of_the_example(it: &mut Subject) -> Result<()> {
    it.restore()?;
    of_stored(it, &it.before.clone())
}

/// The import has the state that the apply left, and the configuration plans no change to it.
pub fn of_stored(it: &mut Subject, config: &Value) -> Result<()> {
    if it.declared.identity.is_empty() {
        return Ok(());
    }
    let plan = plan_import(it, &it.stored, config)?;
    for name in it.schema().0.keys().filter(|name| config[name].is_null() && *name != REVISION) {
        let shown = |of: &Stored| essence(&it.declared.readable(name, &of.value[name]));
        let (applied, imported, check) = (shown(&it.stored), shown(&plan.prior), format!("import.{name}"));
        if applied == imported || it.fixture.is_exempt(&check) {
            continue;
        }
        // The server may have gone on with work that no apply waits for. Then a refresh follows it too.
        if shown(&it.user.session()?.refresh(it.kind, &it.stored)?) != imported {
            it.flag(&check, format!("the apply left {applied}, and the import {imported}"));
        }
    }
    flag_changes(it, "import", &plan);
    Ok(())
}

/// Someone else made the object, in other words with the same meaning.
pub fn spelled_otherwise(it: &mut Subject) -> Result<()> {
    for edit in &it.fixture.spelled {
        it.remove()?;
        let config = it.config(&it.fixture.subject().edited([edit]))?;
        let theirs = converge(&it.outsider, it.kind, &Stored::default(), &config)?;
        it.stored = theirs.stored;
        succeeded(theirs.error).context("the outsider's create")?;
        let plan = plan_import(it, &it.stored, &it.before)?;
        flag_changes(it, "spelled", &plan);
    }
    Ok(())
}

fn plan_import(it: &Subject, of: &Stored, config: &Value) -> Result<Change> {
    let (session, id) = (it.user.session()?, it.import_id(&of.value)?);
    let imported = session.import(it.kind, &id).with_context(|| format!("importing {id:?}"))?;
    ensure!(imported.exists(), "the import of {id:?} found nothing");
    session.plan(it.kind, &imported, config)
}

/// An update may record what the server never tells, and outputs may be unknown because of that.
fn flag_changes(it: &mut Subject, check: &str, plan: &Change) {
    let mut is_explained = plan.action == Action::NoOp;
    for name in plan.changed().filter(|name| !crate::value::is_unknown(&plan.planned.value[name])) {
        let [imported, planned] = [&plan.prior, &plan.planned].map(|of| it.declared.readable(name, &of.value[name]));
        is_explained = true;
        if imported != planned && name != "timeouts" || plan.replacing.contains(name) {
            it.flag(&format!("{check}.{name}"), format!("after the import, the plan is: {plan}"));
        }
    }
    if !is_explained {
        it.flag(check, format!("after the import, the plan is: {plan}"));
    }
}
