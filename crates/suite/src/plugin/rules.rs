//! What the CLIs propose to a provider, and what they demand of its answers.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::schema::{Object, Type};
use crate::value::{contains_unknown, entries, is_unknown, items};

/// The configuration, with the prior value of each computed attribute that it leaves out.
pub fn propose(object: &Object, prior: &Value, config: &Value) -> Value {
    if !config.is_object() {
        return config.clone();
    }
    let proposals = object.0.iter().map(|(name, attribute)| {
        let (prior, config) = (&prior[name], &config[name]);
        let is_kept = attribute.is_computed && config.is_null();
        (name, if is_kept { prior.clone() } else { propose_within(&attribute.ty, prior, config) })
    });
    proposals.collect()
}

fn propose_within(ty: &Type, prior: &Value, config: &Value) -> Value {
    match (ty, config) {
        (Type::Object(object), _) => propose(object, prior, config),
        (Type::List(element), Value::Array(items)) => {
            items.iter().enumerate().map(|(index, item)| propose_within(element, &prior[index], item)).collect()
        }
        (Type::Map(element), Value::Object(entries)) => {
            entries.iter().map(|(key, entry)| (key, propose_within(element, &prior[key], entry))).collect()
        }
        (Type::Set(element), Value::Array(configured)) => {
            let counterpart = |item| items(prior).iter().find(|prior| propose_within(element, prior, item) == **prior);
            configured.iter().map(|item| counterpart(item).unwrap_or(item).clone()).collect()
        }
        _ => config.clone(),
    }
}

/// A plan has the configured value or the prior one, and makes up a value only where the schema says that it may.
pub fn check_plan(object: &Object, prior: &Value, config: &Value, planned: &Value) -> Result<()> {
    for (name, attribute) in &object.0 {
        let (prior, config, planned) = (&prior[name], &config[name], &planned[name]);
        if attribute.is_write_only {
            ensure!(planned.is_null(), "{name}: is write-only, but is in the plan");
            continue;
        }
        let keeps_prior = planned == prior && !prior.is_null() && !config.is_null() && !attribute.is_block;
        if planned == config || keeps_prior || attribute.is_computed && config.is_null() {
            continue;
        }
        match (&attribute.ty, attribute.ty.object()) {
            (Type::Object(nested), _) if config.is_object() && planned.is_object() => {
                check_plan(nested, prior, config, planned).context(name.clone())?;
            }
            (Type::List(_), Some(nested)) if planned.is_array() && items(planned).len() == items(config).len() => {
                for (index, planned) in items(planned).iter().enumerate() {
                    check_plan(nested, &prior[index], &config[index], planned).context(name.clone())?;
                }
            }
            (Type::Map(_), Some(nested)) if entries(planned).map(|it| it.0).eq(entries(config).map(|it| it.0)) => {
                for (key, planned) in entries(planned) {
                    check_plan(nested, &prior[key], &config[key], planned).context(name.clone())?;
                }
            }
            // The elements of a set cannot be paired.
            (Type::Set(_), Some(_)) if planned.is_array() && items(planned).len() == items(config).len() => {}
            _ => anyhow::bail!("{name}: {config} is configured, but {planned} is planned"),
        }
    }
    Ok(())
}

/// What a plan knew stays as it was.
pub fn check_outcome(object: &Object, planned: &Value, actual: &Value) -> Result<()> {
    for (name, attribute) in &object.0 {
        let (planned, actual) = (&planned[name], &actual[name]);
        ensure!(fulfils(&attribute.ty, planned, actual), "{name}: {planned} was planned, but it became {actual}");
    }
    Ok(())
}

fn fulfils(ty: &Type, planned: &Value, actual: &Value) -> bool {
    if !contains_unknown(planned) || is_unknown(planned) {
        return is_unknown(planned) || planned == actual;
    }
    let (expected, found) = (items(planned), items(actual));
    match ty {
        Type::Object(object) => actual.is_object() && check_outcome(object, planned, actual).is_ok(),
        Type::List(element) => {
            expected.len() == found.len() && expected.iter().zip(found).all(|(one, other)| fulfils(element, one, other))
        }
        Type::Set(element) => {
            found.len() <= expected.len()
                && expected.iter().all(|one| found.iter().any(|other| fulfils(element, one, other)))
        }
        Type::Map(element) => {
            entries(planned).count() == entries(actual).count()
                && entries(planned).all(|(key, entry)| fulfils(element, entry, &actual[key]))
        }
        _ => false,
    }
}
