//! Logging in to a registry through OVHcloud's IAM, or through OpenID Connect.

use super::{Feature, InRegistry, REGISTRIES, SETTING_ID, SETTING_IMPORT_ID};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const OIDC_NAME: &str = "ovh_cloud_project_containerregistry_oidc";
const IAM: Feature = Feature {
    flat: REGISTRIES,
    parent: "registry_id",
    below: "iam",
    is_on: |registry| registry["iamEnabled"] != false,
};
const OIDC: Feature = Feature {
    flat: REGISTRIES.document("openIdConnect").updated_with(&Method::POST),
    parent: "registry_id",
    below: "openIdConnect",
    is_on: |settings| settings["clientId"] != "",
};
const TIMEOUTS: Timeouts = Timeouts { read: Some(5), takes_default: true, ..Timeouts::minutes(10) };

/// What both ways of logging in have.
#[derive(Model)]
#[tf(camel_case)]
struct Login {
    #[tf(flatten)]
    registry: InRegistry,
    /// Deletes the registry's own users first. OVHcloud refuses the setting while there are any.
    #[tf(optional, replace, unreadable)]
    delete_users: Field<bool>,
}

impl Login {
    fn warn_of_deleted_users(&self, is_new: bool, plan: &Call) {
        if is_new && self.delete_users.is_true() {
            let detail = "`delete_users` deletes every user that the registry has, and their passwords stop working.";
            plan.loses("delete_users", "Changing how a registry logs in loses its users", detail);
        }
    }
}

/// Lets people log in to a private registry with their OVHcloud identity.
#[derive(Model)]
#[tf(camel_case)]
pub struct IamLogin {
    #[tf(flatten)]
    login: Login,
    /// Always true: the resource exists only while that is so.
    iam_enabled: Field<bool>,
}

impl Managed for IamLogin {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_containerregistry_iam",
        Upstream::Sdk,
        Loses::Nothing,
        "index/CloudProjectContainerregistryIam",
    )
    .import_id(SETTING_IMPORT_ID)
    .timeouts(Timeouts { read: Some(10), update: None, ..TIMEOUTS })
    .immutable()
    .deleted_first();
    const REST: Rest = Rest::object(&IAM, Proof::Address("registry_id")).keyed_by("registry_id").id(SETTING_ID);

    fn amend_creation(&self, body: &mut Json) {
        body["deleteUsers"] = self.login.delete_users.is_true().into();
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.login.warn_of_deleted_users(plan.prior.is_none(), plan);
        Ok(())
    }
}

/// Lets people log in to a private registry through an OpenID Connect provider.
#[derive(Model)]
pub struct Oidc {
    #[tf(flatten)]
    login: Login,
    #[tf(flatten, each = sent_as_provider)]
    provider: Provider,
}

#[derive(Model)]
struct Provider {
    /// The provider's name on the login page.
    #[tf(required, wire = "name")]
    oidc_name: Field<String>,
    /// The provider's URL.
    #[tf(required, wire = "endpoint")]
    oidc_endpoint: Field<String>,
    /// The registry's client id at the provider.
    #[tf(required, non_empty, wire = "clientId")]
    oidc_client_id: Field<String>,
    /// That client's secret.
    #[tf(required, secret, sends = "clientSecret", unreadable)]
    oidc_client_secret: Field<String>,
    /// The scopes to ask for, separated by commas. `openid` must be among them.
    #[tf(required, wire = "scope")]
    oidc_scope: Field<String>,
    /// The claim that holds the user's name.
    #[tf(optional, omit_empty, wire = "userClaim")]
    oidc_user_claim: Field<String>,
    /// The claim that holds the user's groups.
    #[tf(optional, omit_empty, wire = "groupsClaim")]
    oidc_groups_claim: Field<String>,
    /// A regular expression for the groups that the registry takes over.
    #[tf(optional, omit_empty, wire = "groupFilter")]
    oidc_group_filter: Field<String>,
    /// The group whose members administer the registry.
    #[tf(optional, omit_empty, wire = "adminGroup")]
    oidc_admin_group: Field<String>,
    /// Whether the provider's certificate is checked.
    #[tf(optional, computed, wire = "verifyCert")]
    oidc_verify_cert: Field<bool>,
    /// Whether a first login takes the user's name from `oidc_user_claim` without asking.
    #[tf(optional, wire = "autoOnboard")]
    oidc_auto_onboard: Field<bool>,
}

fn sent_as_provider(mut attribute: Attribute) -> Attribute {
    attribute.sent_at = attribute.sent_at.map(|name| format!("provider.{name}"));
    attribute
}

impl Managed for Oidc {
    type Client = Api;

    const ABOUT: About =
        About::resource(OIDC_NAME, Upstream::Sdk, Loses::Nothing, "CloudProject/ContainerRegistryOIDC")
            .import_id(SETTING_IMPORT_ID)
            .timeouts(TIMEOUTS)
            .deleted_first();
    const REST: Rest = Rest::object(&OIDC, Proof::Address("registry_id")).keyed_by("registry_id").id(SETTING_ID);

    fn amend_creation(&self, body: &mut Json) {
        body["deleteUsers"] = self.login.delete_users.is_true().into();
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.login.warn_of_deleted_users(plan.prior.is_none(), plan);
        Ok(())
    }
}

/// Reads a private registry's OpenID Connect settings. Only `service_name` and `registry_id` choose them.
#[derive(Model)]
pub struct OidcLookup {
    #[tf(flatten)]
    registry: InRegistry,
    #[tf(flatten, except = ["oidc_client_secret"], each = Feature::shown)]
    provider: Provider,
}

impl Lookup for OidcLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(OIDC_NAME, Upstream::Sdk, "CloudProject/getContainerRegistryOIDC");
    const DIALECT: &'static dyn Dialect = &OIDC;
    const KEY: Option<&'static str> = Some("registry_id");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        let parts = [&self.registry.registry_id, &self.provider.oidc_client_id, &self.provider.oidc_endpoint];
        self.registry.project.id = parts.map(Field::text).join("-").into();
        Ok(())
    }
}
