//! Creates that meet faults. Whatever the server made must end up in state or in the error, and nothing else may.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tetra_harness::{Fault, Gate, Recorded, wait_until};

use super::arguments::with;
use crate::gateway::{Birth, may_write};
use crate::plugin::{Applied, Change, Stored};
use crate::subject::{self, Subject, apply, converge, succeeded};
use crate::value::{is_unknown, text};

/// More than a fixed number of quick retries would outlast.
const STORM_LENGTH: usize = 9;
/// A late create lands when the provider has made so many more requests, or has ended.
const LATENESS: usize = 5;
/// Far more than the timeout of two seconds, even on a loaded machine, and less than any default.
const TIME_TO_GIVE_UP: Duration = Duration::from_secs(60);

/// 429 before the create, and 503 and 429 while it is awaited, taint nothing. Nor do they stop a refresh.
pub fn storm(it: &mut Subject) -> Result<()> {
    let (plan, start) = plan_creation(it, &it.before.clone())?;
    let (mut writes, mut reads) = (0, 0);
    let storm = move |request: &Recorded| {
        if may_write(request) {
            writes += 1;
            return (writes <= if request.is_grpc() { STORM_LENGTH } else { 2 }).then(|| Fault::status(429));
        }
        reads += usize::from(writes > 2);
        (1..=STORM_LENGTH).contains(&reads).then(|| Fault::status([503, 429][reads % 2]))
    };
    let applied = it.gateway.spoiling(storm, || apply(&it.user, it.kind, &plan)).0?;
    let error = applied.error.clone();
    account_for(it, start, applied)?;
    succeeded(error).context("a create did not outlast a storm")?;

    let mut requests = 0..STORM_LENGTH;
    let storm = move |_: &Recorded| requests.next().map(|_| Fault::status(503));
    let refreshed = it.gateway.spoiling(storm, || it.user.session()?.refresh(it.kind, &it.stored)).0;
    ensure!(refreshed.context("a refresh did not outlast a storm")?.exists(), "a refresh in a storm dropped it");
    Ok(())
}

/// A gateway answers the create with 504, and passes it on later.
pub fn late(it: &mut Subject) -> Result<()> {
    landing_when(it, |since, _| since > LATENESS)
}

/// The same, but it is passed on side by side with the provider's second try.
pub fn together(it: &mut Subject) -> Result<()> {
    if it.fixture.may_take_twins { landing_when(it, |_, request| may_write(request)) } else { Ok(()) }
}

/// `lands` is given each later request, and how many there have been.
fn landing_when(it: &mut Subject, lands: fn(usize, &Recorded) -> bool) -> Result<()> {
    // Which gRPC call creates is not known, so each has its turn.
    let calls = it.creation.0.iter().filter(|request| request.is_grpc()).count();
    for skipped in 0..calls.max(1) {
        let (plan, start) = plan_creation(it, &it.before.clone())?;
        let (gate, mut since) = (Gate::default(), 0);
        let (mut create, landing) = (at_create(it, skipped, Fault::Late(504, gate.clone())), gate.clone());
        let late = move |request: &Recorded| {
            since += usize::from(landing.arrived() > 0);
            if since > 0 && lands(since, request) {
                landing.open();
            }
            create(request)
        };
        let (applied, _) = it.gateway.spoiling(late, || apply(&it.user, it.kind, &plan));
        gate.open();
        account_for(it, start, applied?)?;
    }
    Ok(())
}

/// The create gets 503 and never arrives, while someone else makes an object just like it.
pub fn look_alike(it: &mut Subject) -> Result<()> {
    // An object without an id of the server's is its name, whoever made it.
    if it.creation.1.is_none() {
        return Ok(());
    }
    let (plan, _) = plan_creation(it, &it.before.clone())?;
    let gate = Gate::default();
    let ((applied, theirs, start), _) = it.gateway.spoiling(at_create(it, 0, Fault::Lost(503, gate.clone())), || {
        thread::scope(|scope| {
            let ours = scope.spawn(|| apply(&it.user, it.kind, &plan));
            wait_until("the create", || gate.arrived() > 0 || ours.is_finished());
            let theirs = converge(&it.outsider, it.kind, &Stored::default(), &it.before);
            let start = it.gateway.now();
            gate.open();
            (ours.join().unwrap(), theirs, start)
        })
    });
    let (applied, theirs) = (applied?, theirs?);
    succeeded(theirs.error).context("the rival's create")?;
    let is_adopted = applied.stored.value["id"] == theirs.stored.value["id"];
    // A name that the server keeps unique, and that was free, is proof enough.
    let twin = is_adopted.then(|| converge(&it.outsider, it.kind, &Stored::default(), &it.before)).transpose()?;
    for stored in twin.iter().map(|twin| &twin.stored).chain([&theirs.stored]) {
        succeeded(converge(&it.outsider, it.kind, stored, &Value::Null)?.error).context("the rival's destroy")?;
    }
    match twin {
        Some(twin) => {
            ensure!(twin.error.is_some(), "it adopted {}, which someone else made", theirs.stored.value["id"])
        }
        None => account_for(it, start, applied)?,
    }
    Ok(())
}

