//! go-plugin's mutual TLS: each side makes a certificate for this one run, and trusts only the other's.

use std::sync::Arc;

use anyhow::Context;
use rustls::client::danger::HandshakeSignatureValid;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{CertificateError, DigitallySignedStruct, DistinguishedName, Error, ServerConfig, SignatureScheme};
use tokio_rustls::TlsAcceptor;

/// The acceptor for the one client that owns `client_pem`, and our certificate for the handshake line.
pub fn acceptor(client_pem: &str) -> anyhow::Result<(TlsAcceptor, CertificateDer<'static>)> {
    let certificate =
        CertificateDer::from_pem_slice(client_pem.as_bytes()).context("PLUGIN_CLIENT_CERT is not a certificate")?;
    let crypto = crate::transport::tls::crypto_provider();
    let client = PinnedClient { certificate, algorithms: crypto.signature_verification_algorithms };

    // ring has fast code for P-256 only: on rcgen's default curve, the key would be most of the start-up time.
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
    // go-plugin expects this name whatever the address.
    let ours = rcgen::CertificateParams::new(["localhost".to_owned()])?.self_signed(&key)?;
    let key = PrivatePkcs8KeyDer::from(key.serialize_der());
    let mut config = ServerConfig::builder_with_provider(crypto)
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .with_client_cert_verifier(Arc::new(client))
        .with_single_cert(vec![ours.der().clone()], key.into())?;
    config.alpn_protocols = vec![b"h2".to_vec()];
    config.send_tls13_tickets = 0;
    Ok((Arc::new(config).into(), ours.der().clone()))
}

#[derive(Debug)]
struct PinnedClient {
    certificate: CertificateDer<'static>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ClientCertVerifier for PinnedClient {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        if *presented == self.certificate {
            Ok(ClientCertVerified::assertion())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(Error::General("only TLS 1.3 is offered".to_owned()))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        rustls::crypto::verify_tls13_signature(message, certificate, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use rcgen::{CertifiedKey, KeyPair};
    use rustls::sign::SingleCertAndKey;
    use rustls::{ClientConfig, RootCertStore};

    use super::*;

    fn identity() -> CertifiedKey<KeyPair> {
        rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap()
    }

    async fn is_admitted(expected: &CertifiedKey<KeyPair>, offered: Option<(&rcgen::Certificate, &KeyPair)>) -> bool {
        let (acceptor, server) = acceptor(&expected.cert.pem()).unwrap();
        let crypto = crate::transport::tls::crypto_provider();
        let mut roots = RootCertStore::empty();
        roots.add(server).unwrap();
        let builder =
            ClientConfig::builder_with_provider(crypto.clone()).with_safe_default_protocol_versions().unwrap();
        let builder = builder.with_root_certificates(roots);
        let config = match offered {
            None => builder.with_no_client_auth(),
            Some((certificate, key)) => {
                let key = crypto.key_provider.load_private_key(PrivatePkcs8KeyDer::from(key.serialize_der()).into());
                let pair = rustls::sign::CertifiedKey::new(vec![certificate.der().clone()], key.unwrap());
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(pair)))
            }
        };
        let (near, far) = tokio::io::duplex(1 << 16);
        let connecting =
            tokio_rustls::TlsConnector::from(Arc::new(config)).connect("localhost".try_into().unwrap(), near);
        tokio::join!(acceptor.accept(far), connecting).0.is_ok()
    }

    #[tokio::test]
    async fn only_the_owner_of_the_announced_certificate_is_admitted() {
        let (cli, other) = (identity(), identity());
        assert!(is_admitted(&cli, Some((&cli.cert, &cli.signing_key))).await);
        assert!(!is_admitted(&cli, None).await);
        assert!(!is_admitted(&cli, Some((&other.cert, &other.signing_key))).await);
        assert!(!is_admitted(&cli, Some((&cli.cert, &other.signing_key))).await);
    }
}
