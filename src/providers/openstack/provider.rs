//! The provider block.

use super::doctor;
use super::shared::prelude::*;
use crate::clients::openstack::config::{self, Block, Environment};
use crate::clients::openstack::settings::Interface;
use crate::framework::doctor::Report;
use crate::framework::foresight::Seer;

/// Keys of `endpoint_overrides` that upstream knows, for services of which we have no types.
const OTHER_SERVICES: [&str; 3] = ["messaging", "volume", "volumev2"];

/// Manages OpenStack clouds. Settings left out here come from clouds.yaml and the `OS_*` variables.
#[derive(Model)]
#[tf(each = Attribute::optional)]
pub struct OpenStack {
    /// The entry of clouds.yaml to take settings from. Also `OS_CLOUD`.
    cloud: Field<String>,
    /// Keystone's URL, with or without its version. Also `OS_AUTH_URL`.
    #[tf(check = check::text(usable_url).or_empty())]
    auth_url: Field<String>,
    /// The region of every object that names none. Also `OS_REGION_NAME`.
    region: Field<String>,
    /// The way to log in, by its name in clouds.yaml, such as `v3oidcpassword`. Needed only when the
    /// credentials given leave it open. Also `OS_AUTH_TYPE`.
    auth_type: Field<String>,

    /// The user who logs in. Also `OS_USERNAME`.
    user_name: Field<String>,
    /// The id of the user who logs in, in place of a name and domain. Also `OS_USER_ID`.
    user_id: Field<String>,
    /// The user's password, or the Swauth key. Also `OS_PASSWORD`.
    #[tf(sensitive)]
    password: Field<String>,
    /// A Keystone token to use in place of a login. Also `OS_TOKEN` or `OS_AUTH_TOKEN`.
    #[tf(sensitive)]
    token: Field<String>,
    /// The application credential to log in with. Also `OS_APPLICATION_CREDENTIAL_ID`.
    application_credential_id: Field<String>,
    /// The application credential's name, which needs its user as well. Also `OS_APPLICATION_CREDENTIAL_NAME`.
    application_credential_name: Field<String>,
    /// The application credential's secret. Also `OS_APPLICATION_CREDENTIAL_SECRET`.
    #[tf(sensitive)]
    application_credential_secret: Field<String>,
    /// Logs in to Swift's own v1.0 service at `auth_url`, which reaches object storage only. Also `OS_SWAUTH`.
    swauth: Field<bool>,

    /// For OpenID Connect: the identity provider's id in Keystone. Also `OS_IDENTITY_PROVIDER`.
    identity_provider: Field<String>,
    /// For OpenID Connect: the federation protocol's id in Keystone, often `openid`. Also `OS_PROTOCOL`.
    protocol: Field<String>,
    /// An OpenID Connect token that is already at hand, such as a CI job's. Also `OS_ACCESS_TOKEN`.
    #[tf(sensitive)]
    access_token: Field<String>,
    /// The OpenID Connect client that asks for a token. Also `OS_CLIENT_ID`.
    client_id: Field<String>,
    /// That client's secret. Also `OS_CLIENT_SECRET`.
    #[tf(sensitive)]
    client_secret: Field<String>,
    /// The URL of the identity provider's `openid-configuration` document. Also `OS_DISCOVERY_ENDPOINT`.
    #[tf(check = check::text(usable_url).or_empty())]
    discovery_endpoint: Field<String>,
    /// The identity provider's token URL, in place of `discovery_endpoint`. Also `OS_ACCESS_TOKEN_ENDPOINT`.
    #[tf(check = check::text(usable_url).or_empty())]
    access_token_endpoint: Field<String>,
    /// The scopes that the client asks for. Defaults to `openid profile`. Also `OS_OPENID_SCOPE`.
    openid_scope: Field<String>,
    /// Which of the identity provider's tokens goes to Keystone: `access_token`, the default, or `id_token`.
    /// Also `OS_ACCESS_TOKEN_TYPE`.
    access_token_type: Field<String>,

    /// The id of the project to work in. Also `OS_TENANT_ID` or `OS_PROJECT_ID`.
    tenant_id: Field<String>,
    /// The name of the project to work in. Also `OS_TENANT_NAME` or `OS_PROJECT_NAME`.
    tenant_name: Field<String>,
    /// The id of the domain in which `user_name` is looked up. Also `OS_USER_DOMAIN_ID`.
    user_domain_id: Field<String>,
    /// The name of the domain in which `user_name` is looked up. Also `OS_USER_DOMAIN_NAME`.
    user_domain_name: Field<String>,
    /// The id of the domain in which `tenant_name` is looked up. Also `OS_PROJECT_DOMAIN_ID`.
    project_domain_id: Field<String>,
    /// The name of the domain in which `tenant_name` is looked up. Also `OS_PROJECT_DOMAIN_NAME`.
    project_domain_name: Field<String>,
    /// The id of the domain to work in. With a project, the domain of both user and project. Also `OS_DOMAIN_ID`.
    domain_id: Field<String>,
    /// As `domain_id`, by name. Also `OS_DOMAIN_NAME`.
    domain_name: Field<String>,
    /// The id of the user's and the project's domain when nothing else names one. Defaults to `default`.
    /// Also `OS_DEFAULT_DOMAIN`.
    default_domain: Field<String>,
    /// Works on the whole deployment, with the user's system roles. Also `OS_SYSTEM_SCOPE`.
    system_scope: Field<bool>,
    /// Works with the project and roles that this trust delegates. Also `OS_TRUST_ID`.
    trust_id: Field<String>,

