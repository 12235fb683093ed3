//! One connection to the cluster: opened on first use, and moved to another member when it fails.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use hyper_util::rt::TokioIo;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, timeout};
use tokio_rustls::TlsConnector;

use super::endpoint::{Address, Endpoint};
use super::wire::{Link, StatusRequest};
use crate::transport::{Error, ErrorKind, Result, operation, proxy, tls};

/// How long a member may stay silent before the next one is tried alongside it.
const HEAD_START: Duration = Duration::from_millis(200);
const REDIAL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Cluster {
    pub endpoints: Vec<Endpoint>,
    tls: Option<TlsConnector>,
    connection_timeout: Duration,
    state: Mutex<State>,
    was_reached: AtomicBool,
}

#[derive(Default)]
struct State {
    link: Option<Arc<Link>>,
    /// The index of the member to try first, which is the one after the last that was used.
    next: usize,
    failure: Option<(Instant, Error)>,
}

/// Whether to keep dialling members that refuse the connection, as one that is starting does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    UntilTimeout,
    OneTry,
}

impl Cluster {
    pub fn new(endpoints: Vec<Endpoint>, tls: Option<rustls::ClientConfig>, connection_timeout: Duration) -> Self {
        let tls = tls.map(|mut config| {
            config.alpn_protocols = vec![b"h2".to_vec()];
            TlsConnector::from(Arc::new(config))
        });
        Self { endpoints, tls, connection_timeout, state: Mutex::default(), was_reached: false.into() }
    }

    pub fn was_reached(&self) -> bool {
        self.was_reached.load(Ordering::Relaxed)
    }

    pub async fn link(&self, patience: Patience) -> Result<Arc<Link>> {
        let asked = Instant::now();
        let mut state = operation::unless_stopped(self.state.lock()).await?;
        if let Some(link) = &state.link {
            return Ok(link.clone());
        }
        // Callers that queued behind a failed attempt share its result, so they do not time out in turn.
        if let Some((failed, error)) = &state.failure
            && (*failed >= asked || patience == Patience::OneTry)
        {
            return Err(error.clone());
        }
        match operation::unless_stopped(self.connect(state.next, patience)).await? {
            Ok((index, link)) => {
                let link = Arc::new(link);
                self.was_reached.store(true, Ordering::Relaxed);
                *state = State { link: Some(link.clone()), next: index + 1, failure: None };
                Ok(link)
            }
            Err(error) => {
                // One quick try says too little to fail a patient caller, so it is dated before any that queued.
                state.failure =
                    Some((if patience == Patience::OneTry { asked } else { Instant::now() }, error.clone()));
                Err(error)
            }
        }
    }

    /// Makes the next call prefer another member, unless a concurrent call has seen to that already.
    pub async fn abandon(&self, link: &Arc<Link>) {
        self.state.lock().await.link.take_if(|current| Arc::ptr_eq(current, link));
    }

    async fn connect(&self, first: usize, patience: Patience) -> Result<(usize, Link)> {
        let count = self.endpoints.len();
        let in_turn = self.endpoints.iter().enumerate().cycle().skip(first).take(count);
        // Many members must not push the last one's turn past the timeout.
        let head_start = HEAD_START.min(self.connection_timeout / u32::try_from(count + 1).unwrap_or(u32::MAX));
        let mut attempts: FuturesUnordered<_> = (0..)
            .zip(in_turn)
            .map(|(turn, (index, endpoint))| async move {
                let delay = head_start * turn;
                if turn > 0 {
                    sleep(delay).await;
                }
                (index, self.reach(endpoint, self.connection_timeout.saturating_sub(delay), patience).await)
            })
            .collect();
        let mut failures = Vec::new();
        while let Some((index, outcome)) = attempts.next().await {
            match outcome {
                Ok(link) => return Ok((index, link)),
                Err(error) => failures.push(error.to_string().replace("\n\n", ". ")),
            }
        }
        Err(Error::new(ErrorKind::Unavailable, format!("cannot reach etcd:\n{}", failures.join("\n"))).with_hint(
            "Check `endpoints`. A server without TLS needs `skip_tls = true`; one with TLS may need `ca_cert`, \
             and `cert` and `key`.",
        ))
    }

    async fn reach(&self, endpoint: &Endpoint, limit: Duration, patience: Patience) -> Result<Link> {
        let mut last = Error::new(ErrorKind::Unavailable, format!("no answer within {:?}", self.connection_timeout));
        let dialling = async {
            loop {
                match tls::watched(self.dial(endpoint)).await {
                    Err(error) if patience == Patience::UntilTimeout && !error.is(ErrorKind::Settings) => last = error,
                    outcome => return outcome,
                }
                sleep(REDIAL_INTERVAL).await;
            }
        };
        let outcome = timeout(limit, dialling).await;
        outcome.unwrap_or(Err(last)).map_err(|error| error.context(endpoint))
    }

    async fn dial(&self, endpoint: &Endpoint) -> Result<Link> {
        let stream = self.open(endpoint).await.map_err(|error| {
            tls::failure(&error).unwrap_or_else(|| Error::new(ErrorKind::Unavailable, error.to_string()))
        })?;
        // The channel gets this one stream: choosing where to reconnect is not left to it.
        let mut stream = Some(TokioIo::new(stream));
        let connector = tower::service_fn(move |_| {
            std::future::ready(stream.take().ok_or_else(|| io::Error::other("it was closed")))
        });
        let address = endpoint.to_string();
        let origin = match endpoint.address {
            Address::Tcp(..) => address.clone(),
            Address::Socket(_) => "http://localhost".into(),
        };
        let channel = tonic::transport::Endpoint::from_shared(origin)
            .map_err(|error| Error::new(ErrorKind::Settings, error.to_string()))?
            .connect_with_connector_lazy(connector);
        let link = Link { channel, address };
        // An open socket proves little: a frozen member accepts one, and TLS 1.3 refuses a client
        // certificate only after the handshake. Any answer from etcd itself will do.
        match link.send(StatusRequest {}, None, self.connection_timeout).await {
            Err(error) if error.is(ErrorKind::ReplyLost) => Err(error.context(match endpoint.tls {
                true => "no answer after the TLS handshake, as when a client certificate is missing or refused",
                false => "no answer in plain text, as when the server expects TLS",
            })),
            _ => Ok(link),
        }
    }

    async fn open(&self, endpoint: &Endpoint) -> io::Result<Box<dyn Stream>> {
        let stream: Box<dyn Stream> = match &endpoint.address {
            Address::Tcp(host, port) => {
                let tcp = proxy::connect(host, *port).await?;
                tcp.set_nodelay(true)?;
                Box::new(tcp)
            }
            #[cfg(unix)]
            Address::Socket(path) => Box::new(tokio::net::UnixStream::connect(path).await?),
            #[cfg(not(unix))]
            Address::Socket(_) => return Err(io::Error::other("tetra has no unix sockets on this system")),
        };
        if !endpoint.tls {
            return Ok(stream);
        }
        let invalid = |reason: String| io::Error::new(io::ErrorKind::InvalidInput, reason);
        let tls = self.tls.as_ref().ok_or_else(|| invalid("TLS is not configured".into()))?;
        let name = ServerName::try_from(endpoint.server_name()).map_err(|error| invalid(error.to_string()))?;
        Ok(Box::new(tls.connect(name, stream).await?))
    }
}

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}
