//! Connections that a request handler can break, which an HTTP server does not otherwise allow.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone, Copy, Default)]
pub enum Damage {
    #[default]
    None,
    /// Send a TCP reset in place of the next reply.
    Reset,
    /// Send the next reply's head and this many bytes of its body, then close.
    CutBodyAt(usize),
    CloseAfter(usize),
}

/// A handler's hold on its connection.
#[derive(Clone, Default)]
pub struct Breaker(Arc<Mutex<Damage>>);

impl Breaker {
    pub fn inflict(&self, damage: Damage) {
        *self.0.lock().unwrap() = damage;
    }
}

impl Connected<IncomingStream<'_, BreakableListener>> for Breaker {
    fn connect_info(stream: IncomingStream<'_, BreakableListener>) -> Self {
        stream.io().breaker.clone()
    }
}

pub struct BreakableListener(pub TcpListener);

impl Listener for BreakableListener {
    type Io = Breakable;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Breakable, SocketAddr) {
        let (stream, address) = Listener::accept(&mut self.0).await;
        let _ = stream.set_nodelay(true);
        (Breakable { stream, breaker: Breaker::default() }, address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

pub struct Breakable {
    stream: TcpStream,
    breaker: Breaker,
}

impl AsyncRead for Breakable {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

impl AsyncWrite for Breakable {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &[u8]) -> Poll<io::Result<usize>> {
        let Self { stream, breaker } = self.get_mut();
        let mut damage = breaker.0.lock().unwrap();
        let allowed = match *damage {
            Damage::None => return Pin::new(stream).poll_write(cx, buf),
            Damage::Reset => stream.set_zero_linger().map(|()| 0)?,
            Damage::CutBodyAt(kept) => buf.windows(4).position(|end| end == b"\r\n\r\n").unwrap_or(0) + 4 + kept,
            Damage::CloseAfter(bytes) => bytes,
        };
        if allowed == 0 {
            return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
        }
        let written = ready!(Pin::new(stream).poll_write(cx, &buf[..allowed.min(buf.len())]))?;
        *damage = Damage::CloseAfter(allowed - written);
        Poll::Ready(Ok(written))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
