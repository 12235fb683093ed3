//! The one HTTP stack. From the outside in: retries, redirects, rate limit, authentication, the wire.
//!
//! A system's client implements [`Api`] and calls `self.http.send(self, request)`.
//!
//! After Ctrl-C no request starts and reads are abandoned, but a write in flight is finished, so that
//! its id is not lost. Undo steps therefore run inside [`operation::cleanup`].

mod exchange;
mod footprint;
mod reply;
mod request;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_trait::async_trait;
pub use http::{HeaderMap, Method, StatusCode};
use tokio::time::Instant;

use self::exchange::{Exchange, Failure};
pub use self::reply::{Fault, Reply, excerpt};
pub use self::request::{Body, Request, basic_authorization, set_header};
use super::url::{self, Url};
use super::{Error, ErrorKind, Result, operation, proxy, retry, tls};
use crate::Locked;

/// The largest reply that is read into memory.
pub const MAX_REPLY_MIB: usize = 128;
pub const USER_AGENT: &str = concat!("terraform-provider-tetra/", env!("CARGO_PKG_VERSION"));
const MAX_REDIRECTS: usize = 10;
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(10 * 60);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);
/// Below Apache's 5 s, so that no write is sent on a connection that the server is just closing.
const IDLE_CONNECTION_TIMEOUT: Duration = Duration::from_secs(4);

/// What is particular to one API.
#[async_trait]
pub trait Api: Sync {
    /// Adds credentials to the headers of one attempt.
    async fn authenticate(&self, _request: &Request, _headers: &mut HeaderMap) -> Result<()> {
        Ok(())
    }

    /// Sees each refusal, with the headers that were `sent`. If stale credentials were the cause, it
    /// discards them and returns true: the request is then sent again, once.
    async fn renew(&self, _refusal: &Error, _sent: &HeaderMap) -> bool {
        false
    }

    /// Reads an error reply. `None` means that it is not in this API's format, so that it came from a
    /// proxy or a wrong URL; such a 404 is not [`ErrorKind::NotFound`].
    fn fault(&self, reply: &Reply) -> Option<Fault>;

    /// Whether a successful reply came from this API, and not from something in front of it.
    fn is_own(&self, reply: &Reply) -> bool {
        !reply.is_page()
    }

    /// The headers in which the server names a request, best first.
    fn request_id_headers(&self) -> &'static [&'static str] {
        &[]
    }
}

/// Any web server: no credentials, and no error format.
pub struct Anonymous;

impl Api for Anonymous {
    fn fault(&self, _reply: &Reply) -> Option<Fault> {
        None
    }

    fn is_own(&self, _reply: &Reply) -> bool {
        true
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub tls: tls::Options,
    pub retry: retry::Policy,
    /// Sent with every request that does not set them itself. A `user-agent` replaces [`USER_AGENT`].
    pub headers: HeaderMap,
    /// `None`, or anything but a positive number, is unlimited.
    pub requests_per_second: Option<f64>,
    /// How long a server may stay silent before the attempt is given up. By default, until the operation's deadline.
    pub patience: Option<Duration>,
    /// Logs each attempt at the info level, not just at debug.
    pub verbose: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tls: tls::Options::default(),
            retry: retry::Policy::default(),
            headers: HeaderMap::new(),
            requests_per_second: None,
            patience: None,
            verbose: false,
        }
    }
}

/// Clones share their connections and their rate limit.
#[derive(Clone)]
pub struct Client(Arc<Shared>);

struct Shared {
    wire: reqwest::Client,
    options: Options,
    next_slot: Mutex<Instant>,
    /// The origins that have answered. That one of them cannot be reached is a passing fault, not a wrong address.
    reached: Mutex<HashSet<::url::Origin>>,
}

impl Client {
    /// Reads the certificates, and makes no connection.
    pub fn new(options: Options) -> Result<Self> {
        let tls = options.tls.client_config()?;
        let wire = reqwest::Client::builder()
            .tls_backend_preconfigured(tls)
            .user_agent(USER_AGENT)
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .connect_timeout(CONNECT_TIMEOUT)
            .pool_idle_timeout(IDLE_CONNECTION_TIMEOUT)
            .proxy(proxy::for_http())
            .build()
            .map_err(|error| Error::new(ErrorKind::Settings, format!("cannot set up HTTP: {error}")))?;
        Ok(Self(Arc::new(Shared { wire, options, next_slot: Mutex::new(Instant::now()), reached: Mutex::default() })))
    }

    /// Sends `request` until it is answered, for as long as that is safe. Any reply but a 2xx is an error.
    pub async fn send(&self, api: &dyn Api, request: Request) -> Result<Reply> {
        self.deliver(api, request, None).await
    }

    /// As [`Self::send`], streaming a body of any size into the file at `path`.
    pub async fn download(&self, api: &dyn Api, request: Request, path: &Path) -> Result<Reply> {
        self.deliver(api, request, Some(path)).await
    }

