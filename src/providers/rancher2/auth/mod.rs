//! The auth providers, through which people log in to Rancher. Each has one configuration, which always exists.

mod common;
mod dialect;
mod directory;
mod oauth;
mod saml;

use self::dialect::Provider;
use self::directory::{ActiveDirectory, FreeIpa, OpenLdap};
use self::oauth::{AzureAd, GenericOidc, Github, GithubApp};
use self::saml::{Adfs, Keycloak, Okta, Ping};
use crate::clients::rancher2::{Client, auth};
use crate::engine::prelude::*;
use crate::framework::adoption::{Place, Rules, Sighting};

macro_rules! providers {
    ($($model:ident: $name:literal, $pulumi:literal, $provider:expr;)*) => {
        pub fn register(registry: &mut Registry<Client>) {
            registry$(.resource::<$model>())*;
        }

        /// Only those that are enabled count as objects.
        pub fn adoption_rules(rules: &mut Rules) {
            $(rules.of(concat!("auth_config_", $name)).listed_by(|place| Box::pin(async move {
                let scope = Sighting::with([("name", const { $provider }.id)]).value;
                engine::list_all::<$model>(Place { scope: &scope, ..place }).await
            })).except(|it, _| it.json["enabled"] != true);)*
        }

        $(impl Managed for $model {
            type Client = Client;
            const ABOUT: About = about(concat!("rancher2_auth_config_", $name), concat!("index/AuthConfig", $pulumi));
            const REST: Rest = Rest::singleton(&const { $provider }, "name");

            fn validate(&self, diagnostics: &mut Diagnostics) {
                common::validate(self, diagnostics);
            }

            fn data_at_risk(&self) -> Option<String> {
                common::data_at_risk(&self.to_value())
            }

            fn amend_update(&self, body: &mut Json, prior: &Self, live: &Json, _: &Call) {
                if prior.to_value().get("id").is_null() {
                    common::clear_leftovers(self, body, live);
                }
            }

            fn removal(&self, _: &Json) -> Option<Json> {
                Some(json!({"enabled": false}))
            }
        })*
    };
}

providers! {
    ActiveDirectory: "activedirectory", "ActiveDirectory",
        Provider::new("activedirectory", &auth::ACTIVE_DIRECTORY).tested_as("activeDirectoryConfig");
    Adfs: "adfs", "Adfs", Provider::new("adfs", &auth::ADFS);
    AzureAd: "azuread", "AzureAd", Provider::new("azuread", &auth::AZURE_AD);
    FreeIpa: "freeipa", "FreeIpa", Provider::new("freeipa", &auth::FREE_IPA).tested_as("ldapConfig");
    GenericOidc: "generic_oidc", "GenericOidc", Provider::new("genericoidc", &auth::GENERIC_OIDC);
    Github: "github", "Github", Provider::new("github", &auth::GITHUB);
    GithubApp: "githubapp", "Githubapp", Provider::new("githubapp", &auth::GITHUB_APP);
    Keycloak: "keycloak", "Keycloak", Provider::new("keycloak", &auth::KEYCLOAK);
    Okta: "okta", "Okta", Provider::new("okta", &auth::OKTA);
    OpenLdap: "openldap", "OpenLdap", Provider::new("openldap", &auth::OPEN_LDAP).tested_as("ldapConfig");
    Ping: "ping", "Ping", Provider::new("ping", &auth::PING);
}

const fn about(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Data(common::LOSS), pulumi)
        .deleted_first()
        .timeouts(Timeouts::minutes(10))
        .adds(&["timeouts"])
}
