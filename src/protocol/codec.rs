//! Values on the wire: msgpack in calls, JSON in stored state. Neither needs the schema, which
//! afterwards only has to tell numbers sent as text from text.

use std::collections::BTreeMap;

use rmpv::Value as Pack;
use serde_json::value::RawValue;

use crate::model::{Number, Value};

/// Far beyond any of our schemas, and far below what the stack can take.
const DEEPEST_NESTING: usize = 64;
const UNKNOWN_EXTENSION: i8 = 0;

#[derive(Debug, thiserror::Error)]
pub enum Malformed {
    #[error("malformed msgpack: {0}")]
    Msgpack(#[from] rmpv::decode::Error),
    #[error("malformed JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the value holds {0}")]
    Content(&'static str),
    #[error("the value is nested more than {DEEPEST_NESTING} levels deep")]
    TooDeep,
}

pub fn from_msgpack(mut bytes: &[u8]) -> Result<Value, Malformed> {
    // The reader spends two of its steps on each level, and up to three on a leaf.
    unpack(rmpv::decode::read_value_with_max_depth(&mut bytes, 2 * DEEPEST_NESTING + 3)?)
}

fn unpack(packed: Pack) -> Result<Value, Malformed> {
    let number = |number: Option<Number>| number.map(Value::Number).ok_or(Malformed::Content("NaN"));
    let text = |packed: Pack| String::try_from(packed).map_err(|_| Malformed::Content("text that is not UTF-8"));
    match packed {
        Pack::Nil => Ok(Value::Null),
        // Every extension is an unknown. Number 12 adds what is known about it, which we do not use.
        Pack::Ext(..) => Ok(Value::Unknown),
        Pack::Boolean(flag) => Ok(flag.into()),
        Pack::Integer(integer) => {
            number(integer.as_i64().map(Number::Integer).or_else(|| Number::parse(&integer.to_string())))
        }
        Pack::F32(float) => number(Number::from_exact_float(float.into())),
        Pack::F64(float) => number(Number::from_exact_float(float)),
        Pack::String(_) | Pack::Binary(_) => text(packed).map(Value::String),
        Pack::Array(items) => items.into_iter().map(unpack).collect::<Result<_, _>>().map(Value::List),
        Pack::Map(entries) => entries
            .into_iter()
            .map(|(key, entry)| Ok((text(key)?, unpack(entry)?)))
            .collect::<Result<_, _>>()
            .map(Value::Map),
    }
}

pub fn to_msgpack(value: Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Writing to a Vec cannot fail.
    let _ = rmpv::encode::write_value(&mut bytes, &pack(value));
    bytes
}

fn pack(value: Value) -> Pack {
    match value {
        Value::Null => Pack::Nil,
        Value::Unknown => Pack::Ext(UNKNOWN_EXTENSION, vec![0]),
        Value::Bool(flag) => flag.into(),
        Value::Number(Number::Integer(integer)) => integer.into(),
        // As in the CLI itself, a float carries only fractions that it holds exactly, and infinity.
        Value::Number(number) => match number.as_exact_float() {
            Some(float) if float.fract() != 0.0 => float.into(),
            _ => number.to_string().into(),
        },
        Value::String(text) => text.into(),
        Value::List(items) => Pack::Array(items.into_iter().map(pack).collect()),
        Value::Map(entries) => Pack::Map(entries.into_iter().map(|(key, entry)| (key.into(), pack(entry))).collect()),
    }
}

pub fn from_json(bytes: &[u8]) -> Result<Value, Malformed> {
    parse(serde_json::from_slice(bytes)?, DEEPEST_NESTING)
}

/// Goes through raw text, because a parsed JSON number would be rounded to a float.
fn parse(raw: &RawValue, levels_left: usize) -> Result<Value, Malformed> {
    let text = raw.get();
    let child = |raw: &RawValue| parse(raw, levels_left.checked_sub(1).ok_or(Malformed::TooDeep)?);
    Ok(match text.as_bytes().first() {
        Some(b'n') => Value::Null,
        Some(b't' | b'f') => Value::Bool(serde_json::from_str(text)?),
        Some(b'"') => Value::String(serde_json::from_str(text)?),
        Some(b'[') => {
            Value::List(serde_json::from_str::<Vec<&RawValue>>(text)?.into_iter().map(child).collect::<Result<_, _>>()?)
        }
        Some(b'{') => {
            let entries = serde_json::from_str::<BTreeMap<String, &RawValue>>(text)?.into_iter();
            Value::Map(entries.map(|(key, raw)| Ok((key, child(raw)?))).collect::<Result<_, Malformed>>()?)
        }
        _ => Value::Number(Number::parse(text).ok_or(Malformed::Content("a malformed number"))?),
    })
}

#[cfg(test)]
mod tests;
