//! The providers that speak OAuth: Entra ID, GitHub, and any that has OpenID Connect.

use super::common::Access;
use crate::framework::prelude::*;
use crate::providers::rancher2::dialect::as_stored;

/// Lets people log in to Rancher through Microsoft Entra ID, formerly Azure AD.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct AzureAd {
    /// The id of the directory.
    #[tf(required)]
    tenant_id: Field<String>,
    /// The client id of Rancher's app registration.
    #[tf(required, sensitive)]
    application_id: Field<String>,
    /// A client secret of that registration.
    #[tf(required, secret, unreadable)]
    application_secret: Field<String>,
    /// The registration's redirect URI: Rancher's URL and `/verify-auth-azure`.
    #[tf(required)]
    rancher_url: Field<String>,
    /// The login service of the Azure cloud.
    #[tf(default = "https://login.microsoftonline.com/")]
    endpoint: Field<String>,
    /// The directory's OAuth authorization endpoint.
    #[tf(required)]
    auth_endpoint: Field<String>,
    /// Its OAuth token endpoint.
    #[tf(required)]
    token_endpoint: Field<String>,
    /// The URL of Microsoft Graph.
    #[tf(required)]
    graph_endpoint: Field<String>,
    /// An OData filter that limits which of a user's groups Rancher fetches.
    #[tf(optional)]
    group_membership_filter: Field<String>,
    #[tf(flatten)]
    access: Access,
}

/// Lets people log in to Rancher through an OAuth app on GitHub.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct Github {
    /// The app's client id.
    #[tf(required, sensitive)]
    client_id: Field<String>,
    /// A client secret of the app.
    #[tf(required, secret, unreadable)]
    client_secret: Field<String>,
    /// The host of GitHub, or of a GitHub Enterprise server.
    #[tf(default = "github.com")]
    hostname: Field<String>,
    /// Reaches that host over HTTPS.
    #[tf(default = true)]
    tls: Field<bool>,
    #[tf(flatten)]
    access: Access,
}

/// Lets people log in to Rancher through a GitHub App. Needs Rancher 2.13.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct GithubApp {
    /// The app's number.
    #[tf(required, check = check::parses::<i64>("a whole number"))]
    app_id: Field<String>,
    /// The number of the one installation to ask about teams. Without it Rancher asks all of the app's.
    #[tf(optional, check = check::parses::<i64>("a whole number").or_empty())]
    installation_id: Field<String>,
    /// An RSA private key of the app, as PEM text.
    #[tf(required, secret, unreadable, check = check::text(rsa_key))]
    private_key: Field<String>,
    #[tf(flatten)]
    github: Github,
}

fn rsa_key(pem: &str) -> Result<(), String> {
    let has_block =
        ["RSA PRIVATE KEY", "PRIVATE KEY"].iter().any(|kind| pem.contains(&format!("-----BEGIN {kind}-----")));
    has_block.then_some(()).ok_or_else(|| "is not an unencrypted RSA private key in PEM form".to_owned())
}

/// Lets people log in to Rancher through any OpenID Connect provider.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct GenericOidc {
    /// The provider's issuer URL, from which Rancher discovers the endpoints that are not given.
    #[tf(required)]
    issuer: Field<String>,
    /// Rancher's client id at the provider.
    #[tf(required, sensitive)]
    client_id: Field<String>,
    /// That client's secret.
    #[tf(required, secret, unreadable)]
    client_secret: Field<String>,
    /// The client's redirect URI: Rancher's URL and `/verify-auth`.
    #[tf(required)]
    rancher_url: Field<String>,
    /// The provider's authorization endpoint.
    #[tf(optional, computed)]
    auth_endpoint: Field<String>,
    /// Its token endpoint.
    #[tf(optional, computed)]
    token_endpoint: Field<String>,
    /// Its UserInfo endpoint.
    #[tf(optional, computed, wire = "userInfoEndpoint")]
    userinfo_endpoint: Field<String>,
    /// Where it publishes its signing keys.
    #[tf(optional, computed)]
    jwks_url: Field<String>,
    /// The scopes to ask for, with spaces between them.
    #[tf(optional, computed, wire = "scope")]
    scopes: Field<String>,
    /// The claim that lists a user's groups, if that is not `groups`.
    #[tf(optional, computed, wire = "groupsClaim")]
    groups_field: Field<String>,
    /// Lets Rancher search for groups.
    #[tf(default = false)]
    group_search_enabled: Field<bool>,
    /// A certificate for Rancher's connections to the provider, as PEM text.
    #[tf(optional, sensitive)]
    certificate: Field<String>,
    /// The private key of that certificate, as PEM text.
    #[tf(optional, secret, unreadable)]
    private_key: Field<String>,
    #[tf(flatten)]
    access: Access,
}
