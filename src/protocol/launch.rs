//! The two ways to serve: as a plugin that the CLI started, and as a server that it attaches to.

use std::io::Write;
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use futures_util::stream::{self, BoxStream, StreamExt};
use serde_json::json;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tonic::{Request, Response, Status};

use super::control_wire::Empty;
use super::control_wire::grpc_controller_server::{GrpcController, GrpcControllerServer};
use super::control_wire::grpc_stdio_server::{GrpcStdio, GrpcStdioServer};
use super::peer::Peer;
use super::service::ProviderService;
use super::socket::{Connection, Listener, Stream, UNIX};
use super::wire::provider_server::ProviderServer;
use super::{logging, mtls};
use crate::configuration::Caller;
use crate::framework::crash::Link;
use crate::framework::{ProviderDefinition, Session};
use crate::model::Json;

/// Not a secret: it only tells a plugin that a CLI, not a person, started it.
const MAGIC_COOKIE: (&str, &str) =
    ("TF_PLUGIN_MAGIC_COOKIE", "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2");
const LARGEST_MESSAGE: usize = 256 << 20;

/// Serves the CLI that started this process, until it says to exit or is gone.
pub async fn serve_plugin(definition: ProviderDefinition) -> anyhow::Result<()> {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    anyhow::ensure!(
        variable(MAGIC_COOKIE.0).as_deref() == Some(MAGIC_COOKIE.1),
        "under this name tetra is a plugin, which Terraform or OpenTofu starts; run it as `tetra` for its commands"
    );
    anyhow::ensure!(
        variable("PLUGIN_PROTOCOL_VERSIONS").is_none_or(|offered| offered.split(',').any(|version| version == "6")),
        "tetra speaks plugin protocol 6, which needs Terraform 1.0 or newer, or OpenTofu"
    );
    logging::init_for_plugin();
    let _ignored = parent::leave_signals_to_it()?;

    let (tls, certificate) = variable("PLUGIN_CLIENT_CERT").map(|pem| mtls::acceptor(&pem)).transpose()?.unzip();
    let listener = Listener::bind(tls.is_some()).await.context("cannot open the plugin's socket")?;
    let certificate = certificate.map(|der| BASE64_STANDARD_NO_PAD.encode(der)).unwrap_or_default();
    let parent_death = parent::death();
    writeln!(std::io::stdout(), "1|6|{}|{}|grpc|{certificate}", listener.network, listener.address)?;

    // This process has one client, which keeps its settings if it has to connect again.
    let session = Session::new(Arc::new((definition.catalog)())).linked(Link::Plugin);
    let peer = Arc::new(Peer::new(session, Caller::parent()));
    let shutdown = CancellationToken::new();
    tokio::select! {
        served = serve(Arc::new(listener), tls, || peer.clone(), shutdown.clone()) => served,
        () = shutdown.cancelled() => {
            peer.close();
            Ok(())
        }
        () = parent_death => Ok(()),
    }
}

/// A server for `TF_REATTACH_PROVIDERS`. It stops when dropped.
pub struct Reattachable {
    listener: Arc<Listener>,
    _server: AbortOnDropHandle<anyhow::Result<()>>,
}

impl Reattachable {
    pub async fn start(definition: ProviderDefinition, caller: Caller) -> anyhow::Result<Self> {
        let listener = Arc::new(Listener::bind(false).await.context("cannot open a socket for the provider")?);
        let catalog = LazyLock::new(move || Arc::new((definition.catalog)()));
        let new_peer =
            move || Arc::new(Peer::new(Session::new(catalog.clone()).linked(Link::Attached), caller.clone()));
        // Nobody listens for its shutdown: one client's end is not the others'.
        let server = tokio::spawn(serve(listener.clone(), None, new_peer, CancellationToken::new()));
        Ok(Self { listener, _server: AbortOnDropHandle::new(server) })
    }

    pub fn entry(&self) -> Json {
        reattach_entry(&self.listener.address)
    }
}

/// The value in `TF_REATTACH_PROVIDERS` for a server in this process. `Test` stops the CLI from killing the process.
pub fn reattach_entry(address: &str) -> Json {
    let address = json!({"Network": UNIX, "String": address});
    json!({"Protocol": "grpc", "ProtocolVersion": 6, "Pid": std::process::id(), "Test": true, "Addr": address})
}

async fn serve(
    listener: Arc<Listener>,
    tls: Option<TlsAcceptor>,
    peer: impl Fn() -> Arc<Peer> + Send,
    shutdown: CancellationToken,
) -> anyhow::Result<()> {
    let accepted = stream::unfold(listener, |listener| async { Some((listener.accept().await, listener)) });
    // Handshakes run side by side, so that a client that stalls in one cannot keep out the real one.
    let connections = accepted
        .map(move |stream| secure(stream, tls.clone(), peer()))
        .buffer_unordered(usize::MAX)
        .filter_map(|connection| {
            std::future::ready(connection.inspect_err(|error| tracing::warn!("refused a connection: {error}")).ok())
        })
        .map(Ok::<_, std::io::Error>)
        .boxed();
    let provider = ProviderServer::new(ProviderService).max_decoding_message_size(LARGEST_MESSAGE);
    tonic::transport::Server::builder()
        .add_service(provider.max_encoding_message_size(LARGEST_MESSAGE))
        .add_service(GrpcControllerServer::new(Control(shutdown.clone())))
        .add_service(GrpcStdioServer::new(Control(shutdown)))
        .serve_with_incoming(connections)
        .await
        .context("the plugin server failed")
}

async fn secure(
    stream: std::io::Result<Box<dyn Stream>>,
    tls: Option<TlsAcceptor>,
    peer: Arc<Peer>,
) -> std::io::Result<Connection> {
    let stream = match tls {
        Some(tls) => Box::new(tls.accept(stream?).await?),
        None => stream?,
    };
    Ok(Connection { stream, peer })
}

struct Control(CancellationToken);

#[tonic::async_trait]
impl GrpcController for Control {
    async fn shutdown(&self, _: Request<Empty>) -> Result<Response<Empty>, Status> {
        self.0.cancel();
        Ok(Response::new(Empty {}))
    }
}

#[tonic::async_trait]
impl GrpcStdio for Control {
    type StreamStdioStream = BoxStream<'static, Result<Empty, Status>>;

    /// Never ends. Go's gRPC drops a connection that has had no call for 30 minutes, and an attached
    /// client would lose its settings with it.
    async fn stream_stdio(&self, _: Request<Empty>) -> Result<Response<Self::StreamStdioStream>, Status> {
        Ok(Response::new(stream::pending().boxed()))
    }
}

#[cfg(unix)]
pub mod parent {
    use std::os::unix::process::parent_id;
    use std::time::Duration;

    use tokio::signal::unix::{Signal, SignalKind, signal};

    /// Ctrl-C, and a CI system's SIGTERM, reach the whole process group. The CLI then calls
    /// StopProvider, and needs us alive to learn what was being created.
    pub fn leave_signals_to_it() -> std::io::Result<[Signal; 2]> {
        Ok([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?])
    }

    pub fn death() -> impl Future<Output = ()> {
        let parent = parent_id();
        async move {
            while parent_id() == parent {
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
        }
    }
}

#[cfg(windows)]
pub mod parent {
    pub use std::future::pending as death;

    pub use tokio::signal::windows::ctrl_c as leave_signals_to_it;
}
