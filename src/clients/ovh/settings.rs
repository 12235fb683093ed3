//! Where each setting comes from: the provider block, else its variable, else `ovh.conf`.

use std::collections::BTreeMap;

use secrecy::{ExposeSecret, SecretString};

use super::files::Files;
use crate::transport::http::{self, HeaderMap, set_header};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

/// Each alias, its API host, and the host that issues its OAuth2 tokens.
const ALIASES: [(&str, &str, Option<&str>); 7] = [
    ("ovh-eu", "eu.api.ovh.com", Some("www.ovh.com")),
    ("ovh-ca", "ca.api.ovh.com", Some("ca.ovh.com")),
    ("ovh-us", "api.us.ovhcloud.com", Some("us.ovhcloud.com")),
    ("kimsufi-eu", "eu.api.kimsufi.com", None),
    ("kimsufi-ca", "ca.api.kimsufi.com", None),
    ("soyoustart-eu", "eu.api.soyoustart.com", None),
    ("soyoustart-ca", "ca.api.soyoustart.com", None),
];

const ENDPOINT: &str = "endpoint";
const PROFILE: &str = "profile";
/// What OVHcloud's CLI calls the sections that are named like an endpoint.
const PLAIN_PROFILE: &str = "default";
const APPLICATION: [&str; 3] = ["application_key", "application_secret", "consumer_key"];
const OAUTH2: [&str; 2] = ["client_id", "client_secret"];
const TOKEN: [&str; 1] = ["access_token"];
const METHODS: [&[&str]; 3] = [&APPLICATION, &OAUTH2, &TOKEN];

pub struct Setting {
    pub name: &'static str,
    pub value: SecretString,
    /// Completes "from …".
    pub origin: String,
}

impl Setting {
    /// An empty value counts as unset.
    pub(super) fn new(name: &'static str, value: &str, origin: String) -> Option<Self> {
        (!value.trim().is_empty()).then(|| Self { name, value: value.trim().into(), origin })
    }

    fn from_variable(name: &'static str) -> Option<Self> {
        let origin = format!("OVH_{}", name.to_uppercase());
        Self::new(name, &variable(&origin)?, origin)
    }

    fn text(&self) -> &str {
        self.value.expose_secret()
    }

    pub fn is_secret(&self) -> bool {
        !matches!(self.name, ENDPOINT | "application_key" | "client_id")
    }
}

#[derive(Default)]
pub struct Settings {
    /// The endpoint and credentials that have a value.
    pub found: Vec<Setting>,
    /// `None` leaves them to `OVH_HTTP_HEADERS_0`, `_1` and so on.
    pub http_headers: Option<BTreeMap<String, String>>,
    pub user_agent_extra: Option<String>,
    pub requests_per_second: Option<f64>,
}

pub(super) enum Credentials {
    ApplicationKey { key: String, secret: SecretString, consumer_key: SecretString },
    OAuth2 { client_id: String, client_secret: SecretString },
    AccessToken(SecretString),
}

pub struct Endpoint {
    /// As configured, usually ending in `/1.0`. The `/auth` routes are below it.
    pub base: Url,
    /// Without the `/1.0`. The `/v2` routes are below it.
    pub(super) root: Url,
}

pub(super) fn wrong(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Settings, message)
}

/// A variable's value. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn credentials_in(source: impl Fn(&'static str) -> Option<Setting>) -> Vec<Setting> {
    METHODS.into_iter().flatten().filter_map(|name| source(name)).collect()
}

/// The account that OVHcloud's CLI has been told to use. Upstream knows nothing of profiles.
struct Profile {
    choice: Setting,
    endpoint: Option<Setting>,
    credentials: Vec<Setting>,
}

impl Profile {
    fn active(files: &Files) -> Option<Self> {
        let choice = Setting::from_variable(PROFILE).or_else(|| files.get("default", PROFILE))?;
        let section = format!("profile:{}", choice.text());
        let credentials = credentials_in(|name| files.get(&section, name));
        (choice.text() != PLAIN_PROFILE).then(|| Self { choice, endpoint: files.get(&section, ENDPOINT), credentials })
    }

    /// A profile's secrets go to no other endpoint than its own.
    fn serves(&self, endpoint: &Setting) -> bool {
        self.endpoint.as_ref().is_none_or(|own| own.text().eq_ignore_ascii_case(endpoint.text()))
    }

    fn has(&self, credential: &Setting) -> bool {
        self.credentials.iter().any(|own| own.name == credential.name && own.text() == credential.text())
    }

