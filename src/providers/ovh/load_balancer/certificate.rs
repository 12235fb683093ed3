//! `ovh_iploadbalancing_ssl`.

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use sha1::{Digest, Sha1};

use super::Part;
use crate::providers::ovh::prelude::*;

const CERTIFICATES: Flat = Flat::new("ipLoadbalancing/{service_name}/ssl", "id");

/// A certificate of your own, with which a load balancer's frontends end TLS.
#[derive(Model)]
#[tf(camel_case)]
pub struct Certificate {
    #[tf(flatten)]
    part: Part,
    /// The certificate's number.
    id: Field<i64>,
    /// The certificate, in PEM form.
    #[tf(required, replace, unreadable, non_empty, same_as = same_pem)]
    certificate: Field<String>,
    /// Its private key, in PEM form.
    #[tf(required, replace, unreadable, secret, non_empty, same_as = same_pem)]
    key: Field<String>,
    /// The intermediate certificates, in PEM form.
    #[tf(optional, replace, unreadable, omit_empty, same_as = same_pem)]
    chain: Field<String>,
    /// When it expires.
    expire_date: Field<String>,
    /// Its SHA-1 hash, as pairs of hexadecimal digits joined by colons.
    fingerprint: Field<String>,
    /// The further host names that it is valid for.
    san: Field<Vec<String>>,
    /// Its serial number.
    serial: Field<String>,
    /// Whom it was issued to.
    subject: Field<String>,
    /// `custom`, or `built` or `built_not_routed` for one that OVHcloud ordered.
    r#type: Field<String>,
}

impl Managed for Certificate {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_iploadbalancing_ssl", Upstream::Framework, Loses::Nothing, "IpLoadBalancing/Ssl")
            .identity(&["service_name", "id"]);
    const REST: Rest = Rest::object(&CERTIFICATES, Proof::None);

    /// An import cannot read the certificate, but its fingerprint tells whether the configured one is another.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let imported = plan.prior.as_ref().filter(|prior| prior.certificate.non_empty().is_none());
        if let Some(served) = imported.and_then(|prior| prior.fingerprint.non_empty())
            && let Ok(configured) = CertificateDer::from_pem_slice(self.certificate.text().as_bytes())
            && !served.replace(':', "").eq_ignore_ascii_case(&hex::encode(Sha1::digest(&configured)))
        {
            plan.replace("certificate");
        }
        Ok(())
    }
}

fn same_pem(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}
