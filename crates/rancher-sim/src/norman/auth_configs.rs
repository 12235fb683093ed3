//! The auth providers: one collection, whose objects each have a type of their own.

use serde_json::{Value, json};

use super::roles::remove_where;
use super::{Type, body};
use crate::catalogue::fields;
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{CREATOR, Kind, World};

const CLEANUP: &str = "management.cattle.io/auth-provider-cleanup";
const PASSWORDS: &[&str] = &["applicationSecret", "clientSecret", "privateKey", "serviceAccountPassword", "spKey"];
/// The simulated directory takes any user with any password but this.
const WRONG_PASSWORD: &str = "wrong";

macro_rules! provider {
    ($id:literal, $($fields:expr),+) => {
        provider($id, concat!("enabled:flag accessMode allowedPrincipalIds:list labels:map annotations:map", $(" ", $fields),+))
    };
}

macro_rules! saml {
    () => {
        "idpMetadataContent spCert spKey groupsField displayNameField userNameField uidField rancherApiHost entityID"
    };
}

macro_rules! directory {
    () => {
        "servers:list port:number=389 tls:flag starttls:flag certificate connectionTimeout:number=5000 \
        serviceAccountPassword userSearchBase userSearchFilter userLoginFilter groupSearchBase groupSearchFilter \
        groupMemberMappingAttribute=member"
    };
}

macro_rules! ldap {
    () => {
        "serviceAccountDistinguishedName userDisabledBitMask:number userSearchAttribute=uid|sn|givenName \
        userLoginAttribute=uid userMemberAttribute=memberOf userEnabledAttribute groupSearchAttribute=cn \
        groupNameAttribute=cn searchUsingServiceAccount:flag"
    };
}

pub(super) static ALL: Type = Type { seed, shown, ..Type::read_only(Kind::AuthConfig, "authConfig") };

pub(super) static ADFS: Type = provider!("adfsConfig", saml!());
pub(super) static KEYCLOAK: Type = provider!("keyCloakConfig", saml!());
pub(super) static OKTA: Type = provider!("oktaConfig", saml!());
pub(super) static PING: Type = provider!("pingConfig", saml!());
pub(super) static GITHUB: Type = provider!("githubConfig", "hostname=github.com tls:flag=true clientId clientSecret");
pub(super) static GITHUB_APP: Type = provider!(
    "githubAppConfig",
    "hostname=github.com tls:flag=true clientId clientSecret appId installationId privateKey"
);
pub(super) static AZURE_AD: Type = provider!(
    "azureADConfig",
    "endpoint=https://login.microsoftonline.com/ graphEndpoint tokenEndpoint authEndpoint tenantId applicationId \
    applicationSecret rancherUrl groupMembershipFilter"
);
pub(super) static GENERIC_OIDC: Type = provider!(
    "genericOIDCConfig",
    "clientId clientSecret rancherUrl issuer authEndpoint tokenEndpoint userInfoEndpoint jwksUrl certificate \
    privateKey groupSearchEnabled:flag scope groupsClaim"
);
pub(super) static ACTIVE_DIRECTORY: Type = provider!(
    "activeDirectoryConfig",
    directory!(),
    "defaultLoginDomain serviceAccountUsername userDisabledBitMask:number=2 userLoginAttribute=sAMAccountName \
    userSearchAttribute=sAMAccountName|sn|givenName userObjectClass=person userNameAttribute=name \
    userEnabledAttribute=userAccountControl groupSearchAttribute=sAMAccountName groupObjectClass=group \
    groupNameAttribute=name groupDNAttribute=distinguishedName groupMemberUserAttribute=distinguishedName \
    nestedGroupMembershipEnabled:flag"
);
pub(super) static OPEN_LDAP: Type = provider!(
    "openLdapConfig",
    directory!(),
    ldap!(),
    "userObjectClass=inetOrgPerson userNameAttribute=cn groupObjectClass=groupOfNames groupDNAttribute=entryDN \
    groupMemberUserAttribute=entryDN nestedGroupMembershipEnabled:flag"
);
pub(super) static FREE_IPA: Type = provider!(
    "freeIpaConfig",
    directory!(),
    ldap!(),
    "userObjectClass=inetorgperson userNameAttribute=givenName groupObjectClass=groupofnames groupDNAttribute=entrydn \
    groupMemberUserAttribute=entrydn"
);

static PROVIDERS: [&Type; 11] = [
    &ACTIVE_DIRECTORY,
    &ADFS,
    &AZURE_AD,
    &FREE_IPA,
    &GENERIC_OIDC,
    &GITHUB,
    &GITHUB_APP,
    &KEYCLOAK,
    &OKTA,
    &OPEN_LDAP,
    &PING,
];

const fn provider(id: &'static str, fields: &'static str) -> Type {
    Type {
        writes: &["PUT"],
        admit: |_, sent, _| match sent["accessMode"].as_str() {
            None | Some("required" | "restricted" | "unrestricted") => Ok(()),
            Some(_) => Err(Reply::invalid_field("InvalidOption", "accessMode")),
        },
        updated: |world, _, config| reconcile_later(world, config),
        shown,
        actions: |config| match text(&config["type"]) {
            "activeDirectoryConfig" | "freeIpaConfig" | "openLdapConfig" => &["disable", "testAndApply"],
            _ => &["disable"],
        },
        act,
        intercept: |_, _, rest| rest.is_empty().then(|| Err(Reply::not_allowed("Method GET not supported"))),
        ..Type::new(Kind::AuthConfig, id, fields)
    }
}

