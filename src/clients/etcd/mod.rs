//! A client for etcd 3.4 and later.
//!
//! Every call is safe to repeat: writes are guarded by a revision, or succeed when their goal
//! already holds. So one loop retries them all, moving to another member as it goes.

mod auth;
mod cluster;
mod endpoint;
mod keys;
mod pages;
mod session;
mod shared_reads;
mod wire;

use std::sync::Arc;
use std::time::Duration;

pub use auth::{Grant, Login};
use cluster::{Cluster, Patience};
pub use endpoint::Endpoint;
pub use keys::{KeyRange, Operation};
pub use pages::despite_compaction;
use secrecy::SecretString;
use session::Session;
use tokio::sync::RwLock;
use tokio::time::Instant;
pub use wire::permission::Access;
use wire::{Call, Effect, Link};
pub use wire::{KeyValue, Refusal};

use crate::transport::{ErrorKind, Result, operation, retry, tls};

const LONGEST_RETRY_DELAY: Duration = Duration::from_secs(2);
/// More than one, because anyone's change to any user or role outdates every JWT.
const MOST_RENEWALS: u32 = 10;

pub struct Settings {
    pub endpoints: Vec<Endpoint>,
    pub tls: tls::Options,
    pub login: Option<(String, SecretString)>,
    pub connection_timeout: Duration,
    /// For each attempt.
    pub request_timeout: Duration,
    pub retry_interval: Duration,
    /// `None` keeps trying for as long as any operation without a timeout does.
    pub retries: Option<u32>,
}

#[derive(Clone)]
pub struct Client {
    shared: Arc<Shared>,
}

struct Shared {
    cluster: Cluster,
    session: Option<Session>,
    request_timeout: Duration,
    retry: retry::Policy,
    reads: shared_reads::Queue,
    /// Shared by this client's changes to users and roles. A call whose fresh tokens keep going
    /// stale takes it alone, so that those changes cannot starve it.
    auth_changes: RwLock<()>,
}

/// The member that the client is connected to.
pub struct Member {
    pub address: String,
    pub version: String,
}

impl Client {
    /// Reads the certificates, but does not connect.
    pub fn new(settings: Settings) -> Result<Self> {
        let Settings { endpoints, tls, login, connection_timeout, request_timeout, retry_interval, retries } = settings;
        let tls = endpoints.iter().any(|endpoint| endpoint.tls).then(|| tls.client_config()).transpose()?;
        let shared = Shared {
            cluster: Cluster::new(endpoints, tls, connection_timeout),
            session: login.map(|(username, password)| Session::new(username, password)),
            request_timeout,
            retry: retry::Policy { retries, first_delay: retry_interval, longest_delay: LONGEST_RETRY_DELAY },
            reads: shared_reads::Queue::default(),
            auth_changes: RwLock::default(),
        };
        Ok(Self { shared: Arc::new(shared) })
    }

    /// Whether a member answers right now. For work that is worth doing only if the cluster already runs.
    pub async fn is_reachable(&self) -> bool {
        self.shared.cluster.link(Patience::OneTry).await.is_ok()
    }

    pub fn endpoints(&self) -> &[Endpoint] {
        &self.shared.cluster.endpoints
    }

    pub async fn member(&self) -> Result<Member> {
        let version = self.call(wire::StatusRequest {}).await?.version;
        Ok(Member { address: self.shared.cluster.link(Patience::UntilTimeout).await?.address.clone(), version })
    }

    async fn call<C: Call>(&self, request: C) -> Result<C::Reply> {
        self.call_as(self.shared.session.as_ref(), request).await
    }

    async fn call_as<C: Call>(&self, session: Option<&Session>, request: C) -> Result<C::Reply> {
        let mut backoff = self.shared.retry.backoff();
        let (cluster, started, mut reply_lost) = (&self.shared.cluster, Instant::now(), false);
        let failure = loop {
            let error = match cluster.link(Patience::UntilTimeout).await {
                Ok(link) => match self.attempt(&link, session, &request).await {
                    Err(error) if matches!(error.kind, ErrorKind::Unavailable | ErrorKind::ReplyLost) => {
                        cluster.abandon(&link).await;
                        error
                    }
                    // However a repeat ends, the attempt before it may have taken effect.
                    Err(error) => break error,
                    reply => return reply,
                },
                // The settings have worked, so this is an outage.
                Err(error) if error.is(ErrorKind::Unavailable) && cluster.was_reached() => error,
                Err(error) => break error,
            };
            reply_lost |= error.is(ErrorKind::ReplyLost);
            // The backoff counts only its pauses, and here each attempt may take longer than those.
            if self.shared.retry.retries.is_none() && started.elapsed() > retry::PATIENCE {
                break error;
            }
            if let Err(error) = backoff.wait(error, None).await {
                break error;
            }
        };
        Err(match C::EFFECT {
            Effect::Reads if failure.is(ErrorKind::ReplyLost) => failure.with_kind(ErrorKind::Unavailable),
            Effect::Writes | Effect::ChangesAuth if reply_lost => failure
                .with_kind(ErrorKind::ReplyLost)
                .with_hint("etcd may have made the change. Apply again once it answers: repeating is safe."),
            _ => failure,
        })
    }

    /// Sends to one member, logging in again when the token is refused.
    async fn attempt<C: Call>(&self, link: &Link, session: Option<&Session>, request: &C) -> Result<C::Reply> {
        let Shared { request_timeout, auth_changes, .. } = &*self.shared;
        let send = |token| async move {
            let sending = link.send(request.clone(), token, *request_timeout);
            if C::EFFECT == Effect::Reads { operation::unless_stopped(sending).await? } else { sending.await }
        };
        let mut renewals = 0;
        loop {
            let _alone = if renewals > 1 { Some(auth_changes.write().await) } else { None };
            let changing = C::EFFECT == Effect::ChangesAuth && renewals <= 1;
            let _changing = if changing { Some(auth_changes.read().await) } else { None };
            let token = match session {
                Some(session) => session.token(link, *request_timeout).await?,
                None => Arc::default(),
            };
            let outcome = send((*token).clone()).await;
            let may_pass_next = match outcome.as_ref().err().and_then(Refusal::of) {
                // A login by certificate goes out of date too, while its request waits its turn.
                Some(Refusal::Outdated) => true,
                Some(Refusal::LoginNeeded) => session.is_some(),
                _ => false,
            };
            if !may_pass_next || renewals == MOST_RENEWALS {
                return outcome;
            }
            if let Some(session) = session {
                session.discard(&token).await;
            }
            renewals += 1;
        }
    }
}
