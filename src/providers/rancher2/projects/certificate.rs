//! `rancher2_certificate`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::shelf::{self, Shelf, ShelfSearch, decode};
use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::model::Conversion;
use crate::providers::rancher2::dialect::Norman;
use crate::transport::json::text;

static CERTIFICATES: Type = Type::norman("certificate", "certificates", "certificate");
static NAMESPACED: Type = Type::norman("namespacedCertificate", "namespacedcertificates", "certificate");

/// A TLS certificate with its key, kept as a Kubernetes secret for a project or for one of its namespaces.
///
/// The import id may also be written `PROJECT_ID.ID` or `NAMESPACE.PROJECT_ID.ID`.
#[derive(Model)]
pub struct Certificate {
    /// The certificate and its chain: PEM text, in base64.
    #[tf(required, apply = pem_in_base64)]
    certs: Field<String>,
    /// The private key, RSA or ECDSA: PEM text, in base64. Rancher never shows it again.
    #[tf(required, secret, unreadable, apply = pem_in_base64)]
    key: Field<String>,
    #[tf(flatten)]
    shelf: Shelf,
}

/// Norman has the text itself, and trims it.
const BASE64: Conversion = Conversion {
    to_wire: |encoded| pem(text(&encoded)).unwrap_or_default().into(),
    from_wire: |pem| BASE64_STANDARD.encode(text(&pem)).into(),
};

fn pem(encoded: &str) -> Result<String, String> {
    let text = String::from_utf8(decode(encoded)?).ok().filter(|text| text.contains("-----BEGIN "));
    text.map(|text| text.trim().to_owned()).ok_or_else(|| "does not decode to PEM text".to_owned())
}

fn pem_in_base64(attribute: Attribute) -> Attribute {
    attribute.check(check::text(pem)).convert(BASE64).same_as(|a, b| pem(a).is_ok() && pem(a) == pem(b))
}

const DIALECT: Norman = Norman { place: |of, it| shelf::place(of, &NAMESPACED, it), ..Norman::of(&CERTIFICATES) };

impl Managed for Certificate {
    type Client = Client;
    const ABOUT: About = shelf::about("rancher2_certificate", Loses::Nothing, "index/Certificate");
    const REST: Rest = shelf::by_name(&DIALECT);

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        self.shelf.check(&cx.client).await?;
        engine::create(self, cx).await
    }

    fn import(&mut self) -> Result<()> {
        self.shelf.import()
    }
}

/// Finds a certificate of a project, or of one of its namespaces, by name. Its key is not shown.
#[derive(Model)]
pub struct CertificateLookup {
    /// The certificate and its chain: PEM text, in base64.
    #[tf(convert = BASE64)]
    certs: Field<String>,
    #[tf(flatten)]
    search: ShelfSearch,
}

impl Lookup for CertificateLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_certificate", Upstream::Sdk, "index/getCertificate");
    const DIALECT: &'static dyn Dialect = &DIALECT;
}
