//! Replies, and what an error reply means.

use std::time::{Duration, SystemTime};

use bytes::Bytes;
use http::{HeaderMap, StatusCode};
use serde::Deserialize;

use super::Request;
use super::footprint::{self, ALWAYS_ALLOWED_MIB, MOST_GROWTH};
use crate::transport::url::Url;
use crate::transport::{Error, ErrorKind, Result};

const LONGEST_MESSAGE: usize = 2000;
const LONGEST_EXCERPT: usize = 300;

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// Empty after a download.
    pub body: Bytes,
    pub request_id: Option<String>,
    /// What was asked for.
    pub url: Url,
    /// The request in words, for errors.
    pub(super) subject: String,
    pub(super) read_only: bool,
}

/// What an API says in an error reply.
#[derive(Debug, Default)]
pub struct Fault {
    pub message: String,
    pub code: Option<String>,
    /// Overrides the kind that follows from the status. `Unavailable` has the request retried.
    pub kind: Option<ErrorKind>,
    pub hint: Option<String>,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        std::str::from_utf8(self.headers.get(name)?.as_bytes()).ok()
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    /// Whether this is a web page, as gateways send during maintenance. Some APIs do send one with a 201 or 202.
    pub fn is_page(&self) -> bool {
        self.status == StatusCode::OK && self.body.trim_ascii_start().starts_with(b"<")
    }

    /// The error for a success that is not the API's own.
    pub(super) fn foreign(&self, request: &Request) -> Error {
        let detail = format!("this is not the API's reply: {}", excerpt(&self.text()));
        self.error(request.kind_when_unanswered(), detail.trim_end_matches([' ', ':']))
            .with_hint("Something else has answered in its place. Check the endpoint URL, and any gateway or proxy.")
    }

    /// An empty body reads as `null`. Nesting is limited to serde_json's 128 levels.
    pub fn json<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        if footprint::is_excessive(&self.body) {
            return Err(self.unusable(format!(
                "its values are so many and so small that reading them would pass the limit of {MOST_GROWTH} times \
                 its size, or {ALWAYS_ALLOWED_MIB} MiB, in memory"
            )));
        }
        let body: &[u8] = if self.body.trim_ascii().is_empty() { b"null" } else { &self.body };
        serde_json::from_slice(body).map_err(|error| match error.classify() {
            // serde quotes the offending value, which can be a secret.
            serde_json::error::Category::Data if !error.to_string().starts_with("missing field") => {
                self.unusable(format!("JSON of another shape at line {}, column {}", error.line(), error.column()))
            }
            _ => self.unusable(format!("not the expected JSON: {error}")),
        })
    }

    /// The error for a successful reply that makes no sense. After a write, that is a lost reply.
    pub fn unusable(&self, cause: impl std::fmt::Display) -> Error {
        let kind = if self.read_only { ErrorKind::Other } else { ErrorKind::ReplyLost };
        self.error(kind, &format!("the reply is unusable ({cause})"))
    }

    /// The error that this reply stands for. `fault` is `None` if something other than the API spoke.
    pub(super) fn refusal(&self, request: &Request, fault: Option<Fault>) -> Error {
        let from_api = fault.is_some();
        let Fault { message, code, kind, mut hint } =
            fault.unwrap_or_else(|| Fault { message: excerpt(&self.text()), ..Fault::default() });
        let kind = kind.unwrap_or_else(|| match self.status.as_u16() {
            404 | 410 if from_api => ErrorKind::NotFound,
            404 | 410 => {
                hint = Some("This is not the API's own \"not found\". Check the endpoint URL, and any proxy.".into());
                ErrorKind::Other
            }
            400 | 413 | 415 | 422 => ErrorKind::Invalid,
            401 => ErrorKind::Unauthorized,
            403 => ErrorKind::Forbidden,
            409 | 412 | 423 => ErrorKind::Conflict,
            405 | 406 | 501 => ErrorKind::Unsupported,
            // Swift's rate limiter answers 498.
            408 | 429 | 498 => ErrorKind::Unavailable,
            502..=504 => request.kind_when_unanswered(),
            500.. if !request.repeatable => ErrorKind::ReplyLost,
            _ => ErrorKind::Other,
        });
        Error { code, hint, ..self.error(kind, &shorten(message.trim(), LONGEST_MESSAGE)) }
    }

    pub(super) fn error(&self, kind: ErrorKind, detail: &str) -> Error {
        let separator = if detail.is_empty() { "" } else { ": " };
        let status = format!("{} {}", self.status.as_u16(), self.status.canonical_reason().unwrap_or_default());
        Error {
            status: Some(self.status.as_u16()),
            request_id: self.request_id.clone(),
            ..Error::new(kind, format!("{} answered {}{separator}{detail}", self.subject, status.trim_end()))
        }
    }

    /// `Retry-After`, as seconds or as a date. A date counts from the server's clock where that is known.
    pub(super) fn retry_after(&self) -> Option<Duration> {
        let value = self.header("retry-after")?.trim();
        if let Ok(seconds) = value.parse() {
            return Some(Duration::from_secs(seconds));
        }
        let now = self.header("date").and_then(|date| httpdate::parse_http_date(date).ok());
        httpdate::parse_http_date(value).ok()?.duration_since(now.unwrap_or_else(SystemTime::now)).ok()
    }
}

/// The words of a plain or HTML error page, on one short line.
pub fn excerpt(page: &str) -> String {
    let outside_tags = page.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let words: Vec<_> = outside_tags.flat_map(str::split_whitespace).take(LONGEST_EXCERPT).collect();
    shorten(&words.join(" "), LONGEST_EXCERPT)
}

/// Also drops control characters, with which a server could rewrite the user's terminal.
fn shorten(text: &str, limit: usize) -> String {
    let mut printable = text.chars().filter(|c| *c == '\n' || !c.is_control());
    let mut short: String = printable.by_ref().take(limit).collect();
    short.extend(printable.next().map(|_| '…'));
    short
}
