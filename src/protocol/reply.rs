//! What every call shares: decoding, the stop signal, panics, secrets in messages, and the log line.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::AssertUnwindSafe;
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::peer::Peer;
use super::wire::attribute_path::step::Selector;
use super::{codec, wire};
use crate::framework::{Error, ResourceType, Result};
use crate::model::{Diagnostic, Diagnostics, Object, Path, Severity, Step, Value};
use crate::transport::operation;

/// Masking anything shorter would garble messages, and give the secret away by its place in them.
const SHORTEST_MASKED_SECRET: usize = 8;

/// One call being answered.
#[derive(Default)]
pub struct Exchange {
    pub diagnostics: Diagnostics,
    /// Servers sometimes quote a rejected request in their errors.
    secrets: BTreeSet<String>,
    /// The CLI quotes the line that a diagnostic points at, even if a secret is written there.
    secret_arguments: BTreeSet<String>,
}

impl Exchange {
    pub fn decode(&mut self, schema: &Object, sent: Option<wire::DynamicValue>) -> Result<Value> {
        let mut value = schema.shape(decode(sent)?);
        schema.walk(&mut value, &mut |object, value| {
            for attribute in object.attributes.iter().filter(|it| it.is_sensitive) {
                let text = value.get(&attribute.name).as_str().filter(|text| text.len() >= SHORTEST_MASKED_SECRET);
                self.secrets.extend(text.map(str::to_owned));
                self.secret_arguments.insert(attribute.name.clone());
            }
        });
        Ok(value)
    }

    fn to_wire(&self, diagnostic: &Diagnostic) -> wire::Diagnostic {
        let mask = |text: &String| {
            self.secrets.iter().rev().fold(text.clone(), |text, secret| text.replace(secret, "********"))
        };
        let severity = match diagnostic.severity {
            Severity::Error => wire::diagnostic::Severity::Error,
            Severity::Warning | Severity::Loss => wire::diagnostic::Severity::Warning,
        };
        let is_secret = |step: &Step| matches!(step, Step::Attribute(name) if self.secret_arguments.contains(name));
        let (place, mut detail) = (&diagnostic.path, mask(&diagnostic.detail));
        let is_about_secret = place.0.iter().any(is_secret);
        if is_about_secret && !diagnostic.summary.contains(&format!("`{place}`")) {
            detail = format!("{detail}\n\nThis is about `{place}`.").trim_start().to_owned();
        }
        wire::Diagnostic {
            severity: severity.into(),
            summary: mask(&diagnostic.summary),
            detail,
            attribute: (!place.0.is_empty() && !is_about_secret).then(|| path(place)),
        }
    }
}

/// Runs `work` for one call. Every failure is a diagnostic, never a gRPC status: the Pulumi bridge
/// takes most statuses for success.
pub async fn answer<T: Default>(
    (action, type_name): (&str, &str),
    session: &Peer,
    work: impl for<'a> FnOnce(&'a Peer, &'a mut Exchange) -> BoxFuture<'a, Result<T>>,
) -> (T, Vec<wire::Diagnostic>) {
    let started = Instant::now();
    let mut exchange = Exchange::default();
    let work = AssertUnwindSafe(operation::run(session.stop.clone(), work(session, &mut exchange)));
    let result = work.catch_unwind().await.unwrap_or_else(|panic| Err(Error::from_panic(&*panic)));
    let reply = result.unwrap_or_else(|error| {
        exchange.diagnostics.error(error.path, format!("Cannot {action} {type_name}"), error.cause.to_string());
        T::default()
    });
    let outcome = if exchange.diagnostics.has_errors() { "failed" } else { "ok" };
    tracing::debug!("{action} {type_name}: {outcome} in {:.1?}", started.elapsed());
    (reply, exchange.diagnostics.0.iter().map(|it| exchange.to_wire(it)).collect())
}

pub fn find<'a, T>(types: &'a BTreeMap<&str, T>, name: &str) -> Result<&'a T> {
    types.get(name).ok_or_else(|| {
        Error::new(format!("tetra does not serve {name}. Run `tetra check` to see all that this configuration lacks."))
    })
}

pub fn decode(sent: Option<wire::DynamicValue>) -> Result<Value> {
    let decoded = match sent.unwrap_or_default() {
        wire::DynamicValue { msgpack, .. } if !msgpack.is_empty() => codec::from_msgpack(&msgpack),
        wire::DynamicValue { json, .. } if !json.is_empty() => codec::from_json(&json),
        _ => Ok(Value::Null),
    };
    decoded.map_err(|error| Error::new(error.to_string()))
}

pub fn decode_stored(stored: Option<wire::RawState>) -> Result<Value> {
    let wire::RawState { json, flatmap } = stored.unwrap_or_default();
    if json.is_empty() && !flatmap.is_empty() {
        return Err(Error::new(
            "The state is in the format of Terraform 0.11. Refresh it once with the upstream provider.",
        ));
    }
    decode(Some(wire::DynamicValue { json, msgpack: Vec::new() }))
}

pub fn encode(value: Value) -> Option<wire::DynamicValue> {
    Some(wire::DynamicValue { msgpack: codec::to_msgpack(value), json: Vec::new() })
}

pub fn identity(resource: &ResourceType, object: &Value) -> Option<wire::Identity> {
    resource.identity_of(object).map(|identity| wire::Identity { identity_data: encode(identity) })
}

pub fn path(path: &Path) -> wire::AttributePath {
    let selector = |step: &Step| match step {
        Step::Attribute(name) => Selector::AttributeName(name.clone()),
        Step::Index(index) => Selector::ElementKeyInt(i64::try_from(*index).unwrap_or(i64::MAX)),
        Step::Key(key) => Selector::ElementKeyString(key.clone()),
    };
    wire::AttributePath {
        steps: path.0.iter().map(|step| wire::attribute_path::Step { selector: Some(selector(step)) }).collect(),
    }
}