/// After the create every request hangs, and the timeout is short.
pub fn stall(it: &mut Subject) -> Result<()> {
    let schema = it.schema();
    if !schema.0.get("timeouts").and_then(|block| block.ty.object()).is_some_and(|it| it.0.contains_key("create")) {
        return Ok(());
    }
    // Long enough for the write itself to be answered. If it is not, only a birth shows what must be cleaned up.
    let margin = if it.creation.1.is_some() { 2 } else { 4 };
    let timeout = format!("{}s", (it.creation_time * margin).as_secs().clamp(2, 20));
    let (plan, start) = plan_creation(it, &with(&it.before, "timeouts", json!({"create": timeout})))?;
    let (gate, mut has_written) = (Gate::default(), false);
    let held = gate.clone();
    let stall = move |request: &Recorded| {
        let fault = has_written.then(|| Fault::Lost(504, held.clone()));
        has_written |= may_write(request);
        fault
    };
    let ((applied, is_in_time), _) = it.gateway.spoiling(stall, || {
        let (done, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let watch = scope.spawn(move || {
                let is_in_time = ended.recv_timeout(TIME_TO_GIVE_UP) != Err(mpsc::RecvTimeoutError::Timeout);
                gate.open();
                is_in_time
            });
            let applied = apply(&it.user, it.kind, &plan);
            drop(done);
            (applied, watch.join().unwrap())
        })
    });
    let mut applied = applied?;
    // No request could take the creation mark off, so that is left to the next apply.
    if applied.error.is_none() {
        it.gateway.drain();
        let plan = subject::plan(&it.user, it.kind, &applied.stored, &it.before)?;
        let is_marked = |name: &String| text(&plan.prior.value[name]).contains("tetra-creating-");
        let is_incidental = |name: &String| name == "timeouts" || is_unknown(&plan.planned.value[name]);
        if plan.changed().any(is_marked) && plan.changed().all(|name| is_incidental(name) || is_marked(name)) {
            applied = apply(&it.user, it.kind, &plan)?;
        }
    }
    account_for(it, start, applied)?;
    ensure!(is_in_time, "with `create = {timeout:?}` it still waited after {TIME_TO_GIVE_UP:?}");
    Ok(())
}

fn plan_creation(it: &mut Subject, config: &Value) -> Result<(Change, usize)> {
    it.remove()?;
    Ok((it.plan(config)?, it.gateway.now()))
}

/// Gives `fault` to the request that makes the object, or else to the first write after `skipped`.
fn at_create(it: &Subject, mut skipped: usize, fault: Fault) -> impl FnMut(&Recorded) -> Option<Fault> + use<> {
    let (path, mut fault) = (it.creation.1.as_ref().map(|birth| birth.path.clone()), Some(fault));
    move |request| {
        if !may_write(request) || path.as_ref().is_some_and(|path| *path != crate::gateway::path(request)) {
            return None;
        }
        fault.take_if(|_| skipped.checked_sub(1).inspect(|left| skipped = *left).is_none())
    }
}

/// Compares what a create left in state with what the server made since `start`, and deletes any stray.
fn account_for(it: &mut Subject, start: usize, Applied { stored, error }: Applied) -> Result<()> {
    it.gateway.drain();
    it.stored = stored;
    let is_announced = error.as_ref().is_some_and(|error| error.to_lowercase().contains("import"));
    let Some(sample) = it.creation.1.clone() else { return account_for_named(it, error, is_announced) };

    let mut made = it.gateway.births(start);
    made.retain(|birth| birth.path == sample.path);
    let is_stored = |birth: &Birth| text(&it.stored.value["id"]).contains(&birth.id);
    let import = |birth: &Birth| {
        it.outsider.session()?.import(it.kind, &it.import_id(&it.example_state)?.replace(&sample.id, &birth.id))
    };
    // The gateway does not see a delete that is an action, nor a server dropping what it has accepted.
    made.retain(|birth| is_stored(birth) || !import(birth).is_ok_and(|found| !found.exists()));
    let strays: Vec<&Birth> = made.iter().filter(|birth| !is_stored(birth)).collect();
    let remove = |stray: &&Birth| succeeded(converge(&it.outsider, it.kind, &import(stray)?, &Value::Null)?.error);
    let removed = strays.iter().try_for_each(remove);
    ensure!(made.len() <= 1, "one create made {} objects ({error:?})", made.len());
    ensure!(strays.is_empty() || is_announced, "{strays:?} is neither in state nor in the error ({error:?})");
    removed.context("importing and destroying what the error announced")?;
    if error.is_none() {
        let plan = it.plan(&it.before.clone())?;
        ensure!(plan.changed().all(|name| name == "timeouts"), "after the create, the plan is: {plan}");
    }
    Ok(())
}

/// The next apply must succeed, unless the error said to import.
fn account_for_named(it: &mut Subject, error: Option<String>, is_announced: bool) -> Result<()> {
    let before = it.before.clone();
    if error.is_some() {
        let plan = it.plan(&before)?;
        if let Some(again) = it.apply(&plan)? {
            it.stored = it.user.session()?.import(it.kind, &it.import_id(&it.example_state)?).context(again.clone())?;
            ensure!(is_announced, "the error ({error:?}) does not say to import, and the next apply fails: {again}");
            return Ok(());
        }
    }
    // Only `timeouts` may differ.
    let plan = it.plan(&before)?;
    ensure!(plan.changed().all(|name| name == "timeouts"), "after the create ({error:?}), the plan is: {plan}");
    Ok(())
}