fn seed(world: &mut World) {
    for type_id in PROVIDERS.iter().map(|of| of.id).chain(["localConfig"]) {
        let id = type_id.trim_end_matches("Config").to_lowercase();
        let annotations = json!({CLEANUP: "rancher-locked"});
        let config =
            json!({"id": id, "name": id, "type": type_id, "enabled": id == "local", "annotations": annotations});
        world.put(Kind::AuthConfig, config);
    }
}

/// By the object's own type, whichever collection was asked.
fn shown(world: &World, config: &mut Value) {
    let Some(of) = PROVIDERS.iter().find(|of| config["type"] == of.id) else { return };
    let url = format!("{}/v3/{}s/{}", world.url, of.id, text(&config["id"]));
    let offered = (of.actions)(config).iter().filter(|action| **action != "disable" || config["enabled"] == true);
    let actions: Value = offered.map(|action| (*action, format!("{url}?action={action}"))).collect();
    let stored = config.take();
    *config = json!({
        "id": stored["id"], "name": stored["name"], "type": of.id, "links": {"self": url}, "actions": actions,
    });
    for field in fields(of.fields).filter(|field| !PASSWORDS.contains(&field.name)) {
        if let Some(value) = stored.get(field.name).cloned().or_else(|| field.default_value().filter(|it| it != "")) {
            config[field.name] = value;
        }
    }
}

fn act(world: &mut World, mut config: Value, action: &str, request: &Request) -> Outcome {
    if action == "disable" {
        config["enabled"] = false.into();
    } else {
        config = test_and_apply(world, config, &request.body)?;
    }
    reconcile_later(world, &config);
    world.put(Kind::AuthConfig, config);
    Ok(Reply::no_content())
}

/// The configuration that takes the stored one's place. Of that only the metadata stays.
fn test_and_apply(world: &mut World, stored: Value, input: &Value) -> Outcome<Value> {
    // FreeIPA's input has the fields and defaults of any LDAP.
    let (of, sent, enabled) = match text(&stored["id"]) {
        "activedirectory" => (&ACTIVE_DIRECTORY, &input["activeDirectoryConfig"], &input["enabled"]),
        _ => (&OPEN_LDAP, &input["ldapConfig"], &input["ldapConfig"]["enabled"]),
    };
    let mut config = body::accept(world, of, sent, true)?;
    let required = ["accessMode", "servers", "serviceAccountPassword", "userSearchBase"];
    if let Some(name) = required.into_iter().find(|name| is_zero(&config[name])) {
        return Err(Reply::invalid_field("MissingRequired", name));
    }
    if matches!(text(&input["password"]), "" | WRONG_PASSWORD) {
        return Err(Reply::error(500, "ServerError", "Unauthorized 401: authentication failed"));
    }
    config["enabled"] = (*enabled == true).into();
    let principal = format!("{}_user://{}", text(&stored["id"]), text(&input["username"]));
    world.change(Kind::User, CREATOR, |user| user["principalIds"] = json!([format!("local://{CREATOR}"), principal]));
    let mut saved = metadata_of(&stored);
    for (name, value) in config.as_object().into_iter().flatten() {
        if !is_zero(value) && !matches!(name.as_str(), "labels" | "annotations") {
            saved[name] = value.clone();
        }
    }
    Ok(saved)
}

fn is_zero(value: &Value) -> bool {
    [json!(null), json!(""), json!(0), json!(false), json!([])].contains(value)
}

fn metadata_of(config: &Value) -> Value {
    let kept = ["id", "name", "type", "labels", "annotations"];
    kept.into_iter().filter_map(|name| Some((name, config.get(name)?.clone()))).collect()
}

/// The controller arms the cleanup of an enabled provider, and runs it once that is disabled.
fn reconcile_later(world: &mut World, config: &Value) {
    let id = text(&config["id"]).to_owned();
    world.later(1, move |world| {
        let Some(mut config) = world.get(Kind::AuthConfig, &id).cloned() else { return };
        let next = match (config["enabled"] == true, text(&config["annotations"][CLEANUP])) {
            (true, "rancher-locked") => "unlocked",
            (false, "unlocked") => {
                clean_up(world, &id);
                config = metadata_of(&config);
                "rancher-locked"
            }
            _ => return,
        };
        config["annotations"][CLEANUP] = next.into();
        world.put(Kind::AuthConfig, config);
    });
}

fn clean_up(world: &mut World, provider: &str) {
    let is_its = |principal: &Value| text(principal).split('_').next() == Some(provider);
    remove_where(world, Kind::GlobalRoleBinding, |binding| is_its(&binding["groupPrincipalId"]));
    for kind in [Kind::ClusterRoleTemplateBinding, Kind::ProjectRoleTemplateBinding] {
        remove_where(world, kind, |binding| {
            is_its(&binding["userPrincipalId"]) || is_its(&binding["groupPrincipalId"])
        });
    }
    let is_its_user = |user: &Value| user["principalIds"].as_array().is_some_and(|ids| ids.iter().any(is_its));
    remove_where(world, Kind::User, |user| is_its_user(user) && text(&user["username"]).is_empty());
    let once_local: Vec<_> = world.all(Kind::User).filter(|user| is_its_user(user)).cloned().collect();
    for mut user in once_local {
        user["principalIds"] = json!([format!("local://{}", text(&user["id"]))]);
        world.put(Kind::User, user);
    }
    remove_where(world, Kind::Token, |token| token["authProvider"] == provider);
}