    fn clash_with(&self, plain: &Setting) -> Error {
        let (name, origin, other) = (self.choice.text(), &self.choice.origin, &plain.origin);
        let (problem, hint) = match self.credentials.is_empty() {
            true => ("has no credentials", format!("Correct the name, or set OVH_PROFILE={PLAIN_PROFILE}")),
            false => (
                "is another login",
                format!(
                    "Set OVH_PROFILE={name}, with no credential in the provider block or in a variable, to use the \
                     profile. Or set OVH_PROFILE={PLAIN_PROFILE}"
                ),
            ),
        };
        wrong(format!("{other} has credentials, and the profile {name:?}, chosen by {origin}, {problem}"))
            .with_hint(format!("{hint} to use {other}, as the ovh/ovh provider does."))
    }
}

impl Settings {
    /// `in_block` gives the provider block's value for a setting's name.
    pub fn gather(in_block: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let files = Files::read()?;
        let given = |name: &'static str| {
            let in_block = in_block(name).and_then(|value| Setting::new(name, &value, "the provider block".into()));
            in_block.or_else(|| Setting::from_variable(name))
        };
        let endpoint = given(ENDPOINT).or_else(|| files.get("default", ENDPOINT));
        let plain = |name| files.get(endpoint.as_ref().map_or("", Setting::text), name);
        let mut found = credentials_in(|name| given(name).or_else(|| plain(name)));

        if let Some(profile) = Profile::active(&files).filter(|it| given(ENDPOINT).is_none_or(|to| it.serves(&to))) {
            let from_files = credentials_in(|name| plain(name).filter(|_| given(name).is_none()));
            let is_asked_for = Setting::from_variable(PROFILE).is_some();
            let is_usable = !profile.credentials.is_empty() && credentials_in(given).is_empty();
            if is_usable && (is_asked_for || from_files.is_empty()) {
                found = profile.endpoint.or(endpoint).into_iter().chain(profile.credentials).collect();
                return Ok(Self { found, ..Self::default() });
            }
            if let Some(other) = from_files.iter().find(|it| !profile.has(it))
                && (is_asked_for || !profile.credentials.is_empty())
            {
                return Err(profile.clash_with(other));
            }
            if found.is_empty() {
                let (name, origin) = (profile.choice.text(), &profile.choice.origin);
                return Err(wrong(format!(
                    "{origin} chooses the profile {name:?}, but no [profile:{name}] has credentials"
                )));
            }
        }
        found.splice(..0, endpoint);
        Ok(Self { found, ..Self::default() })
    }

    fn get(&self, name: &str) -> Option<&Setting> {
        self.found.iter().find(|setting| setting.name == name)
    }

    pub fn endpoint(&self) -> Result<Endpoint> {
        let choices = format!("Use a URL or one of {}.", ALIASES.map(|(alias, ..)| alias).join(", "));
        let Some(Setting { value, origin, .. }) = self.get(ENDPOINT) else {
            let places = "Set `endpoint` in the provider block, in OVH_ENDPOINT or under [default] in ovh.conf.";
            return Err(wrong("no OVHcloud endpoint is set").with_hint(format!("{places} {choices}")));
        };
        let value = value.expose_secret();
        let base = match ALIASES.iter().find(|(alias, ..)| alias.eq_ignore_ascii_case(value)) {
            Some((_, host, _)) => format!("https://{host}/1.0"),
            None if value.contains('/') => value.trim_end_matches('/').to_owned(),
            None => return Err(wrong(format!("the endpoint {value:?}, from {origin}, is unknown")).with_hint(choices)),
        };
        let parse = |text| url::parse(text).map_err(|error| error.context(format!("the endpoint from {origin}")));
        Ok(Endpoint { base: parse(&base)?, root: parse(base.strip_suffix("/1.0").unwrap_or(&base))? })
    }

    pub(super) fn credentials(&self) -> Result<Credentials> {
        let in_use: Vec<_> = METHODS.iter().filter_map(|names| names.iter().find_map(|name| self.get(name))).collect();
        let describe = |setting: &Setting| format!("`{}` from {}", setting.name, setting.origin);
        let first = match in_use.as_slice() {
            [only] => only,
            [] => {
                return Err(wrong("no OVHcloud credentials are set").with_hint(
                    "Set application_key, application_secret and consumer_key; or client_id and client_secret; or \
                     access_token. Each can be in the provider block, in a variable such as OVH_CLIENT_ID, or in \
                     ovh.conf under a section named exactly like the endpoint.",
                ));
            }
            several => {
                let found: Vec<_> = several.iter().map(|setting| describe(setting)).collect();
                let message = format!("more than one way to authenticate is set: {}", found.join(", "));
                return Err(wrong(message).with_hint("Keep one and unset the others."));
            }
        };
        let secret = |name: &str| {
            let missing = || wrong(format!("`{name}` is not set, and {} needs it", describe(first)));
            self.get(name).map(|setting| setting.value.clone()).ok_or_else(missing)
        };
        let text = |name| secret(name).map(|value| value.expose_secret().to_owned());
        Ok(if APPLICATION.contains(&first.name) {
            let [key, secret_name, consumer_key] = APPLICATION;
            Credentials::ApplicationKey {
                key: text(key)?,
                secret: secret(secret_name)?,
                consumer_key: secret(consumer_key)?,
            }
        } else if OAUTH2.contains(&first.name) {
            let [client_id, client_secret] = OAUTH2;
            Credentials::OAuth2 { client_id: text(client_id)?, client_secret: secret(client_secret)? }
        } else {
            Credentials::AccessToken(first.value.clone())
        })
    }

    /// The headers of every request.
    pub(super) fn headers(&self) -> Result<HeaderMap> {
        let mut headers = HeaderMap::new();
        set_header(&mut headers, "accept", "application/json")?;
        if let Some(extra) = self.user_agent_extra.as_deref().filter(|extra| !extra.is_empty()) {
            set_header(&mut headers, "user-agent", &format!("{} - {extra}", http::USER_AGENT))?;
        }
        for (name, value) in self.http_headers.clone().unwrap_or_else(headers_from_variables) {
            set_header(&mut headers, name.trim(), value.trim())?;
        }
        Ok(headers)
    }
}

