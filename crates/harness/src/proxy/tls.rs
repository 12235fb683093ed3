//! Puts TLS in front of a server that has none.

use std::net::Ipv4Addr;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use crate::runtime::{Server, crypto};
use crate::{Authority, Identity};

/// Terminates TLS and passes the bytes on to a loopback port.
pub struct TlsProxy(Server);

impl TlsProxy {
    /// With `clients`, only a certificate from that authority gets in.
    pub fn start(backend_port: u16, identity: &Identity, clients: Option<&Authority>) -> Self {
        let acceptor = TlsAcceptor::from(Arc::new(server_config(identity, clients)));
        Self(Server::start(|listener| async move {
            while let Ok((client, _)) = listener.accept().await {
                let acceptor = acceptor.clone();
                tokio::spawn(async move {
                    client.set_nodelay(true)?;
                    let mut client = acceptor.accept(client).await?;
                    let mut backend = TcpStream::connect((Ipv4Addr::LOCALHOST, backend_port)).await?;
                    backend.set_nodelay(true)?;
                    tokio::io::copy_bidirectional(&mut client, &mut backend).await
                });
            }
        }))
    }

    pub fn port(&self) -> u16 {
        self.0.address.port()
    }

    /// `https://127.0.0.1:PORT`
    pub fn url(&self) -> String {
        format!("https://{}", self.0.address)
    }
}

fn server_config(identity: &Identity, clients: Option<&Authority>) -> ServerConfig {
    let certificate = |pem: &str| CertificateDer::from_pem_slice(pem.as_bytes()).unwrap();
    let verifier = clients.map_or_else(WebPkiClientVerifier::no_client_auth, |authority| {
        let mut roots = RootCertStore::empty();
        roots.add(certificate(&authority.cert_pem)).unwrap();
        WebPkiClientVerifier::builder_with_provider(roots.into(), crypto().into()).build().unwrap()
    });
    let key = PrivateKeyDer::from_pem_slice(identity.key_pem.as_bytes()).unwrap();
    ServerConfig::builder_with_provider(crypto().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(verifier)
        .with_single_cert(vec![certificate(&identity.cert_pem)], key)
        .unwrap()
}
