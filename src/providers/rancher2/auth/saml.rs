//! The providers that speak SAML: AD FS, Keycloak, Okta and Ping Identity.

use super::common::Access;
use crate::framework::prelude::*;
use crate::providers::rancher2::dialect::as_stored;

#[derive(Model)]
#[tf(camel_case, each = as_stored)]
struct Saml {
    /// The URL at which browsers reach Rancher.
    #[tf(required)]
    rancher_api_host: Field<String>,
    /// The identity provider's metadata, as XML.
    #[tf(required, sensitive)]
    idp_metadata_content: Field<String>,
    /// Rancher's certificate as a service provider, as PEM text.
    #[tf(required, sensitive)]
    sp_cert: Field<String>,
    /// The private key of that certificate, as PEM text.
    #[tf(required, secret, unreadable)]
    sp_key: Field<String>,
    /// The SAML attribute that identifies a user for good.
    #[tf(required)]
    uid_field: Field<String>,
    /// The SAML attribute that holds a user's login name.
    #[tf(required)]
    user_name_field: Field<String>,
    /// The SAML attribute that holds the name to show for a user.
    #[tf(required)]
    display_name_field: Field<String>,
    /// The SAML attribute that lists a user's groups.
    #[tf(required)]
    groups_field: Field<String>,
    #[tf(flatten)]
    access: Access,
}

/// Lets people log in to Rancher through Active Directory Federation Services.
#[derive(Model)]
pub struct Adfs {
    #[tf(flatten)]
    saml: Saml,
}

/// Lets people log in to Rancher through Keycloak, over SAML.
#[derive(Model)]
pub struct Keycloak {
    /// Rancher's client id in Keycloak, if that is not the URL of Rancher's SAML metadata.
    #[tf(optional, computed, wire = "entityID", apply = as_stored)]
    entity_id: Field<String>,
    #[tf(flatten)]
    saml: Saml,
}

/// Lets people log in to Rancher through Okta.
#[derive(Model)]
pub struct Okta {
    #[tf(flatten)]
    saml: Saml,
}

/// Lets people log in to Rancher through Ping Identity.
#[derive(Model)]
pub struct Ping {
    /// Rancher's entity id in Ping, if that is not the URL of Rancher's SAML metadata.
    #[tf(optional, wire = "entityID", apply = as_stored)]
    entity_id_field: Field<String>,
    #[tf(flatten)]
    saml: Saml,
}
