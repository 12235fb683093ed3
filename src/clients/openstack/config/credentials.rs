//! Choosing the way to log in, and the scope.

use secrecy::SecretString;

use super::keys::{self, Key};
use super::layers::{Layers, Origin, Value};
use super::mistake;
use crate::clients::openstack::catalog::split_version;
use crate::clients::openstack::settings::{
    Credentials, Domain, OidcClient, OidcEndpoint, OidcGrant, Owned, Protocol, Scope,
};
use crate::transport::url::Url;
use crate::transport::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Token,
    ApplicationCredential,
    OidcAccessToken,
    OidcClient,
    OidcPassword,
    Password,
    Passcode,
    PasswordAndPasscode,
}

/// The settings that give a method away. Within one source the earlier wins.
const CLUES: [(&Key, Method); 7] = [
    (keys::TOKEN, Method::Token),
    (keys::CREDENTIAL_ID, Method::ApplicationCredential),
    (keys::CREDENTIAL_NAME, Method::ApplicationCredential),
    (keys::CREDENTIAL_SECRET, Method::ApplicationCredential),
    (keys::ACCESS_TOKEN, Method::OidcAccessToken),
    (keys::CLIENT_SECRET, Method::OidcClient),
    (keys::PASSWORD, Method::Password),
];

const MULTIFACTOR: &str = "v3multifactor";

const AUTH_TYPES: [(&str, Method); 12] = [
    ("password", Method::Password),
    ("v2password", Method::Password),
    ("v3password", Method::Password),
    ("v3totp", Method::Passcode),
    (MULTIFACTOR, Method::Password),
    ("token", Method::Token),
    ("v2token", Method::Token),
    ("v3token", Method::Token),
    ("v3applicationcredential", Method::ApplicationCredential),
    ("v3oidcaccesstoken", Method::OidcAccessToken),
    ("v3oidcclientcredentials", Method::OidcClient),
    ("v3oidcpassword", Method::OidcPassword),
];

impl Method {
    fn secret(self) -> &'static Key {
        match self {
            Self::Token => keys::TOKEN,
            Self::ApplicationCredential => keys::CREDENTIAL_SECRET,
            Self::OidcAccessToken => keys::ACCESS_TOKEN,
            Self::OidcClient => keys::CLIENT_SECRET,
            Self::OidcPassword | Self::Password | Self::PasswordAndPasscode => keys::PASSWORD,
            Self::Passcode => keys::PASSCODE,
        }
    }

    fn named(auth_type: &str) -> Option<Self> {
        AUTH_TYPES.iter().find(|(name, _)| is_spelling_of(name, auth_type)).map(|(_, method)| *method)
    }

    /// What `auth_methods` adds up to.
    fn of_factors(factors: &Value) -> Result<Self> {
        let mut methods = factors.text.split(',').map(Self::named);
        let first = methods.next().flatten();
        let combined = methods.fold(first, |so_far, next| match (so_far?, next?) {
            (one, other) if one == other => Some(one),
            (Self::Password, Self::Passcode) | (Self::Passcode, Self::Password) => Some(Self::PasswordAndPasscode),
            _ => None,
        });
        combined.ok_or_else(|| {
            factors.refuse("these factors cannot be combined").with_hint(
                "Use `v3password` with `v3totp`, or one method alone; or run `openstack token issue` and set OS_TOKEN.",
            )
        })
    }
}

/// Some vendors write `v3application_credential`.
fn is_spelling_of(auth_type: &str, typed: &str) -> bool {
    typed.trim().replace(['_', '-'], "").eq_ignore_ascii_case(auth_type)
}

pub fn resolve(layers: &mut Layers, auth_url: &Url) -> Result<(Protocol, Credentials, Scope)> {
    if layers.flag(keys::SWAUTH, false)? {
        let mut login = Login { layers, reason: "Swauth".to_owned() };
        let user = Owned::Name(login.require(&[keys::USER_NAME])?.text, Domain::Id(String::new()));
        let password = login.secret(keys::PASSWORD)?;
        return Ok((Protocol::Swauth, Credentials::Password { user, password, passcode: None }, Scope::Implied));
    }
    let (method, clue) = method(layers)?;
    let protocol = protocol(layers, auth_url, method, &clue);
    let mut login = Login { layers, reason: format!("a login with `{}` (from {})", clue.key.name, clue.origin) };
    let credentials = login.credentials(method)?;
    // An application credential is tied to its project, and Keystone refuses it with any scope.
    let scope = if method == Method::ApplicationCredential { Scope::Implied } else { login.scope()? };
    Ok((protocol, credentials, scope))
}

