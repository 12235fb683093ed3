//! The login that all calls share.

use std::sync::Arc;
use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use tokio::sync::Mutex;
use tonic::metadata::AsciiMetadataValue;

use super::wire::{AuthenticateRequest, Link, Refusal, Tolerate};
use crate::transport::token::{Issued, TokenCache};
use crate::transport::{Error, ErrorKind, Result};

/// `None` while the cluster has authentication disabled.
pub type Token = Option<AsciiMetadataValue>;

pub struct Session {
    pub username: String,
    password: SecretString,
    /// The password that this run is giving to the provider's own user.
    next_password: Mutex<Option<SecretString>>,
    tokens: TokenCache<Token>,
}

impl Session {
    pub fn new(username: String, password: SecretString) -> Self {
        Self { username, password, next_password: Mutex::default(), tokens: TokenCache::default() }
    }

    pub async fn token(&self, link: &Link, limit: Duration) -> Result<Arc<Token>> {
        let login = || async { Ok(Issued { token: self.log_in(link, limit).await?, lifetime: None }) };
        self.tokens.get(login).await.map_err(|error| error.context(format!("logging in as {:?}", self.username)))
    }

    pub async fn discard(&self, refused: &Token) {
        self.tokens.discard(|current| std::ptr::eq(current, refused)).await;
    }

    /// Called before the provider's own password is changed, so that the rest of the run can still log in.
    pub async fn expect_password(&self, password: SecretString) {
        *self.next_password.lock().await = Some(password);
    }

    async fn log_in(&self, link: &Link, limit: Duration) -> Result<Token> {
        let offer = |password: &SecretString| {
            let request =
                AuthenticateRequest { name: self.username.clone(), password: password.expose_secret().into() };
            link.send(request, None, limit)
        };
        let mut reply = offer(&self.password).await;
        if reply.as_ref().is_err_and(|error| Refusal::of(error) == Some(Refusal::BadCredentials))
            && let Some(next) = &*self.next_password.lock().await
        {
            reply = offer(next).await;
        }
        let Some(reply) = reply.tolerate(Refusal::AuthDisabled)? else { return Ok(None) };
        let mut token: AsciiMetadataValue =
            reply.token.parse().map_err(|_| Error::new(ErrorKind::Other, "etcd's token is not valid in a header"))?;
        token.set_sensitive(true);
        Ok(Some(token))
    }
}
