//! What Go's TLS has and ring lacks: the curve P-521, and ECDSA with SHA-512.

use std::fmt;
use std::sync::LazyLock;

use p521::ecdsa::signature::Signer as _;
use p521::ecdsa::signature::hazmat::PrehashVerifier;
use p521::elliptic_curve::rand_core::OsRng;
use p521::elliptic_curve::sec1::ToEncodedPoint;
use p521::pkcs8::DecodePrivateKey;
use rustls::crypto::{ActiveKeyExchange, CryptoProvider, SharedSecret, SupportedKxGroup, WebPkiSupportedAlgorithms};
use rustls::pki_types::{
    AlgorithmIdentifier, InvalidSignature, PrivateKeyDer, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer,
    alg_id,
};
use rustls::sign::{Signer, SigningKey, public_key_to_spki};
use rustls::{NamedGroup, PeerMisbehaved, SignatureAlgorithm, SignatureScheme};
use sha2::{Digest, Sha256, Sha384, Sha512};

/// Adds them last, so that ring's faster code is used wherever the server leaves the choice to us.
pub fn added_to(mut provider: CryptoProvider) -> CryptoProvider {
    static ALGORITHMS: LazyLock<WebPkiSupportedAlgorithms> = LazyLock::new(|| {
        let ring = super::ring().signature_verification_algorithms;
        let [sha256, sha384, sha512]: [&[Algorithm]; 3] =
            [&[&P521_SHA256], &[&P521_SHA384], &[&P521_SHA512, &P384_SHA512, &P256_SHA512]];
        // TLS 1.3 takes a scheme's first algorithm. In TLS 1.2 a scheme names only the hash.
        let mapping = ring.mapping.iter().map(|&(scheme, algorithms)| match scheme {
            SignatureScheme::ECDSA_NISTP256_SHA256 => (scheme, &*[algorithms, sha256].concat().leak()),
            SignatureScheme::ECDSA_NISTP384_SHA384 => (scheme, &*[algorithms, sha384].concat().leak()),
            _ => (scheme, algorithms),
        });
        let mapping: Vec<_> = mapping.chain([(SignatureScheme::ECDSA_NISTP521_SHA512, sha512)]).collect();
        WebPkiSupportedAlgorithms { all: [ring.all, sha256, sha384, sha512].concat().leak(), mapping: mapping.leak() }
    });
    provider.signature_verification_algorithms = *ALGORITHMS;
    // A TLS 1.2 server uses its certificate only with clients that offer that curve for the key exchange.
    provider.kx_groups.push(&P521Group);
    provider
}

type Algorithm = &'static dyn SignatureVerificationAlgorithm;
type Verify = fn(key: &[u8], message: &[u8], signature: &[u8]) -> p521::ecdsa::Result<()>;

#[derive(Debug)]
struct Ecdsa {
    curve: AlgorithmIdentifier,
    hash: AlgorithmIdentifier,
    verify: Verify,
}

macro_rules! ecdsa {
    ($($name:ident: $curve:ident $curve_id:ident, $hash:ident $hash_id:ident;)*) => {$(
        const $name: Ecdsa = Ecdsa {
            curve: alg_id::$curve_id,
            hash: alg_id::$hash_id,
            verify: |key, message, signature| {
                // The crates refuse a hash of less than half the curve's size. Leading zeros keep its value.
                let mut digest = vec![0; <$hash>::output_size().abs_diff(Sha512::output_size())];
                digest.extend($hash::digest(message));
                let signature = $curve::ecdsa::Signature::from_der(signature)?;
                $curve::ecdsa::VerifyingKey::from_sec1_bytes(key)?.verify_prehash(&digest, &signature)
            },
        };
    )*};
}

ecdsa! {
    P256_SHA512: p256 ECDSA_P256, Sha512 ECDSA_SHA512;
    P384_SHA512: p384 ECDSA_P384, Sha512 ECDSA_SHA512;
    P521_SHA256: p521 ECDSA_P521, Sha256 ECDSA_SHA256;
    P521_SHA384: p521 ECDSA_P521, Sha384 ECDSA_SHA384;
    P521_SHA512: p521 ECDSA_P521, Sha512 ECDSA_SHA512;
}

impl SignatureVerificationAlgorithm for Ecdsa {
    fn verify_signature(&self, key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        (self.verify)(key, message, signature).map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.curve
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.hash
    }
}

#[derive(Clone)]
pub struct P521Key(p521::SecretKey);

impl P521Key {
    pub fn from_der(key: &PrivateKeyDer<'_>) -> Option<Self> {
        let der = key.secret_der();
        p521::SecretKey::from_pkcs8_der(der).ok().or_else(|| p521::SecretKey::from_sec1_der(der).ok()).map(Self)
    }
}

impl fmt::Debug for P521Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("P521Key")
    }
}

impl SigningKey for P521Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        offered.contains(&self.scheme()).then(|| Box::new(self.clone()) as _)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        Some(public_key_to_spki(&alg_id::ECDSA_P521, self.0.public_key().to_encoded_point(false)))
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ECDSA
    }
}

impl Signer for P521Key {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rustls::Error> {
        let signature = p521::ecdsa::SigningKey::from_bytes(&self.0.to_bytes()).and_then(|key| key.try_sign(message));
        Ok(signature.map_err(|error| rustls::Error::General(error.to_string()))?.to_der().as_bytes().to_vec())
    }

    fn scheme(&self) -> SignatureScheme {
        SignatureScheme::ECDSA_NISTP521_SHA512
    }
}

#[derive(Debug)]
struct P521Group;

struct P521Exchange {
    secret: p521::ecdh::EphemeralSecret,
    share: p521::EncodedPoint,
}

impl SupportedKxGroup for P521Group {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, rustls::Error> {
        let secret = p521::ecdh::EphemeralSecret::random(&mut OsRng);
        Ok(Box::new(P521Exchange { share: secret.public_key().to_encoded_point(false), secret }))
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::secp521r1
    }
}

impl ActiveKeyExchange for P521Exchange {
    fn complete(self: Box<Self>, theirs: &[u8]) -> Result<SharedSecret, rustls::Error> {
        let theirs = p521::PublicKey::from_sec1_bytes(theirs).map_err(|_| PeerMisbehaved::InvalidKeyShare)?;
        Ok(self.secret.diffie_hellman(&theirs).raw_secret_bytes()[..].into())
    }

    fn pub_key(&self) -> &[u8] {
        self.share.as_bytes()
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::secp521r1
    }
}
