//! What holds for each argument, tried with values that the suite makes up. None of them is sent to a server.

use anyhow::Result;
use serde_json::Value;
use tetra_harness::Action;

use crate::plugin::OrRefused;
use crate::plugin::schema::{Object, Type};
use crate::subject::Subject;
use crate::system::Declared;
use crate::value::{essence, is_empty};

/// An argument's path, and a whole object in which only that argument is different.
type Variant = (String, Value);

pub fn drift(it: &mut Subject) -> Result<()> {
    it.restore()?;
    drift_from_stored(it)
}

/// A state that is wrong about an argument is what drift leaves behind, so a refresh must put it right.
pub fn drift_from_stored(it: &mut Subject) -> Result<()> {
    let (schema, mut kept) = (it.schema(), Vec::new());
    let session = it.outsider.session()?;
    for (path, wrong) in wrong_states(&schema, &it.declared, "", &it.stored.value) {
        if it.fixture.is_exempt(&format!("drift.{path}")) {
            continue;
        }
        let (name, wrong) = (path.split('.').next().unwrap_or_default(), schema.conform(&wrong)?);
        let refreshed = session.refresh(it.kind, &it.stored.with_value(wrong.clone())).or_refused()?;
        if refreshed.is_ok_and(|seen| seen.exists() && essence(&seen.value[name]) == essence(&wrong[name])) {
            let finding = format!("state said {} for {}, and a refresh kept that", wrong[name], it.stored.value[name]);
            kept.push((format!("drift.{path}"), finding));
        }
    }
    drop(session);
    kept.into_iter().for_each(|(name, finding)| it.flag(&name, finding));
    Ok(())
}

/// For each readable argument that can change in place, one state with another value and one that says "none".
fn wrong_states(schema: &Object, declared: &Declared, parent: &str, state: &Value) -> Vec<Variant> {
    let mut variants = Vec::new();
    for (name, attribute) in &schema.0 {
        let (path, value) = (format!("{parent}{name}"), &state[name]);
        let is_hidden = declared.unreadable.contains(&path) || attribute.is_write_only || path == "timeouts";
        if !attribute.is_argument || is_hidden || declared.replacing.contains(&path) {
            continue;
        }
        let mut wrong = Vec::from_iter(attribute.ty.other_than(value).map(|other| (path.clone(), other)));
        if !essence(&declared.readable(&path, value)).is_null() && !value.is_boolean() {
            wrong.push((path.clone(), attribute.ty.zero()));
        }
        match (&attribute.ty, attribute.ty.object(), value) {
            (Type::Object(nested), _, Value::Object(_)) => {
                wrong.extend(wrong_states(nested, declared, &format!("{path}."), value));
            }
            (_, Some(nested), Value::Array(items)) if !items.is_empty() => {
                for (path, first) in wrong_states(nested, declared, &format!("{path}."), &items[0]) {
                    wrong.push((path, [first].into_iter().chain(items[1..].iter().cloned()).collect()));
                }
            }
            _ => {}
        }
        variants.extend(wrong.into_iter().map(|(path, value)| (path, with(state, name, value))));
    }
    variants
}

/// A changed argument is planned or refused, never ignored.
pub fn changes(it: &mut Subject) -> Result<()> {
    it.restore()?;
    let (session, mut ignored) = (it.user.session()?, Vec::new());
    for (name, config) in probes(&it.schema(), &it.declared, &it.before, &it.stored.value) {
        if session.plan(it.kind, &it.stored, &config).or_refused()?.is_ok_and(|plan| plan.action == Action::NoOp) {
            let finding = format!(
                "{} is configured in place of {}, and the plan is empty",
                config[&name], it.stored.value[&name]
            );
            ignored.push((format!("changes.{name}"), finding));
        }
    }
    drop(session);
    ignored.into_iter().for_each(|(name, finding)| it.flag(&name, finding));
    Ok(())
}

/// For each argument a configuration with another value, and one that empties it if it is set and can change in place.
pub fn probes(schema: &Object, declared: &Declared, config: &Value, state: &Value) -> Vec<Variant> {
    let mut probes = Vec::new();
    for (name, attribute) in schema.0.iter().filter(|(_, it)| it.is_argument && !it.is_write_only) {
        let current = if config[name].is_null() { &state[name] } else { &config[name] };
        let can_be_emptied = !is_empty(&config[name]) && !attribute.is_block && !declared.replacing.contains(name);
        let values = attribute.ty.other_than(current).into_iter().chain(can_be_emptied.then(|| attribute.ty.zero()));
        probes.extend(values.map(|value| (name.clone(), with(config, name, value))));
    }
    probes.dedup();
    probes
}

pub fn with(object: &Value, name: &str, value: Value) -> Value {
    let mut object = object.clone();
    object[name] = value;
    object
}
