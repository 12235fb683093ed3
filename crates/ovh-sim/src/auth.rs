//! The three ways to authenticate: signed requests, OAuth2 and a fixed access token.

use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde_json::json;
use sha1::{Digest, Sha1};

use crate::message::{Outcome, Reply, Request};

pub const APPLICATION_KEY: &str = "simulated-application-key";
pub const APPLICATION_SECRET: &str = "simulated-application-secret";
pub const CONSUMER_KEY: &str = "simulated-consumer-key";
pub const CLIENT_ID: &str = "simulated-client-id";
pub const CLIENT_SECRET: &str = "simulated-client-secret";
pub const ACCESS_TOKEN: &str = "simulated-access-token";

/// OVHcloud does not publish its tolerance.
const CLOCK_TOLERANCE_SECONDS: u64 = 180;

pub struct Auth {
    clock_skew: i64,
    issued: HashSet<String>,
}

impl Auth {
    pub fn new(clock_skew: i64) -> Self {
        Self { clock_skew, issued: HashSet::new() }
    }

    pub fn now(&self) -> i64 {
        Timestamp::now().as_second().saturating_add(self.clock_skew)
    }

    pub fn expire_tokens(&mut self) {
        self.issued.clear();
    }

    /// The client-credentials grant, with the client named in a Basic header or in the form.
    pub fn issue_token(&mut self, request: &Request) -> Outcome<Reply> {
        let has = |field: &str| request.body.split('&').any(|sent| sent == field);
        let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("{CLIENT_ID}:{CLIENT_SECRET}")));
        let in_form = has(&format!("client_id={CLIENT_ID}")) && has(&format!("client_secret={CLIENT_SECRET}"));
        if request.header("authorization") != Some(&basic) && !in_form {
            let body = json!({ "error": "invalid_client", "error_description": "client authentication failed" });
            return Err(Reply::new(401, body));
        }
        if !has("grant_type=client_credentials") || !has("scope=all") {
            return Err(Reply::new(400, json!({ "error": "invalid_request" })));
        }
        let token = uuid::Uuid::new_v4().to_string();
        self.issued.insert(token.clone());
        Ok(Reply::new(
            200,
            json!({ "access_token": token, "token_type": "Bearer", "expires_in": 3599, "scope": "all" }),
        ))
    }

    pub fn check(&self, request: &Request) -> Outcome {
        let unauthorized = || Reply::error(401, "Client::Unauthorized", "You must login first");
        if let Some(token) = request.header("authorization").and_then(|value| value.strip_prefix("Bearer ")) {
            return if token == ACCESS_TOKEN || self.issued.contains(token) { Ok(()) } else { Err(unauthorized()) };
        }
        let header = |name| request.header(name).ok_or_else(unauthorized);
        if header("x-ovh-application")? != APPLICATION_KEY {
            return Err(Reply::error(403, "Client::Forbidden", "This application key is invalid"));
        }
        if header("x-ovh-consumer")? != CONSUMER_KEY {
            return Err(Reply::error(403, "Client::Forbidden", "This credential does not exist"));
        }
        let timestamp = header("x-ovh-timestamp")?;
        if !timestamp.parse().is_ok_and(|sent: i64| sent.abs_diff(self.now()) <= CLOCK_TOLERANCE_SECONDS) {
            return Err(Reply::error(400, "Client::BadRequest", "Query out of time"));
        }
        let url = format!("http://{}{}", header("host")?, request.target);
        let signed = [APPLICATION_SECRET, CONSUMER_KEY, &request.method, &url, &request.body, timestamp].join("+");
        if header("x-ovh-signature")? != format!("$1${}", hex::encode(Sha1::digest(signed))) {
            return Err(Reply::error(400, "Client::BadRequest", "Invalid signature"));
        }
        Ok(())
    }
}
