//! Terraform's values, held as JSON. The schema says whether an array is a set.

use anyhow::{Context, Result};
use rmpv::Value as Pack;
use serde_json::{Value, json};

/// Stands for a value that is not known until apply.
const UNKNOWN: &str = "(known after apply)";

pub fn is_unknown(value: &Value) -> bool {
    value == UNKNOWN
}

pub fn contains_unknown(value: &Value) -> bool {
    leaves(value).into_iter().any(is_unknown)
}

/// Null, or what Go calls a zero value.
pub fn is_empty(value: &Value) -> bool {
    [json!(null), json!(""), json!(0), json!(false), json!([]), json!({})].contains(value)
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The plain values at any depth.
pub fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(entries) => entries.values().flat_map(leaves).collect(),
        plain => vec![plain],
    }
}

/// As a template would print it.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// What is left when order, and the difference between null and empty, are set aside.
pub fn essence(value: &Value) -> Value {
    let essence = match value {
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(essence).filter(|item| !item.is_null()).collect();
            items.sort_by_key(Value::to_string);
            items.into()
        }
        Value::Object(entries) => {
            entries.iter().map(|(key, entry)| (key, essence(entry))).filter(|(_, entry)| !entry.is_null()).collect()
        }
        plain => plain.clone(),
    };
    if is_empty(&essence) { Value::Null } else { essence }
}

pub fn to_msgpack(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &pack(value)).expect("a Vec takes any write");
    bytes
}

fn pack(value: &Value) -> Pack {
    match value {
        Value::Null => Pack::Nil,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.to_string().into(), Pack::from),
        Value::String(_) if is_unknown(value) => Pack::Ext(0, vec![0]),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => Pack::Array(items.iter().map(pack).collect()),
        Value::Object(entries) => Pack::Map(entries.iter().map(|(key, it)| (key.as_str().into(), pack(it))).collect()),
    }
}

pub fn from_msgpack(mut bytes: &[u8]) -> Result<Value> {
    if bytes.is_empty() { Ok(Value::Null) } else { unpack(&rmpv::decode::read_value(&mut bytes)?) }
}

fn unpack(packed: &Pack) -> Result<Value> {
    let text = |packed: &Pack| packed.as_str().map(str::to_owned).context("the provider sent text that is not UTF-8");
    Ok(match packed {
        Pack::Nil => Value::Null,
        Pack::Ext(..) => UNKNOWN.into(),
        Pack::Boolean(flag) => (*flag).into(),
        Pack::Integer(integer) => integer.to_string().parse()?,
        Pack::F32(float) => float.to_string().parse()?,
        Pack::F64(float) => float.to_string().parse()?,
        Pack::String(_) | Pack::Binary(_) => text(packed)?.into(),
        Pack::Array(items) => items.iter().map(unpack).collect::<Result<_>>()?,
        Pack::Map(entries) => entries.iter().map(|(key, it)| Ok((text(key)?, unpack(it)?))).collect::<Result<_>>()?,
    })
}
