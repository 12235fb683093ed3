//! A TCP proxy that spoils the calls to an etcd server. It tells HTTP/2 frames apart, and decodes none.

use std::collections::BTreeMap;
use std::io;
use std::net::Ipv4Addr;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::sync::Mutex;

use super::{Fault, Recorded, Schedule};
use crate::runtime::Server;

const PREFACE_LENGTH: usize = 24;
const DATA: u8 = 0;
const HEADERS: u8 = 1;
const RST_STREAM: u8 = 3;
const END_STREAM_AND_HEADERS: u8 = 0b101;
const CANCEL: u32 = 8;

/// Stands in front of a loopback port that speaks gRPC without TLS.
pub struct GrpcFaultProxy(Server);

impl GrpcFaultProxy {
    pub fn following(schedule: &Schedule, backend_port: u16) -> Self {
        let schedule = schedule.clone();
        Self(Server::start(|listener| async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, backend_port, schedule.clone()));
            }
        }))
    }

    /// `127.0.0.1:PORT`
    pub fn address(&self) -> String {
        self.0.address.to_string()
    }
}

async fn relay(mut client: TcpStream, backend_port: u16, schedule: Schedule) -> io::Result<()> {
    let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, backend_port)).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    // Closing then sends a reset.
    client.set_zero_linger()?;
    let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
    let connection = Connection { to_client: Mutex::new(to_client), spoiled: Mutex::default() };
    tokio::select! {
        ended = connection.pass_requests(from_client, to_server, &schedule) => ended,
        ended = connection.pass_replies(from_server) => ended,
    }
}

/// Either direction breaks it by returning.
struct Connection<'a> {
    to_client: Mutex<WriteHalf<'a>>,
    /// By stream.
    spoiled: Mutex<BTreeMap<u32, Fault>>,
}

impl Connection<'_> {
    async fn pass_requests(
        &self,
        mut from: ReadHalf<'_>,
        mut to: WriteHalf<'_>,
        schedule: &Schedule,
    ) -> io::Result<()> {
        let mut preface = [0; PREFACE_LENGTH];
        from.read_exact(&mut preface).await?;
        to.write_all(&preface).await?;
        loop {
            let frame = Frame::read(&mut from).await?;
            let was_answered = matches!(self.spoiled.lock().await.get(&frame.stream), Some(Fault::Answer { .. }));
            if frame.kind == DATA && was_answered {
                continue;
            }
            let fault = if frame.kind == HEADERS { schedule.decide(&Recorded::grpc()) } else { None };
            self.spoiled.lock().await.extend(fault.clone().map(|fault| (frame.stream, fault)));
            match &fault {
                Some(Fault::ResetBefore) => return Ok(()),
                Some(Fault::Delay(delay)) => tokio::time::sleep(*delay).await,
                Some(Fault::HoldBefore(gate)) => gate.pass().await,
                Some(Fault::Lost(_, gate)) => {
                    gate.pass().await;
                    return Ok(());
                }
                _ => {}
            }
            // Even a call that is answered here sends its headers, or the two ends' compression tables would part.
            to.write_all(&frame.bytes()).await?;
            if let Some(Fault::Answer { status, .. }) = fault {
                let cancel = Frame { kind: RST_STREAM, flags: 0, payload: CANCEL.to_be_bytes().into(), ..frame };
                to.write_all(&cancel.bytes()).await?;
                self.to_client.lock().await.write_all(&refusal(frame.stream, status).bytes()).await?;
            }
        }
    }

    async fn pass_replies(&self, mut from: ReadHalf<'_>) -> io::Result<()> {
        loop {
            let frame = Frame::read(&mut from).await?;
            let (bytes, fault) = (frame.bytes(), self.spoiled.lock().await.get(&frame.stream).cloned());
            match (frame.kind, fault) {
                (HEADERS, Some(Fault::ResetAfter | Fault::StatusAfter(_) | Fault::Late(..))) => return Ok(()),
                (HEADERS, Some(Fault::HoldAfter(gate))) => gate.pass().await,
                (DATA, Some(Fault::Truncate)) => {
                    return self.to_client.lock().await.write_all(&bytes[..bytes.len() / 2]).await;
                }
                _ => {}
            }
            self.to_client.lock().await.write_all(&bytes).await?;
        }
    }
}

/// What etcd says where an HTTP server would answer with `status`. 200 and 404 come from a gateway.
fn refusal(stream: u32, status: u16) -> Frame {
    let (code, message) = match status {
        401 => ("16", "etcdserver: invalid auth token"),
        403 => ("7", "etcdserver: permission denied"),
        429 => ("8", "etcdserver: too many requests"),
        503 => ("14", "etcdserver: no leader"),
        _ => ("14", "etcdserver: request timed out"),
    };
    let fields: &[_] = match status {
        200 => &[(":status", "200"), ("content-type", "text/html")],
        404 => &[(":status", "404"), ("content-type", "application/json")],
        _ => &[
            (":status", "200"),
            ("content-type", "application/grpc"),
            ("grpc-status", code),
            ("grpc-message", message),
        ],
    };
    // Literals that are not indexed (RFC 7541, section 6.2.2).
    let literal = |text: &str| [&[text.len() as u8], text.as_bytes()].concat();
    let payload = fields.iter().flat_map(|(name, value)| [vec![0], literal(name), literal(value)].concat()).collect();
    Frame { kind: HEADERS, flags: END_STREAM_AND_HEADERS, stream, payload }
}

struct Frame {
    kind: u8,
    flags: u8,
    stream: u32,
    payload: Vec<u8>,
}

impl Frame {
    async fn read(from: &mut (impl AsyncRead + Unpin)) -> io::Result<Self> {
        let (length_and_kind, flags, stream) = (from.read_u32().await?, from.read_u8().await?, from.read_u32().await?);
        let mut payload = vec![0; (length_and_kind >> 8) as usize];
        from.read_exact(&mut payload).await?;
        Ok(Self { kind: length_and_kind as u8, flags, stream, payload })
    }

    fn bytes(&self) -> Vec<u8> {
        let length = (self.payload.len() as u32).to_be_bytes();
        [&length[1..], &[self.kind, self.flags], &self.stream.to_be_bytes(), &self.payload].concat()
    }
}
