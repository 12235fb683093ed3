//! Saying why a handshake failed.

use std::cell::Cell;

use rustls::AlertDescription::{HandshakeFailure, InsufficientSecurity, ProtocolVersion};
use rustls::CertificateError;

use crate::transport::{Error, ErrorKind};

const NO_COMMON_CIPHER: &str = "The server shares no TLS version or cipher suite with tetra, or does not know this host \
    name. tetra needs TLS 1.3, or TLS 1.2 with ECDHE and AES-GCM or ChaCha20: enable one of those on the server. \
    CBC suites are not enough.";

tokio::task_local! {
    static ASKED_FOR_CERTIFICATE: Cell<bool>;
}

/// Runs `work`, which connects and calls [`failure`]. Servers send one alert both for a missing client certificate
/// and for want of a common cipher, so only how far the handshake got tells them apart.
pub async fn watched<F: Future>(work: F) -> F::Output {
    ASKED_FOR_CERTIFICATE.scope(Cell::new(false), work).await
}

pub(super) fn note_certificate_request() {
    ASKED_FOR_CERTIFICATE.try_with(|asked| asked.set(true)).ok();
}

/// The TLS failure behind `error`, if there is one. Trying again does not help with those.
pub fn failure(error: &(dyn std::error::Error + 'static)) -> Option<Error> {
    let Some(failure) = error.downcast_ref::<rustls::Error>() else {
        // `io::Error::source` skips the error that it wraps.
        return match error.downcast_ref::<std::io::Error>().and_then(std::io::Error::get_ref) {
            Some(wrapped) => failure(wrapped),
            None => failure(error.source()?),
        };
    };
    let was_asked = ASKED_FOR_CERTIFICATE.try_with(Cell::get).unwrap_or_default();
    let hint = match failure {
        rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::Other(_)) => {
            "Give the provider the certificate of the authority that signed the server's certificate."
        }
        rustls::Error::InvalidCertificate(_) => "Check the host name in the URL, and the server's certificate.",
        rustls::Error::AlertReceived(_) if was_asked => "The server wants a client certificate, or another one.",
        rustls::Error::AlertReceived(HandshakeFailure | InsufficientSecurity | ProtocolVersion)
        | rustls::Error::PeerIncompatible(_) => NO_COMMON_CIPHER,
        rustls::Error::AlertReceived(_) => "The server broke off the handshake. Its log may say why.",
        rustls::Error::InvalidMessage(_) => "The server may not speak TLS on this port.",
        _ => return None,
    };
    Some(Error::new(ErrorKind::Settings, format!("TLS failed: {failure}")).with_hint(hint))
}
