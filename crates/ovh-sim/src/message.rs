//! Requests and replies as plain values.

use std::collections::BTreeMap;

use serde_json::{Value, json};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    /// The path and query as they were sent, which is what a signature covers.
    pub target: String,
    /// The decoded segments of the path.
    pub segments: Vec<String>,
    pub query: Vec<(String, String)>,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }
}

/// A request, and the status it got: none if the connection was dropped.
#[derive(Clone, Debug)]
pub struct Call {
    pub request: Request,
    pub status: Option<u16>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: Value,
    pub headers: Vec<(&'static str, String)>,
}

/// A refusal is a reply too, so `?` sends it.
pub type Outcome<T = ()> = Result<T, Reply>;

impl Reply {
    pub fn new(status: u16, body: Value) -> Self {
        Self { status, body, headers: Vec::new() }
    }

    pub fn error(status: u16, class: &str, message: &str) -> Self {
        Self::new(status, json!({ "class": class, "message": message }))
    }

    pub fn invalid(message: impl AsRef<str>) -> Self {
        Self::error(400, "Client::BadRequest::InvalidParameter", message.as_ref())
    }

    pub fn conflict(class: &str, message: impl AsRef<str>) -> Self {
        Self::error(409, &format!("Client::Conflict::{class}"), message.as_ref())
    }

    pub fn no_route() -> Self {
        Self::error(404, "Client::NotFound", "Got an invalid (or empty) URL")
    }

    pub fn no_service() -> Self {
        Self::error(404, "Client::NotFound", "This service does not exist")
    }

    /// API v1's word for any kind of object.
    pub fn no_object(id: &str) -> Self {
        Self::error(404, "Client::NotFound", &format!("The requested object (id = {id}) does not exist"))
    }

    pub fn missing(noun: &str, id: &str) -> Self {
        Self::error(404, &format!("Client::NotFound::{noun}DoesNotExist"), &format!("{noun} {id} does not exist"))
    }
}

/// Refuses the request with a 400 unless `condition` holds.
pub fn require(condition: bool, message: impl AsRef<str>) -> Outcome {
    if condition { Ok(()) } else { Err(Reply::invalid(message)) }
}

/// The text of a value, empty if it has none.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of a value, none if it is not a list.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
