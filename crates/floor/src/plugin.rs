//! Just enough of a plugin for the CLI: the handshake, TLS, and gRPC calls whose messages are never decoded.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use bytes::Bytes;
use h2::RecvStream;
use h2::server::SendResponse;
use http::{HeaderMap, HeaderValue, Request, Response};
use tokio::net::UnixListener;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use crate::answers::{self, Answers, Call};
use crate::recorder::Recorder;

const PROVIDER_METHODS: &str = "/tfplugin6.Provider/";
const SHUTDOWN: &str = "/plugin.GRPCController/Shutdown";
const UNIMPLEMENTED: &str = "12";
const WINDOW: u32 = 1 << 24;

enum Source {
    Live(Recorder),
    Recorded(Answers),
}

pub async fn serve() -> anyhow::Result<()> {
    let file = PathBuf::from(std::env::var_os("FLOOR_ANSWERS").context("FLOOR_ANSWERS must name a file")?);
    let source = Arc::new(match std::env::var_os("FLOOR_RECORD") {
        Some(tetra) => Source::Live(Recorder::start(tetra.as_ref(), &file).await?),
        None => Source::Recorded(Answers::load(&file)?),
    });

    // The client's certificate is not asked for: the socket is in a private folder.
    let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
    let (certificate, key) = (identity.cert.der(), PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der()));
    #[expect(deprecated, reason = "ring lacks post-quantum algorithms; tetra uses it too")]
    let crypto = Arc::new(ring::default_provider());
    let mut tls = ServerConfig::builder_with_provider(crypto)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.clone()], key.into())?;
    tls.alpn_protocols = vec![b"h2".to_vec()];
    let folder = tempfile::tempdir()?;
    let socket = folder.path().join("socket");
    let listener = UnixListener::bind(&socket)?;
    println!("1|6|unix|{}|grpc|{}", socket.display(), BASE64_STANDARD_NO_PAD.encode(certificate));

    let stream = TlsAcceptor::from(Arc::new(tls)).accept(listener.accept().await?.0).await?;
    let mut settings = h2::server::Builder::new();
    let mut calls =
        settings.initial_window_size(WINDOW).initial_connection_window_size(WINDOW).handshake(stream).await?;
    // The CLI hangs up once it has the answer to its shutdown.
    while let Some(Ok((request, respond))) = calls.accept().await {
        tokio::spawn(answer(source.clone(), request, respond));
    }
    Ok(())
}

/// An error drops the call, which the CLI reports.
async fn answer(
    source: Arc<Source>,
    request: Request<RecvStream>,
    mut respond: SendResponse<Bytes>,
) -> anyhow::Result<()> {
    let method = request.uri().path().to_owned();
    let answer = if method.starts_with(PROVIDER_METHODS) {
        let call = Call { method, message: answers::collect(request.into_body()).await? };
        match &*source {
            Source::Live(recorder) => recorder.ask(&call).await?,
            Source::Recorded(answers) => answers.to(&call).context("this call was not recorded")?,
        }
    } else if method == SHUTDOWN {
        Bytes::from_static(&[0; 5]) // an empty message in its frame
    } else {
        Bytes::new()
    };
    let status = HeaderValue::from_static(if answer.is_empty() { UNIMPLEMENTED } else { "0" });
    let mut body =
        respond.send_response(Response::builder().header("content-type", "application/grpc").body(())?, false)?;
    body.send_data(answer, false)?;
    Ok(body.send_trailers(HeaderMap::from_iter([("grpc-status".parse()?, status)]))?)
}
