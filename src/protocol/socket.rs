//! Where the server listens: a unix socket in a folder of its own, or loopback TCP on Windows.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tonic::transport::server::Connected;

use super::peer::Peer;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

#[cfg(unix)]
pub struct Listener {
    socket: tokio::net::UnixListener,
    pub address: String,
    /// Only its owner may enter it, which is all that guards a socket without TLS.
    _folder: tempfile::TempDir,
}

#[cfg(unix)]
impl Listener {
    pub const NETWORK: &str = "unix";

    pub async fn bind() -> io::Result<Self> {
        let folder = socket_folder()?;
        let path = folder.path().join("plugin");
        Ok(Self {
            socket: tokio::net::UnixListener::bind(&path)?,
            address: path.display().to_string(),
            _folder: folder,
        })
    }

    pub async fn accept(&self) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(self.socket.accept().await?.0))
    }
}

/// A new folder for sockets, which only its owner may enter.
#[cfg(unix)]
pub fn socket_folder() -> io::Result<tempfile::TempDir> {
    use std::os::unix::fs::PermissionsExt;
    // A socket's path must fit about a hundred bytes, which a deep TMPDIR does not leave.
    const LONGEST_PARENT: usize = 75;
    let parent = std::env::var_os("PLUGIN_UNIX_SOCKET_DIR").map_or_else(std::env::temp_dir, Into::into);
    let parent = if parent.as_os_str().len() > LONGEST_PARENT { "/tmp".into() } else { parent };
    tempfile::Builder::new().prefix("tetra-").permissions(PermissionsExt::from_mode(0o700)).tempdir_in(parent)
}

#[cfg(not(unix))]
pub struct Listener {
    socket: tokio::net::TcpListener,
    pub address: String,
}

#[cfg(not(unix))]
impl Listener {
    pub const NETWORK: &str = "tcp";

    pub async fn bind() -> io::Result<Self> {
        let socket = tokio::net::TcpListener::bind((std::net::Ipv4Addr::LOCALHOST, 0)).await?;
        Ok(Self { address: socket.local_addr()?.to_string(), socket })
    }

    pub async fn accept(&self) -> io::Result<Box<dyn Stream>> {
        let stream = self.socket.accept().await?.0;
        stream.set_nodelay(true)?;
        Ok(Box::new(stream))
    }
}

/// A client's connection. tonic hands its session to every request that arrives on it.
pub struct Connection {
    pub stream: Box<dyn Stream>,
    pub peer: Arc<Peer>,
}

impl Connected for Connection {
    type ConnectInfo = Arc<Peer>;

    fn connect_info(&self) -> Arc<Peer> {
        self.peer.clone()
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