/// The method, and the setting that decided it.
fn method(layers: &mut Layers) -> Result<(Method, Value)> {
    let inferred = layers
        .peek(&CLUES.map(|(key, _)| key))
        .and_then(|clue| CLUES.iter().find(|(key, _)| *key == clue.key).map(|(_, method)| (*method, clue.clone())));
    let Some(auth_type) = layers.peek(&[keys::AUTH_TYPE]).cloned() else {
        return inferred.ok_or_else(|| no_credentials(layers));
    };
    let factors = is_spelling_of(MULTIFACTOR, &auth_type.text).then(|| layers.take(&[keys::AUTH_METHODS])).flatten();
    let named = match factors.as_ref().map(Method::of_factors) {
        Some(Err(refusal)) if !inferred.as_ref().is_some_and(|(method, _)| *method == Method::Token) => {
            return Err(refusal);
        }
        Some(combined) => combined.ok(),
        None => Method::named(&auth_type.text),
    };
    // A cloud's files count as one source here: secure.yaml holds the secret for the type in clouds.yaml.
    let in_file = |value: &Value| matches!(value.origin, Origin::File(_));
    let is_stronger = |clue: &Value| clue.rank < auth_type.rank && !(in_file(clue) && in_file(&auth_type));
    match (named, inferred) {
        (Some(named), Some((method, clue)))
            if layers.peek(&[named.secret()]).is_none() || is_stronger(&clue) && !shares_settings(named, method) =>
        {
            Ok(if shares_settings(named, method) { (named, auth_type) } else { (method, clue) })
        }
        (Some(named), _) => Ok((named, layers.take(&[keys::AUTH_TYPE]).unwrap_or(auth_type))),
        // A token got with a plugin that we lack is the usual way to use such a cloud.
        (None, Some((method, clue))) if method == Method::Token || is_stronger(&clue) => Ok((method, clue)),
        (None, _) => Err(auth_type.refuse("this way to log in is not supported").with_hint(format!(
            "Use one of {}; or run `openstack token issue` and set OS_TOKEN.",
            AUTH_TYPES.map(|(name, _)| name).join(", ")
        ))),
    }
}

fn no_credentials(layers: &Layers) -> Error {
    let elsewhere = match layers.effective.iter().find(|setting| setting.name == keys::CLOUD.name) {
        Some(cloud) => format!("add one to the cloud {:?} in clouds.yaml or secure.yaml", cloud.value),
        None => "choose a `cloud` (OS_CLOUD) that has one".to_owned(),
    };
    mistake("there are no OpenStack credentials: the password, token and application credential are unset or empty")
        .with_hint(format!(
            "Set `password` (OS_PASSWORD), `token` (OS_TOKEN) or `application_credential_secret` \
             (OS_APPLICATION_CREDENTIAL_SECRET), or {elsewhere}."
        ))
}

/// Whether the settings that suggest `inferred` are also part of the `named` method.
fn shares_settings(named: Method, inferred: Method) -> bool {
    match named {
        Method::OidcPassword => matches!(inferred, Method::Password | Method::OidcClient),
        Method::PasswordAndPasscode => inferred == Method::Password,
        _ => named == inferred,
    }
}

fn protocol(layers: &mut Layers, auth_url: &Url, method: Method, clue: &Value) -> Protocol {
    if !matches!(method, Method::Password | Method::Token) {
        return Protocol::V3;
    }
    let of_type = (clue.key == keys::AUTH_TYPE).then(|| clue.text.clone());
    let of_url = split_version(auth_url).map(|(_, version)| version.to_owned());
    let version = of_url.or_else(|| layers.text(keys::IDENTITY_API_VERSION)).or(of_type).unwrap_or_default();
    match version.trim_start_matches(['v', 'V']).chars().next() {
        Some('2') => Protocol::V2,
        Some('3') => Protocol::V3,
        _ => Protocol::Newest,
    }
}

struct Login<'a> {
    layers: &'a mut Layers,
    /// Completes "… needs `password`".
    reason: String,
}

