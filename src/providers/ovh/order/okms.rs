//! `ovh_okms`, and its data source `ovh_okms_resource`.

use super::prelude::*;
use super::purchase::Basket;
use super::terms::noted;

/// Regions were once written like `EU_WEST_GRA`.
fn same_region(one: &str, other: &str) -> bool {
    one.replace('_', "-").eq_ignore_ascii_case(&other.replace('_', "-"))
}

/// Orders a key management service. Destroying it terminates the service.
#[derive(Model)]
#[tf(camel_case)]
pub struct Kms {
    /// The id that OVHcloud gave it.
    id: Field<String>,
    /// The OVHcloud company that bills the order, such as `FR`. A later change is only written to state.
    #[tf(required, apply = noted)]
    ovh_subsidiary: Field<String>,
    /// The region, such as `eu-west-gra`.
    // An imported order does not tell it.
    #[tf(required, replace, same_as = same_region, unreadable, reads = "region")]
    region: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed, unsent, reads = "iam.displayName")]
    display_name: Field<String>,
    /// What access policies know it by.
    #[tf(follows = ["display_name"])]
    iam: Field<Iam>,
    /// The address of its KMIP interface.
    kmip_endpoint: Field<String>,
    /// The URL of its REST interface.
    rest_endpoint: Field<String>,
    /// The URL of that interface's documentation.
    swagger_endpoint: Field<String>,
    /// The authority that signs its endpoints' certificates, in PEM form.
    #[tf(reads = "publicCA")]
    public_ca: Field<String>,
}

impl Service for Kms {
    const ABOUT: About = About::resource(
        "ovh_okms",
        Upstream::Framework,
        Loses::Data("its keys and secrets, and the means to read whatever they encrypt"),
        "Okms/Okms",
    )
    .timeouts(TIMEOUTS)
    .adds(&["timeouts"]);
    const OFFER: &'static Offer = &Offer {
        query: Some(("publicCA", "true")),
        ..Offer::new("key management service", "okms", "v2/okms/resource", "id")
    };
    const HOOKS_APPLY: &'static [&'static str] = &["display_name"];

    fn basket(&self) -> Basket {
        let mut basket = Basket::new(Self::OFFER.product, self);
        basket.plans.push(json!({
            "planCode": "okms", "duration": "P1M", "pricingMode": "default", "quantity": 1,
            "configuration": [{ "label": "region", "value": self.region.text() }],
        }));
        basket
    }

    async fn after_write(&self, prior: Option<&Self>, call: &Call) -> Result<()> {
        match self.display_name.get() {
            Some(name) if prior.is_none_or(|it| it.display_name != self.display_name) => {
                Self::OFFER.services(call)?.rename(self.id.text(), name).await.at("display_name")
            }
            _ => Ok(()),
        }
    }
}

/// Reads a key management service.
#[derive(Model)]
pub struct KmsLookup {
    #[tf(flatten, except = ["ovh_subsidiary", "display_name"], computed, with = (["id"], Attribute::required))]
    kms: Kms,
}

impl Lookup for KmsLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_okms_resource", Upstream::Framework, "Okms/getOkmsResource");
    const DIALECT: &'static dyn Dialect = &Reading::one("v2/okms/resource/{id}").parameters(&["publicCA"]);

    fn amend_query(&self, query: &mut Query) {
        query.push(("publicCA".to_owned(), "true".to_owned()));
    }
}