    /// Accepts any server certificate. Also `OS_INSECURE`.
    insecure: Field<bool>,
    /// The authorities to trust in place of the system's, as a path or as PEM text. Also `OS_CACERT`.
    cacert_file: Field<String>,
    /// A client certificate, as a path or as PEM text. Also `OS_CERT`.
    cert: Field<String>,
    /// The client certificate's private key, as a path or as PEM text. Also `OS_KEY`.
    #[tf(sensitive)]
    key: Field<String>,

    /// Which of the catalog's addresses to use: `public`, the default, `internal` or `admin`. Also
    /// `OS_ENDPOINT_TYPE` or `OS_INTERFACE`.
    #[tf(check = check::text(known_interface).or_empty())]
    endpoint_type: Field<String>,
    /// For a service type such as `network` or `volumev3`: its full URL, or another type to look up in the catalog.
    #[tf(check = check::text(usable_override))]
    endpoint_overrides: Field<Map>,
    /// If `false`, logs in when the provider is configured and not at its first call. Also `OS_DELAYED_AUTH`.
    delayed_auth: Field<bool>,
    /// If `false`, an expired token is an error and no reason to log in again. Also `OS_ALLOW_REAUTH`.
    allow_reauth: Field<bool>,
    /// How often a call is repeated after a passing fault such as 429, 503 or a reset. Defaults to 6.
    #[tf(range = 0..)]
    max_retries: Field<i64>,
    /// Leaves out `Cache-Control: no-cache`, which otherwise keeps caches from answering with old data.
    disable_no_cache_header: Field<bool>,
    /// Logs a line for each call already at `TF_LOG=info`, and not only at `debug`. Also `OS_DEBUG`.
    enable_logging: Field<bool>,
    /// Has no effect.
    #[tf(deprecated = "Remove it: load balancers always go through Octavia.")]
    use_octavia: Field<bool>,
}

impl Provider for OpenStack {
    type Client = Session;

    const NAME: &'static str = "openstack";
    const UPSTREAM_SOURCE: &'static str = "terraform-provider-openstack/openstack";
    const SEER: Option<&'static dyn Seer> = Some(&super::foresight::OpenStackSeer);

    fn register(registry: &mut Registry<Session>) {
        registry.adoption(super::adoption::rules);
        super::bgpvpn::register(registry);
        super::blockstorage::register(registry);
        super::compute::register(registry);
        super::containerinfra::register(registry);
        super::database::register(registry);
        super::dns::register(registry);
        super::firewall::register(registry);
        super::identity::register(registry);
        super::images::register(registry);
        super::keymanager::register(registry);
        super::lb::register(registry);
        super::networking::register(registry);
        super::objectstorage::register(registry);
        super::orchestration::register(registry);
        super::sharedfilesystem::register(registry);
        super::vpn::register(registry);
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let ours: Vec<_> = ServiceType::ALL.into_iter().flat_map(config::service_names).collect();
        for name in self.endpoint_overrides.or_default().into_keys() {
            if !ours.contains(&name.as_str()) && !OTHER_SERVICES.contains(&name.as_str()) {
                let detail = format!("{name:?} has no effect. The keys are: {}.", ours.join(", "));
                diagnostics.warn("endpoint_overrides", "Unknown service type", detail);
            }
        }
    }

    async fn configure(self, _diagnostics: &mut Diagnostics) -> Result<Session> {
        let mut settings: Map = scalars(&self.to_json()).collect();
        // To upstream, `""` is not quite the same as nothing.
        let (schema, value) = (Self::schema(), self.to_value());
        let empty = schema.attributes.iter().filter(|it| value.get(&it.name).as_str() == Some(""));
        settings.extend(empty.map(|it| (it.name.clone(), String::new())));
        let block = Block { settings, endpoint_overrides: self.endpoint_overrides.or_default() };
        let session = Session::new(config::resolve(&block, &Environment::of_process()).settings?)?;
        if !session.settings().delayed_auth {
            session.token().await?;
        }
        Ok(session)
    }

    async fn witness(object: &Value, presence: Presence, cx: &Context<Session>) -> Result<()> {
        super::shared::whereabouts::witness(object, presence, cx).await
    }

    async fn doctor() -> Option<Report> {
        doctor::examine(&Environment::of_process()).await
    }
}

fn usable_url(text: &str) -> Result<(), String> {
    transport::url::parse(text).map(drop).map_err(|error| format!("is {}", error.message))
}

fn usable_override(text: &str) -> Result<(), String> {
    config::parse_override(text).map(drop).map_err(|error| format!("is {}", error.message))
}

fn known_interface(text: &str) -> Result<Interface, String> {
    Interface::parse(text).ok_or_else(|| "must be public, internal or admin".to_owned())
}
