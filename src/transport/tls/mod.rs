//! TLS settings, turned into one rustls configuration for HTTP and gRPC alike.

mod curves;
mod failure;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{ResolvesClientCert, verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SigningKey};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use secrecy::{ExposeSecret, SecretString};

pub use self::failure::{failure, watched};
use super::{Error, ErrorKind, Result, file};

/// A certificate or key, given as a path or as the PEM text itself.
#[derive(Clone, Debug)]
pub struct Pem {
    origin: String,
    path_or_text: SecretString,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Trusted in place of the system's authorities.
    pub ca: Option<Pem>,
    pub cert: Option<Pem>,
    /// May be left out when `cert` holds the key too.
    pub key: Option<Pem>,
    /// Accept any server certificate.
    pub insecure: bool,
}

impl Pem {
    /// `origin` names the setting in errors, as in "`cacert_file`" or "OS_CACERT".
    pub fn new(origin: impl Into<String>, path_or_text: impl Into<String>) -> Self {
        Self { origin: origin.into(), path_or_text: path_or_text.into().into() }
    }

    /// Whether `value` is meant as the content and not as a path, so that it must not be shown.
    pub fn is_inline(value: &str) -> bool {
        let unbroken_base64 = value.len() > 120 && !value.contains(['.', '-', '_', '\\']);
        value.contains("-----") || value.trim().contains('\n') || unbroken_base64
    }

    fn text(&self) -> Result<String> {
        let value = self.path_or_text.expose_secret();
        let text = match Self::is_inline(value) {
            true => value.to_owned(),
            false => file::read_text(value.trim()).map_err(|error| error.context(&self.origin))?,
        };
        // PEM pasted into YAML or a heredoc is often indented.
        Ok(text.lines().flat_map(|line| [line.trim(), "\n"]).collect())
    }

    fn certificates(&self) -> Result<Vec<CertificateDer<'static>>> {
        match CertificateDer::pem_slice_iter(self.text()?.as_bytes()).collect::<Result<Vec<_>, _>>() {
            Ok(certificates) if certificates.is_empty() => Err(self.refuse("it holds no PEM certificate")),
            Ok(certificates) => Ok(certificates),
            Err(_) => Err(self.refuse("its PEM text is damaged or cut short")),
        }
    }

    fn private_key(&self) -> Result<PrivateKeyDer<'static>> {
        let text = self.text()?;
        if text.contains("ENCRYPTED PRIVATE KEY") || text.contains("Proc-Type: 4,ENCRYPTED") {
            return Err(self.refuse("the private key is encrypted").with_hint("Decrypt it with `openssl pkey`."));
        }
        PrivateKeyDer::from_pem_slice(text.as_bytes()).map_err(|_| {
            self.refuse("it holds no PEM private key").with_hint("A client certificate needs its private key.")
        })
    }

    fn signing_key(&self) -> Result<Arc<dyn SigningKey>> {
        let key = self.private_key()?;
        ring().key_provider.load_private_key(key.clone_key()).or_else(|error| match curves::P521Key::from_der(&key) {
            Some(key) => Ok(Arc::new(key) as _),
            None => Err(self.refuse(format!("the private key cannot be used: {error}"))),
        })
    }

    fn refuse(&self, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::Settings, cause).context(&self.origin)
    }
}