/// Like upstream, skips one that is not `Name: value`.
fn headers_from_variables() -> BTreeMap<String, String> {
    let lines = (0_u32..).map_while(|n| std::env::var(format!("OVH_HTTP_HEADERS_{n}")).ok());
    lines.filter_map(|line| line.split_once(':').map(|(name, value)| (name.to_owned(), value.to_owned()))).collect()
}

impl Endpoint {
    /// An endpoint that is not OVHcloud's own, such as a relay, issues its own tokens.
    pub(super) fn token_url(&self) -> Result<Url> {
        let issuer = match ALIASES.iter().find(|(_, host, _)| self.base.host_str() == Some(host)) {
            Some((_, _, Some(issuer))) => url::parse(&format!("https://{issuer}"))?,
            Some((alias, _, None)) => {
                return Err(wrong(format!("{alias} has no OAuth2")).with_hint("Use an application key there."));
            }
            None => self.root.clone(),
        };
        url::join(&issuer, &["auth", "oauth2", "token"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endpoint(value: &str) -> Result<Endpoint> {
        let found = vec![Setting { name: ENDPOINT, value: value.into(), origin: "a test".into() }];
        Settings { found, ..Settings::default() }.endpoint()
    }

    #[test]
    fn endpoints_give_their_api_and_token_urls() {
        for (value, root, token) in [
            ("ovh-eu", "https://eu.api.ovh.com/", Some("https://www.ovh.com/auth/oauth2/token")),
            ("OVH-CA", "https://ca.api.ovh.com/", Some("https://ca.ovh.com/auth/oauth2/token")),
            ("ovh-us", "https://api.us.ovhcloud.com/", Some("https://us.ovhcloud.com/auth/oauth2/token")),
            ("https://eu.api.ovh.com/1.0", "https://eu.api.ovh.com/", Some("https://www.ovh.com/auth/oauth2/token")),
            ("kimsufi-eu", "https://eu.api.kimsufi.com/", None),
            ("kimsufi-ca", "https://ca.api.kimsufi.com/", None),
            ("soyoustart-eu", "https://eu.api.soyoustart.com/", None),
            ("soyoustart-ca", "https://ca.api.soyoustart.com/", None),
            ("http://[::1]:1/ovh/1.0/", "http://[::1]:1/ovh", Some("http://[::1]:1/ovh/auth/oauth2/token")),
        ] {
            let endpoint = endpoint(value).unwrap();
            assert_eq!(endpoint.root.as_str(), root);
            assert_eq!(endpoint.token_url().ok().as_ref().map(Url::as_str), token);
        }
        assert!(endpoint("ovh-asia").is_err_and(|error| error.to_string().contains("ovh-eu, ovh-ca")));
    }
}
