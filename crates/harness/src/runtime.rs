//! The runtime behind the proxies, which also lets synchronous tests make asynchronous calls.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::LazyLock;

use rustls::crypto::CryptoProvider;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap());

/// Runs a future to its end. Tasks that it spawns keep running afterwards.
pub fn block_on<F: Future>(future: F) -> F::Output {
    RUNTIME.block_on(future)
}

#[expect(deprecated, reason = "ring lacks post-quantum algorithms, which a test server does not need")]
pub(crate) fn crypto() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// A plain HTTP client that ignores proxy variables and follows no redirect.
pub fn http_client() -> reqwest::Client {
    // Fails only when a provider is installed already.
    let _ = crypto().install_default();
    reqwest::Client::builder()
        .no_proxy()
        .tls_certs_only([])
        .redirect(reqwest::redirect::Policy::none())
        // A server may close an idle connection just as it is reused, which would be a fault that no test asked for.
        .pool_max_idle_per_host(0)
        .build()
        .unwrap()
}

/// A server on a loopback port of its own, which stops accepting connections when dropped.
pub(crate) struct Server {
    pub address: SocketAddr,
    task: JoinHandle<()>,
}

impl Server {
    pub fn start<F: Future<Output = ()> + Send + 'static>(serve: impl FnOnce(TcpListener) -> F) -> Self {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let address = listener.local_addr().unwrap();
        let _context = RUNTIME.enter();
        Self { address, task: tokio::spawn(serve(TcpListener::from_std(listener).unwrap())) }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}
