//! The Norman types of auth providers. All are listed together, but each is written and acted on under its own type.

use super::Type;

const fn provider(schema: &'static str, collection: &'static str) -> Type {
    Type::norman(schema, collection, "auth provider")
}

pub static AUTH_CONFIGS: Type = provider("authConfig", "authconfigs");

pub static ACTIVE_DIRECTORY: Type = provider("activeDirectoryConfig", "activeDirectoryConfigs");
pub static ADFS: Type = provider("adfsConfig", "adfsConfigs");
pub static AZURE_AD: Type = provider("azureADConfig", "azureADConfigs");
pub static FREE_IPA: Type = provider("freeIpaConfig", "freeIpaConfigs");
pub static GENERIC_OIDC: Type = provider("genericOIDCConfig", "genericOIDCConfigs");
pub static GITHUB: Type = provider("githubConfig", "githubConfigs");
pub static GITHUB_APP: Type = Type::norman("githubAppConfig", "githubAppConfigs", "GitHub App provider")
    .if_missing("They came with Rancher 2.13. For an older server use rancher2_auth_config_github.");
pub static KEYCLOAK: Type = provider("keyCloakConfig", "keyCloakConfigs");
pub static OKTA: Type = provider("oktaConfig", "oktaConfigs");
pub static OPEN_LDAP: Type = provider("openLdapConfig", "openLdapConfigs");
pub static PING: Type = provider("pingConfig", "pingConfigs");
