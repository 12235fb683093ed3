//! Where the server listens: a unix socket in a folder of its own, or on Windows, under TLS, a loopback port.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tonic::transport::server::Connected;

use super::peer::Peer;

/// As Go names the network.
pub const UNIX: &str = "unix";

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

#[cfg(unix)]
pub struct Listener {
    socket: tokio::net::UnixListener,
    pub network: &'static str,
    pub address: String,
    /// Only its owner may enter it, which is all that guards a socket without TLS.
    _folder: tempfile::TempDir,
}

#[cfg(unix)]
impl Listener {
    pub async fn bind(_has_tls: bool) -> io::Result<Self> {
        let folder = socket_folder()?;
        let path = folder.path().join("plugin");
        Ok(Self {
            socket: tokio::net::UnixListener::bind(&path)?,
            network: UNIX,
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

#[cfg(windows)]
pub struct Listener {
    socket: Socket,
    pub network: &'static str,
    pub address: String,
}

#[cfg(windows)]
enum Socket {
    Port(tokio::net::TcpListener),
    File { listener: file::Listener, _folder: tempfile::TempDir },
}

#[cfg(windows)]
impl Listener {
    /// Every user of the machine can reach a port, so only TLS may use one.
    pub async fn bind(has_tls: bool) -> io::Result<Self> {
        if has_tls {
            let socket = tokio::net::TcpListener::bind((std::net::Ipv4Addr::LOCALHOST, 0)).await?;
            let address = socket.local_addr()?.to_string();
            return Ok(Self { socket: Socket::Port(socket), network: "tcp", address });
        }
        // Unlike the folder in TEMP, this one is always closed to other users, and what is made in it inherits that.
        let private = std::env::var_os("LOCALAPPDATA").ok_or_else(|| io::Error::other("LOCALAPPDATA is not set"))?;
        let folder = tempfile::Builder::new().prefix("tetra-").tempdir_in(private)?;
        let path = folder.path().join("plugin");
        let socket = Socket::File { listener: file::Listener::bind(&path)?, _folder: folder };
        Ok(Self { socket, network: UNIX, address: path.display().to_string() })
    }

    pub async fn accept(&self) -> io::Result<Box<dyn Stream>> {
        match &self.socket {
            Socket::Port(listener) => {
                let stream = listener.accept().await?.0;
                stream.set_nodelay(true)?;
                Ok(Box::new(stream))
            }
            Socket::File { listener, .. } => Ok(Box::new(listener.accept().await?)),
        }
    }
}

/// Unix sockets where tokio has no type for them. Once accepted, one is read, written and polled like any other.
#[cfg(any(windows, test))]
mod file {
    use std::io;
    use std::path::Path;

    use socket2::{Domain, SockAddr, Socket, Type};
    use tokio::net::TcpStream;
    use tokio::sync::{Mutex, mpsc};

    pub struct Listener(Mutex<mpsc::Receiver<io::Result<Socket>>>);

    impl Listener {
        pub fn bind(path: &Path) -> io::Result<Self> {
            let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
            socket.bind(&SockAddr::unix(path)?)?;
            socket.listen(128)?;
            let (sender, accepted) = mpsc::channel(1);
            // Not one of the runtime's threads, for which it would wait at its end.
            std::thread::spawn(move || while sender.blocking_send(socket.accept().map(|it| it.0)).is_ok() {});
            Ok(Self(Mutex::new(accepted)))
        }

        pub async fn accept(&self) -> io::Result<TcpStream> {
            let socket = self.0.lock().await.recv().await.ok_or(io::ErrorKind::BrokenPipe)??;
            socket.set_nonblocking(true)?;
            TcpStream::from_std(socket.into())
        }
    }

    #[cfg(test)]
    #[tokio::test]
    async fn clients_are_served_side_by_side() {
        use std::io::{Read, Write};

        use tokio::io::{AsyncReadExt, AsyncWriteExt};

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plugin");
        let listener = Listener::bind(&path).unwrap();
        let mut pairs = Vec::new();
        for byte in [1, 2] {
            let mut client = Socket::new(Domain::UNIX, Type::STREAM, None).unwrap();
            client.connect(&SockAddr::unix(&path).unwrap()).unwrap();
            client.write_all(&[byte]).unwrap();
            pairs.push((client, listener.accept().await.unwrap(), byte));
        }
        for (mut client, mut server, byte) in pairs {
            assert_eq!(server.read_u8().await.unwrap(), byte);
            server.write_u8(byte).await.unwrap();
            server.shutdown().await.unwrap();
            let mut reply = Vec::new();
            client.read_to_end(&mut reply).unwrap();
            assert_eq!(reply, [byte]);
        }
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
