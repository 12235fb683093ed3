//! `ovh_domain_zone_dnssec` and its data source.

use async_trait::async_trait;

use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const PATH: &str = "domain/zone/{zone_name}/dnssec";
const SIGNING: Refined<Signing> = Refined(Flat::new(PATH, "id"), Signing);

/// Has OVHcloud sign a DNS zone. An apply asks for that, or for its end, and does not wait for the registry.
#[derive(Model)]
pub struct Dnssec {
    /// The zone's name.
    #[tf(local)]
    id: Field<String>,
    /// The name of the zone to sign.
    #[tf(required, replace, local, non_empty)]
    zone_name: Field<String>,
    /// `enabled`, `enableInProgress`, `disabled` or `disableInProgress`.
    status: Field<String>,
}

impl Managed for Dnssec {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_domain_zone_dnssec", Upstream::Framework, Loses::Nothing, "Domain/ZoneDNSSec")
            .immutable()
            .deleted_first();
    const REST: Rest = Rest::link(&SIGNING, "{zone_name}").keyed_by("zone_name");
}

#[derive(Clone, Copy)]
struct Signing;

#[async_trait]
impl Habits for Signing {
    async fn get(&self, plain: &Opened, zone: &str) -> transport::Result<Json> {
        let signing = plain.objects.read(&[], &[]).await?;
        match signing["status"].as_str() {
            Some("disabled" | "disableInProgress") => {
                Err(transport::Error::new(ErrorKind::NotFound, format!("DNSSEC is off for {zone}")))
            }
            _ => Ok(signing),
        }
    }

    async fn create(&self, plain: &Opened, _body: &Json) -> transport::Result<Json> {
        plain.objects.write(Method::POST, &[], &Json::Null).await
    }

    async fn delete(&self, plain: &Opened, zone: &str) -> transport::Result<()> {
        if self.get(plain, zone).await.or_absent()?.is_some() {
            plain.objects.write(Method::DELETE, &[], &Json::Null).await?;
        }
        Ok(())
    }
}

/// Tells whether a DNS zone is signed.
#[derive(Model)]
pub struct DnssecLookup {
    /// The zone's name.
    id: Field<String>,
    #[tf(flatten, computed, with = (["zone_name"], Attribute::required))]
    dnssec: Dnssec,
}

impl Lookup for DnssecLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_domain_zone_dnssec", Upstream::Framework, "Domain/getZoneDNSSec");
    const DIALECT: &'static dyn Dialect = &Reading::one(PATH).id("{zone_name}");
}