impl Login<'_> {
    fn credentials(&mut self, method: Method) -> Result<Credentials> {
        let grant = match method {
            Method::Token => return Ok(Credentials::Token(self.secret(keys::TOKEN)?)),
            Method::Password => {
                let (user, password) = (self.user()?, self.secret(keys::PASSWORD)?);
                let passcode = self.layers.text(keys::PASSCODE).map(Into::into);
                return Ok(Credentials::Password { user, password, passcode });
            }
            Method::PasswordAndPasscode => {
                let (user, password) = (self.user()?, self.secret(keys::PASSWORD)?);
                return Ok(Credentials::Password { user, password, passcode: Some(self.secret(keys::PASSCODE)?) });
            }
            Method::Passcode => {
                return Ok(Credentials::Passcode { user: self.user()?, passcode: self.secret(keys::PASSCODE)? });
            }
            Method::ApplicationCredential => {
                let credential = self.require(&[keys::CREDENTIAL_ID, keys::CREDENTIAL_NAME])?;
                let secret = self.secret(keys::CREDENTIAL_SECRET)?;
                return Ok(match credential.key == keys::CREDENTIAL_ID {
                    true => Credentials::ApplicationCredentialId { id: credential.text, secret },
                    false => {
                        Credentials::ApplicationCredentialName { name: credential.text, user: self.user()?, secret }
                    }
                });
            }
            Method::OidcAccessToken => OidcGrant::AccessToken(self.secret(keys::ACCESS_TOKEN)?),
            Method::OidcClient | Method::OidcPassword => OidcGrant::Client(Box::new(self.oidc_client(method)?)),
        };
        let identity_provider = self.require(&[keys::IDENTITY_PROVIDER])?.text;
        Ok(Credentials::Oidc { identity_provider, protocol: self.require(&[keys::PROTOCOL])?.text, grant })
    }

    fn oidc_client(&mut self, method: Method) -> Result<OidcClient> {
        let id = self.require(&[keys::CLIENT_ID])?.text;
        let (secret, user) = if method == Method::OidcPassword {
            let user = (self.require(&[keys::USER_NAME])?.text, self.secret(keys::PASSWORD)?);
            (self.layers.text(keys::CLIENT_SECRET).map(Into::into), Some(user))
        } else {
            (Some(self.secret(keys::CLIENT_SECRET)?), None)
        };
        let endpoint = match self.require(&[keys::ACCESS_TOKEN_ENDPOINT, keys::DISCOVERY_ENDPOINT])? {
            document if document.key == keys::DISCOVERY_ENDPOINT => OidcEndpoint::Discovery(document.url()?),
            endpoint => OidcEndpoint::Token(endpoint.url()?),
        };
        let scope = self.layers.text_or(keys::OPENID_SCOPE, "openid profile");
        let token_field = self.layers.text_or(keys::ACCESS_TOKEN_TYPE, "access_token");
        Ok(OidcClient { endpoint, id, secret, user, scope, token_field })
    }

    fn user(&mut self) -> Result<Owned> {
        Ok(match self.require(&[keys::USER_ID, keys::USER_NAME])? {
            id if id.key == keys::USER_ID => Owned::Id(id.text),
            name => Owned::Name(name.text, self.owner(keys::USER_DOMAIN_ID, keys::USER_DOMAIN_NAME)),
        })
    }

    fn scope(&mut self) -> Result<Scope> {
        let mut candidates = vec![keys::TRUST_ID, keys::PROJECT_ID, keys::PROJECT_NAME];
        if self.layers.peek(&[keys::SYSTEM_SCOPE]).map(Value::flag).transpose()? == Some(true) {
            candidates.push(keys::SYSTEM_SCOPE);
        }
        Ok(match self.layers.take(&candidates) {
            // Beside a project, `domain_id` and `domain_name` only say where names are looked up.
            None => self.domain(keys::DOMAIN_ID, keys::DOMAIN_NAME).map_or(Scope::Implied, Scope::Domain),
            Some(value) if value.key == keys::TRUST_ID => Scope::Trust(value.text),
            Some(value) if value.key == keys::SYSTEM_SCOPE => Scope::System,
            Some(value) if value.key == keys::PROJECT_ID => Scope::Project(Owned::Id(value.text)),
            Some(name) => {
                Scope::Project(Owned::Name(name.text, self.owner(keys::PROJECT_DOMAIN_ID, keys::PROJECT_DOMAIN_NAME)))
            }
        })
    }

    /// The domain of a user or a project.
    fn owner(&mut self, id: &'static Key, name: &'static Key) -> Domain {
        self.domain(id, name)
            .or_else(|| self.domain(keys::DOMAIN_ID, keys::DOMAIN_NAME))
            .unwrap_or_else(|| Domain::Id(self.layers.text_or(keys::DEFAULT_DOMAIN, "default")))
    }

    fn domain(&mut self, id: &'static Key, name: &'static Key) -> Option<Domain> {
        let value = self.layers.take(&[id, name])?;
        Some(if value.key == id { Domain::Id(value.text) } else { Domain::Name(value.text) })
    }

    fn secret(&mut self, key: &'static Key) -> Result<SecretString> {
        Ok(self.require(&[key])?.text.into())
    }

    fn require(&mut self, keys: &[&'static Key]) -> Result<Value> {
        self.layers.take(keys).ok_or_else(|| self.missing(keys))
    }

    fn missing(&self, keys: &[&Key]) -> Error {
        let names: Vec<_> = keys.iter().map(|key| format!("`{}`", key.name)).collect();
        let variables: Vec<_> = keys.iter().flat_map(|key| key.variables).copied().collect();
        mistake(format!("{} needs {}", self.reason, names.join(" or "))).with_hint(format!(
            "Set it in the provider block, in the cloud's entry in clouds.yaml, or as {}. Empty counts as unset.",
            variables.join(" or ")
        ))
    }
}
