//! Every setting, with its name in the provider block, in clouds.yaml and in the environment.

use crate::clients::openstack::ServiceType;

#[derive(Debug, PartialEq, Eq)]
pub struct Key {
    /// As in the provider block, if it has the setting.
    pub name: &'static str,
    /// Other names in clouds.yaml, which win over `name` there.
    pub aliases: &'static [&'static str],
    /// The first that is set counts.
    pub variables: &'static [&'static str],
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Says who logs in. Its variable only fills a gap in the cloud's entry.
    Login,
    /// As `Login`, and never shown.
    Secret,
    /// Says how to reach the cloud. Its variable wins over the cloud's entry.
    Connection,
}

macro_rules! keys {
    ($($constant:ident: $role:ident $name:literal $aliases:tt $variables:tt;)*) => {
        $(pub const $constant: &Key =
            &Key { name: $name, aliases: &$aliases, variables: &$variables, role: Role::$role };)*
        pub const ALL: &[&Key] = &[$($constant),*];
    };
}

keys! {
    CLOUD: Connection "cloud" [] ["OS_CLOUD"];
    AUTH_URL: Login "auth_url" [] ["OS_AUTH_URL"];
    AUTH_TYPE: Login "auth_type" ["auth_plugin"] ["OS_AUTH_TYPE"];
    AUTH_METHODS: Login "auth_methods" [] ["OS_AUTH_METHODS"];
    IDENTITY_API_VERSION: Login "identity_api_version" [] ["OS_IDENTITY_API_VERSION"];
    SWAUTH: Login "swauth" [] ["OS_SWAUTH"];
    USER_ID: Login "user_id" [] ["OS_USER_ID"];
    USER_NAME: Login "user_name" ["username"] ["OS_USERNAME"];
    USER_DOMAIN_ID: Login "user_domain_id" [] ["OS_USER_DOMAIN_ID"];
    USER_DOMAIN_NAME: Login "user_domain_name" [] ["OS_USER_DOMAIN_NAME"];
    PASSWORD: Secret "password" [] ["OS_PASSWORD"];
    PASSCODE: Secret "passcode" [] ["OS_PASSCODE"];
    TOKEN: Secret "token" ["auth_token"] ["OS_TOKEN", "OS_AUTH_TOKEN"];
    CREDENTIAL_ID: Login "application_credential_id" [] ["OS_APPLICATION_CREDENTIAL_ID"];
    CREDENTIAL_NAME: Login "application_credential_name" [] ["OS_APPLICATION_CREDENTIAL_NAME"];
    CREDENTIAL_SECRET: Secret "application_credential_secret" [] ["OS_APPLICATION_CREDENTIAL_SECRET"];
    IDENTITY_PROVIDER: Login "identity_provider" [] ["OS_IDENTITY_PROVIDER"];
    PROTOCOL: Login "protocol" [] ["OS_PROTOCOL"];
    ACCESS_TOKEN: Secret "access_token" [] ["OS_ACCESS_TOKEN"];
    CLIENT_ID: Login "client_id" [] ["OS_CLIENT_ID"];
    CLIENT_SECRET: Secret "client_secret" [] ["OS_CLIENT_SECRET"];
    ACCESS_TOKEN_ENDPOINT: Login "access_token_endpoint" [] ["OS_ACCESS_TOKEN_ENDPOINT"];
    DISCOVERY_ENDPOINT: Login "discovery_endpoint" [] ["OS_DISCOVERY_ENDPOINT"];
    OPENID_SCOPE: Login "openid_scope" ["scope"] ["OS_OPENID_SCOPE"];
    ACCESS_TOKEN_TYPE: Login "access_token_type" [] ["OS_ACCESS_TOKEN_TYPE"];
    PROJECT_ID: Login "tenant_id" ["project_id"] ["OS_TENANT_ID", "OS_PROJECT_ID"];
    PROJECT_NAME: Login "tenant_name" ["project_name"] ["OS_TENANT_NAME", "OS_PROJECT_NAME"];
    PROJECT_DOMAIN_ID: Login "project_domain_id" [] ["OS_PROJECT_DOMAIN_ID"];
    PROJECT_DOMAIN_NAME: Login "project_domain_name" [] ["OS_PROJECT_DOMAIN_NAME"];
    DOMAIN_ID: Login "domain_id" [] ["OS_DOMAIN_ID"];
    DOMAIN_NAME: Login "domain_name" [] ["OS_DOMAIN_NAME"];
    DEFAULT_DOMAIN: Login "default_domain" ["default_domain_id"] ["OS_DEFAULT_DOMAIN"];
    SYSTEM_SCOPE: Login "system_scope" [] ["OS_SYSTEM_SCOPE"];
    TRUST_ID: Login "trust_id" [] ["OS_TRUST_ID"];
    REGION: Connection "region" ["region_name"] ["OS_REGION_NAME"];
    INTERFACE: Connection "endpoint_type" ["interface"] ["OS_ENDPOINT_TYPE", "OS_INTERFACE"];
    INSECURE: Connection "insecure" [] ["OS_INSECURE"];
    VERIFY: Connection "verify" [] [];
    CACERT: Connection "cacert_file" ["cacert", "ca_cert"] ["OS_CACERT"];
    CERT: Connection "cert" [] ["OS_CERT"];
    KEY: Connection "key" [] ["OS_KEY"];
    DELAYED_AUTH: Connection "delayed_auth" [] ["OS_DELAYED_AUTH"];
    ALLOW_REAUTH: Connection "allow_reauth" [] ["OS_ALLOW_REAUTH"];
    MAX_RETRIES: Connection "max_retries" [] [];
    API_TIMEOUT: Connection "api_timeout" [] [];
    DISABLE_NO_CACHE_HEADER: Connection "disable_no_cache_header" [] [];
    ENABLE_LOGGING: Connection "enable_logging" [] [];
    DEBUG: Connection "os_debug" [] ["OS_DEBUG"];
}

/// The endings of the clouds.yaml keys that concern one service, as in `network_endpoint_override`.
pub const SERVICE_SUFFIXES: [&str; 7] =
    ["endpoint_override", "endpoint", "service_type", "interface", "endpoint_type", "service_name", "region_name"];

/// What a service is called in `endpoint_overrides` and, with underscores, in clouds.yaml. Best first.
pub fn service_names(service: ServiceType) -> Vec<&'static str> {
    match service {
        ServiceType::BlockStorage => vec!["volumev3", "block-storage"],
        ServiceType::LoadBalancer => vec!["load-balancer", "octavia"],
        ServiceType::ContainerInfra => vec!["container-infra", service.name()],
        ServiceType::SharedFileSystem => vec!["sharev2", service.name()],
        ServiceType::Workflow => vec!["workflowv2", service.name()],
        other => vec![other.name()],
    }
}

/// Whether a key of a cloud's entry holds one of our settings.
pub fn is_known_in_file(name: &str) -> bool {
    let is_for_service = |suffix| name.strip_suffix(suffix).is_some_and(|service: &str| service.ends_with('_'));
    ALL.iter().any(|key| key.name == name || key.aliases.contains(&name))
        || SERVICE_SUFFIXES.into_iter().any(is_for_service)
}
