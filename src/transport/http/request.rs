//! A request as a plain value, which can be sent more than once.

use std::path::PathBuf;

use bytes::Bytes;
use http::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use http::{Method, StatusCode};
use serde::Serialize;

use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

#[derive(Clone)]
pub enum Body {
    Empty,
    Bytes(Bytes),
    /// Streamed from disk, afresh for each attempt.
    File(PathBuf),
}

/// The builder methods never fail: the first mistake is kept, and sending reports it.
#[derive(Clone)]
pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Body,
    pub(super) repeatable: bool,
    pub(super) read_only: bool,
    pub(super) any_origin: bool,
    pub(super) accepted: Vec<StatusCode>,
    pub(super) mistake: Option<Error>,
}

impl Request {
    /// GET, HEAD, PUT and DELETE start out as repeatable; POST and PATCH do not.
    pub fn new(method: Method, url: Url) -> Self {
        Self {
            repeatable: method.is_idempotent(),
            read_only: method.is_safe(),
            method,
            url,
            headers: HeaderMap::new(),
            body: Body::Empty,
            any_origin: false,
            accepted: Vec::new(),
            mistake: None,
        }
    }

    pub fn get(url: Url) -> Self {
        Self::new(Method::GET, url)
    }

    pub fn post(url: Url) -> Self {
        Self::new(Method::POST, url)
    }

    /// Says whether sending this twice does the same as sending it once.
    pub fn repeatable(mut self, repeatable: bool) -> Self {
        self.repeatable = repeatable;
        self
    }

    /// For a POST that leaves nothing behind, such as a login: it is retried and abandoned like a GET.
    pub fn read_only(mut self) -> Self {
        self.read_only = true;
        self.repeatable(true)
    }

    /// For a GET that changes something: it is finished like any write, and its reply can be lost.
    pub fn writing(mut self) -> Self {
        self.read_only = false;
        self
    }

    /// Follows redirects to other origins too, as a download must. No header goes along.
    pub fn redirect_anywhere(mut self) -> Self {
        self.any_origin = true;
        self
    }

    /// Takes `status` as a reply and not as an error, like every 2xx.
    pub fn accept_status(mut self, status: StatusCode) -> Self {
        self.accepted.push(status);
        self
    }

    pub fn query(mut self, name: &str, value: impl AsRef<str>) -> Self {
        self.url.query_pairs_mut().append_pair(name, value.as_ref());
        self
    }

    pub fn header(mut self, name: &str, value: impl AsRef<str>) -> Self {
        if let Err(mistake) = set_header(&mut self.headers, name, value.as_ref()) {
            self.mistake.get_or_insert(mistake);
        }
        self
    }

    /// Keeps a content type that was set before.
    pub fn json(mut self, body: &(impl Serialize + ?Sized)) -> Self {
        self.headers.entry(CONTENT_TYPE).or_insert(HeaderValue::from_static("application/json"));
        match serde_json::to_vec(body) {
            Ok(json) => self.bytes(json),
            Err(error) => {
                self.mistake.get_or_insert(Error::new(ErrorKind::Invalid, format!("cannot encode as JSON: {error}")));
                self
            }
        }
    }

    pub fn form(self, fields: &[(&str, &str)]) -> Self {
        let body = ::url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.header("content-type", "application/x-www-form-urlencoded").bytes(body)
    }

    pub fn bytes(mut self, body: impl Into<Bytes>) -> Self {
        self.body = Body::Bytes(body.into());
        self
    }

    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.body = Body::File(path.into());
        self
    }

    /// The body as it is sent, for signing. Empty for a file.
    pub fn body_bytes(&self) -> &[u8] {
        match &self.body {
            Body::Bytes(bytes) => bytes,
            Body::Empty | Body::File(_) => &[],
        }
    }
}

/// The method and URL, without secrets.
impl std::fmt::Display for Request {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.method, url::redacted(&self.url))
    }
}

/// Sets a header from text that may come from a user. The error never shows the value.
pub fn set_header(headers: &mut HeaderMap, name: &str, value: &str) -> Result<()> {
    let refuse = |cause: &str| Error::new(ErrorKind::Invalid, format!("cannot send the header {name:?}: {cause}"));
    let name = HeaderName::try_from(name).map_err(|_| refuse("its name has a character that HTTP does not allow"))?;
    let mut value = HeaderValue::from_bytes(value.as_bytes())
        .map_err(|_| refuse("its value has a line break or another control character"))?;
    value.set_sensitive(true);
    headers.try_insert(name, value).map(drop).map_err(|_| refuse("there are too many headers"))
}

/// The value of an `Authorization` header for HTTP basic authentication.
pub fn basic_authorization(user: &str, password: &str) -> String {
    use base64::Engine;
    format!("Basic {}", base64::engine::general_purpose::STANDARD.encode(format!("{user}:{password}")))
}