impl Options {
    /// Reads the certificates. The caller sets `alpn_protocols` if it needs any.
    pub fn client_config(&self) -> Result<ClientConfig> {
        let provider = crypto_provider();
        let verifier = Verifier { trust: self.trust()?, algorithms: provider.signature_verification_algorithms };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| Error::new(ErrorKind::Other, format!("cannot set up TLS: {error}")))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        Ok(builder.with_client_cert_resolver(Arc::new(ClientCertificate(self.identity()?.map(Arc::new)))))
    }

    fn identity(&self) -> Result<Option<CertifiedKey>> {
        let (cert, key) = match (&self.cert, &self.key) {
            (None, None) => return Ok(None),
            (None, Some(key)) => return Err(key.refuse("a private key was given without its client certificate")),
            (Some(cert), key) => (cert, key.as_ref().unwrap_or(cert)),
        };
        let identity = CertifiedKey::new(cert.certificates()?, key.signing_key()?);
        // rustls's own comparison refuses X.509 v1, which `openssl x509 -req` makes. Its reader of authorities takes it.
        let certified = identity.cert.first().and_then(|leaf| webpki::anchor_from_trusted_cert(leaf).ok());
        if let (Some(certified), Some(held)) = (certified, identity.key.public_key())
            && webpki::spki_for_anchor(&certified) != held
        {
            return Err(cert.refuse("the private key belongs to another certificate"));
        }
        Ok(Some(identity))
    }

    fn trust(&self) -> Result<Trust> {
        match &self.ca {
            _ if self.insecure => Ok(Trust::Anyone),
            None => Ok(Trust::System),
            Some(ca) => match Authorities::new(ca.certificates()?) {
                authorities if authorities.roots.is_empty() => Err(ca.refuse("none of its certificates is valid")),
                authorities => Ok(Trust::Only(authorities)),
            },
        }
    }
}

pub fn crypto_provider() -> Arc<crypto::CryptoProvider> {
    Arc::new(curves::added_to(ring()))
}

/// ring builds for every target without CMake, at the price of no post-quantum key exchange.
#[allow(deprecated)]
fn ring() -> crypto::CryptoProvider {
    crypto::ring::default_provider()
}

#[derive(Debug)]
struct ClientCertificate(Option<Arc<CertifiedKey>>);

impl ResolvesClientCert for ClientCertificate {
    fn resolve(&self, _authorities: &[&[u8]], _schemes: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        failure::note_certificate_request();
        self.0.clone()
    }

    fn has_certs(&self) -> bool {
        self.0.is_some()
    }
}

#[derive(Debug)]
struct Authorities {
    certificates: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
}

/// Loaded at the first handshake, to keep start-up quick.
static SYSTEM_AUTHORITIES: LazyLock<Authorities> =
    LazyLock::new(|| Authorities::new(rustls_native_certs::load_native_certs().certs));

impl Authorities {
    fn new(certificates: Vec<CertificateDer<'static>>) -> Self {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates.iter().cloned());
        Self { certificates, roots }
    }
}

#[derive(Debug)]
enum Trust {
    System,
    Only(Authorities),
    Anyone,
}

#[derive(Debug)]
struct Verifier {
    trust: Trust,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        server: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Authorities { certificates, roots } = match &self.trust {
            Trust::Anyone => return Ok(ServerCertVerified::assertion()),
            Trust::System => &*SYSTEM_AUTHORITIES,
            Trust::Only(authorities) => authorities,
        };
        let parsed = ParsedCertificate::try_from(server)?;
        match verify_server_cert_signed_by_trust_anchor(&parsed, roots, intermediates, now, self.algorithms.all) {
            // `openssl req -x509` marks a self-signed certificate as an authority. webpki refuses that
            // for a server (after checking its dates), even when this very certificate is trusted.
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(cause)))
                if matches!(cause.0.downcast_ref(), Some(webpki::Error::CaUsedAsEndEntity)) =>
            {
                if !certificates.contains(server) {
                    return Err(CertificateError::UnknownIssuer.into());
                }
            }
            outcome => outcome?,
        }
        verify_server_name(&parsed, name).map(|()| ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        match self.trust {
            Trust::Anyone => Ok(HandshakeSignatureValid::assertion()),
            _ => crypto::verify_tls12_signature(message, server, signature, &self.algorithms),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        match self.trust {
            Trust::Anyone => Ok(HandshakeSignatureValid::assertion()),
            _ => crypto::verify_tls13_signature(message, server, signature, &self.algorithms),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
