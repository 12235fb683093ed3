//! A throwaway certificate authority.

use std::fs;
use std::path::PathBuf;

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair,
    KeyUsagePurpose,
};
use tempfile::TempDir;

/// Issues certificates, and keeps them in files that last as long as it does.
pub struct Authority {
    /// The authority's own certificate.
    pub cert_pem: String,
    pub cert_path: PathBuf,
    issuer: CertifiedIssuer<'static, KeyPair>,
    folder: TempDir,
}

/// A certificate with its private key (P-256, PKCS#8).
#[derive(Clone)]
pub struct Identity {
    pub cert_pem: String,
    pub key_pem: String,
    pub cert_path: PathBuf,
    pub key_path: PathBuf,
}

impl Authority {
    pub fn generate() -> Self {
        let mut params = CertificateParams::default();
        params.distinguished_name.push(DnType::CommonName, format!("test authority {}", fastrand::u32(..)));
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        let issuer = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
        let folder = TempDir::new().unwrap();
        let (cert_pem, cert_path) = (issuer.pem(), folder.path().join("ca.pem"));
        fs::write(&cert_path, &cert_pem).unwrap();
        Self { cert_pem, cert_path, issuer, folder }
    }

    /// A server certificate for `localhost`, `127.0.0.1` and `::1`.
    pub fn server(&self) -> Identity {
        self.issue("localhost", &["localhost", "127.0.0.1", "::1"])
    }

    /// A client certificate with this common name.
    pub fn client(&self, common_name: &str) -> Identity {
        self.issue(common_name, &[])
    }

    /// A certificate for both server and client use, valid for these host names and addresses.
    pub fn issue(&self, common_name: &str, hosts: &[&str]) -> Identity {
        let mut params = CertificateParams::new(hosts.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap();
        params.distinguished_name.push(DnType::CommonName, common_name);
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth, ExtendedKeyUsagePurpose::ClientAuth];
        params.use_authority_key_identifier_extension = true;
        let key = KeyPair::generate().unwrap();
        let stem = self.folder.path().join(fastrand::u64(..).to_string());
        let identity = Identity {
            cert_pem: params.signed_by(&key, &self.issuer).unwrap().pem(),
            key_pem: key.serialize_pem(),
            cert_path: stem.with_extension("pem"),
            key_path: stem.with_extension("key"),
        };
        fs::write(&identity.cert_path, &identity.cert_pem).unwrap();
        fs::write(&identity.key_path, &identity.key_pem).unwrap();
        identity
    }
}
