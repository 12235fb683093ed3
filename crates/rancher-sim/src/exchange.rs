//! Requests and replies as plain values, so that the APIs need no I/O.

use std::collections::BTreeMap;

use serde_json::{Value, json};

/// A request as it was received.
#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    pub query: BTreeMap<String, String>,
    /// Null when there was no JSON body.
    pub body: Value,
}

pub(crate) struct Reply {
    pub status: u16,
    pub body: Value,
}

/// The error is a reply too; keeping it apart lets handlers use `?`.
pub(crate) type Outcome<T = Reply> = Result<T, Reply>;

impl Reply {
    pub fn ok(body: Value) -> Self {
        Self { status: 200, body }
    }

    pub fn created(body: Value) -> Self {
        Self { status: 201, body }
    }

    pub fn no_content() -> Self {
        Self { status: 204, body: Value::Null }
    }

    pub fn error(status: u16, code: &str, message: impl Into<String>) -> Self {
        Self { status, body: json!({"type": "error", "status": status, "code": code, "message": message.into()}) }
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::error(404, "NotFound", message)
    }

    pub fn not_allowed(message: impl Into<String>) -> Self {
        Self::error(405, "MethodNotAllow", message)
    }

    pub fn invalid_field(code: &str, field: &str) -> Self {
        let mut reply = Self::error(422, code, "");
        reply.body["fieldName"] = field.into();
        reply
    }
}

/// The text of a string, and nothing for any other value.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
