//! Logins and API tokens. Rancher shows a token only to its owner, and its secret only once.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Client, Type};
use crate::transport::http::{self, Fault, Method, Reply, Request};
use crate::transport::json::text;
use crate::transport::{Error, ErrorKind, OrAbsent, Result, operation};

/// How long a token that is no longer needed may hold up an operation that has failed or was interrupted.
const TIME_TO_TIDY: Duration = Duration::from_secs(10);

pub static TOKENS: Type = Type::norman("token", "tokens", "token");

/// Whether Rancher itself, and not something in front of it, has refused a token or a password.
pub fn is_rejection(error: &Error) -> bool {
    error.is(ErrorKind::Unauthorized) && error.code.is_some()
}

/// A token that has just been made.
pub struct Minted {
    pub id: String,
    /// `id:secret`, as it is sent.
    pub bearer: String,
    /// The whole reply.
    pub object: Value,
}

impl Minted {
    fn from_reply(reply: &Reply) -> Result<Self> {
        let object: Value = reply.json()?;
        match text(&object["token"]).split_once(':') {
            Some((id, secret)) if !id.is_empty() && !secret.is_empty() => {
                Ok(Self { id: id.to_owned(), bearer: text(&object["token"]).to_owned(), object })
            }
            _ => Err(reply.unusable("it has no token")),
        }
    }
}

impl Client {
    /// Opens a session as a local user, and gives a client that works under it. Needs no API key. End it with
    /// [`Self::log_out`].
    pub async fn log_in(&self, username: &str, password: &str, description: &str) -> Result<Client> {
        let body = json!({"username": username, "password": password, "ttl": 60_000, "description": description});
        let request = Request::post(self.url(&["v3-public", "localProviders", "local"])?).query("action", "login");
        // A session whose reply is lost is known to nobody, and expires by itself.
        let reply = self.send_as(&Public, request.json(&body).repeatable(true)).await?;
        Ok(self.with_token(Minted::from_reply(&reply)?.bearer.into()))
    }

    /// Ends the session of [`Self::log_in`], even after Ctrl-C. If that fails, the session expires by itself.
    pub async fn log_out(&self) {
        let ending = async { self.post_action(&["tokens"], "logout", &json!({}), true).await };
        if let Err(error) = operation::cleanup(operation::at_most(TIME_TO_TIDY, ending)).await {
            tracing::warn!("could not log out: {error}");
        }
    }

    /// Makes a token for this login's user. Rancher reads `description`, `clusterId` and `ttl`, in milliseconds.
    pub async fn mint_token(&self, body: &Value) -> Result<Minted> {
        match self.send(Request::post(self.url(&["v3", "tokens"])?).json(body)).await {
            Err(error) if error.is(ErrorKind::ReplyLost) => Err(error.with_hint(
                "Rancher may have made a token whose secret nobody has. Run again, and delete the spare one under \
                 Account & API Keys.",
            )),
            outcome => Minted::from_reply(&outcome?),
        }
    }

    /// One of this user's tokens, without its secret. Another user's token is "not found".
    pub async fn token(&self, id: &str) -> Result<Value> {
        let reply = self.send(Request::get(self.url(&["v3", "tokens", id])?)).await?;
        let token: Value = reply.json()?;
        if token["id"] == id { Ok(token) } else { Err(reply.unusable("it is not that token")) }
    }

    /// All of this user's tokens. The list has one page.
    pub async fn tokens(&self) -> Result<Vec<Value>> {
        let reply = self.send(Request::get(self.url(&["v3", "tokens"])?)).await?;
        reply.json::<Value>()?["data"].as_array().cloned().ok_or_else(|| reply.unusable("it is no list"))
    }

    /// Deletes one of this user's tokens, unless it has gone already.
    pub async fn revoke_token(&self, id: &str) -> Result<()> {
        self.send(Request::new(Method::DELETE, self.url(&["v3", "tokens", id])?)).await.or_absent().map(drop)
    }

    /// The same for the token under which this client works, which is rejected once it has gone.
    pub async fn revoke_itself(&self, id: &str) -> Result<()> {
        self.revoke_token(id).await.or_else(|error| if is_rejection(&error) { Ok(()) } else { Err(error) })
    }
}

/// `/v3-public`, which takes no API key and names no schemas.
struct Public;

impl http::Api for Public {
    fn fault(&self, reply: &Reply) -> Option<Fault> {
        super::read_fault(reply).map(|fault| Fault { hint: None, ..fault })
    }
}