    async fn deliver(&self, mut api: &dyn Api, mut request: Request, download_to: Option<&Path>) -> Result<Reply> {
        if let Some(mistake) = request.mistake.take() {
            return Err(mistake.context(&request));
        }
        let mut common_headers = self.0.options.headers.clone();
        let mut backoff = self.0.options.retry.backoff();
        let (mut redirects, mut renewed) = (0, false);
        loop {
            self.wait_for_slot().await?;
            let mut headers = common_headers.clone();
            headers.extend(request.headers.clone());
            api.authenticate(&request, &mut headers).await?;
            let reply = match self.attempt(api, &request, headers.clone(), download_to).await {
                Ok(reply) => reply,
                Err(failure) if self.reached().contains(&request.url.origin()) => {
                    backoff.wait(request.worth_retrying(failure)?, None).await?;
                    continue;
                }
                Err(failure) => {
                    backoff.wait_for_first_answer(request.worth_retrying(failure)?).await?;
                    continue;
                }
            };
            self.reached().insert(request.url.origin());
            if reply.status.is_success() || request.accepted.contains(&reply.status) {
                match reply.status.is_success() && !api.is_own(&reply) {
                    false => return Ok(reply),
                    true if request.repeatable => backoff.wait_briefly(reply.foreign(&request)).await?,
                    true => return Err(reply.foreign(&request)),
                }
                continue;
            }
            if let Some(target) = request.redirect_target(&reply)? {
                redirects += 1;
                if redirects > MAX_REDIRECTS {
                    return Err(reply.error(ErrorKind::Other, &format!("more than {MAX_REDIRECTS} redirects")));
                }
                if target.origin() != request.url.origin() {
                    api = &Anonymous;
                    request.headers.clear();
                    common_headers.clear();
                }
                request.url = target;
                continue;
            }
            let refusal = reply.refusal(&request, api.fault(&reply));
            if !renewed && api.renew(&refusal, &headers).await {
                renewed = true;
                continue;
            }
            if matches!(refusal.status, Some(429 | 498)) {
                operation::note_throttling();
            }
            let passing = refusal.is(ErrorKind::Unavailable) || refusal.is(ErrorKind::ReplyLost) && request.repeatable;
            match reply.retry_after() {
                _ if !passing => return Err(refusal),
                Some(wait) if wait > LONGEST_RETRY_AFTER => {
                    return Err(refusal.with_hint(format!("The server asks to try again in {} s.", wait.as_secs())));
                }
                wait => backoff.wait(refusal, wait).await?,
            }
        }
    }

    async fn attempt(
        &self,
        api: &dyn Api,
        request: &Request,
        headers: HeaderMap,
        download_to: Option<&Path>,
    ) -> Result<Reply, Failure> {
        operation::check_stop()?;
        let client = &self.0.wire;
        let exchange = Exchange { client, request, headers, patience: self.0.options.patience, download_to };
        // Boxed, or every caller's future would carry this large one inside it.
        let exchange = Box::pin(tls::watched(exchange.run()));
        let started = Instant::now();
        let mut outcome = if request.read_only {
            operation::unless_stopped(exchange).await?
        } else {
            operation::check_time()?;
            operation::in_time(exchange).await.map_err(|error| error.with_kind(ErrorKind::ReplyLost))?
        };
        if let Ok(reply) = &mut outcome {
            reply.request_id = api.request_id_headers().iter().find_map(|name| reply.header(name)).map(str::to_owned);
        }
        let (status, request_id, failed) = match &outcome {
            Ok(reply) => (Some(reply.status.as_u16()), reply.request_id.as_deref(), None),
            Err(Failure::NotSent(cause) | Failure::Unanswered(cause)) => (None, None, Some(cause.as_str())),
            Err(Failure::Final(error)) => (None, None, Some(error.message.as_str())),
        };
        let ms = started.elapsed().as_millis();
        if self.0.options.verbose {
            tracing::info!(status, ms, request_id, failed, "{request}");
        } else {
            tracing::debug!(status, ms, request_id, failed, "{request}");
        }
        outcome
    }

    fn reached(&self) -> MutexGuard<'_, HashSet<::url::Origin>> {
        self.0.reached.locked()
    }

    async fn wait_for_slot(&self) -> Result<()> {
        let rate = self.0.options.requests_per_second;
        let Some(gap) = rate.and_then(|rate| Duration::try_from_secs_f64(rate.recip()).ok()) else { return Ok(()) };
        let slot = {
            let mut next = self.0.next_slot.locked();
            let slot = Instant::now().max(*next);
            *next = slot.checked_add(gap).unwrap_or(slot);
            slot
        };
        operation::unless_stopped(tokio::time::sleep_until(slot)).await
    }
}

impl Request {
    fn kind_when_unanswered(&self) -> ErrorKind {
        if self.read_only { ErrorKind::Unavailable } else { ErrorKind::ReplyLost }
    }

    /// The error for `failure`: as `Ok` if the request may be sent again.
    fn worth_retrying(&self, failure: Failure) -> Result<Error> {
        match failure {
            Failure::NotSent(cause) => Ok(Error::new(ErrorKind::Unavailable, cause).context(self)),
            Failure::Unanswered(cause) => {
                let error = Error::new(self.kind_when_unanswered(), cause).context(self);
                if self.repeatable { Ok(error) } else { Err(error) }
            }
            Failure::Final(error) => Err(error.context(self)),
        }
    }

    fn redirect_target(&self, reply: &Reply) -> Result<Option<Url>> {
        let (301..=303 | 307 | 308, Some(location)) = (reply.status.as_u16(), reply.header("location")) else {
            return Ok(None);
        };
        let target = self.url.join(location).map_err(|_| reply.error(ErrorKind::Other, "its location is no URL"))?;
        let refuse = |why: &str| {
            let error = reply.error(ErrorKind::Settings, &format!("it redirects to {}, {why}", url::redacted(&target)));
            Err(error.with_hint("If that address is right, configure it as the endpoint."))
        };
        if !self.method.is_safe() && !matches!(reply.status.as_u16(), 307 | 308) {
            return refuse("where this request cannot be repeated");
        }
        if target.origin() != self.url.origin() && !(self.any_origin && self.method.is_safe()) {
            return refuse("and credentials are never sent to another origin");
        }
        Ok(Some(target))
    }
}
