//! Where each setting comes from: the provider block, else its variable, else `ovh.conf`.

use std::collections::BTreeMap;

use ini::{Ini, ParseOption};
use secrecy::{ExposeSecret, SecretString};

use crate::transport::http::{self, HeaderMap, set_header};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result, file};

/// Merged key by key; the last wins.
const FILES: [&str; 3] = ["/etc/ovh.conf", "~/.ovh.conf", "./ovh.conf"];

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

fn wrong(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Settings, message)
}

/// A variable's value. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn read_files() -> Result<Vec<(&'static str, Ini)>> {
    let read = |path: &'static str| {
        let text = file::read_text_if_present(path)?.unwrap_or_default();
        // The parser takes an indented comment for the start of a key.
        let text = text.lines().flat_map(|line| line.split('\r')).map(str::trim).collect::<Vec<_>>().join("\n");
        let ini = Ini::load_from_str_opt(&text, ParseOption { enabled_escape: false, ..ParseOption::default() })
            .map_err(|error| wrong(format!("{path} is not an INI file: at line {}, {}", error.line, error.msg)))?;
        // It also joins a line that has no `=` to the next key, which would silently drop that setting.
        if ini.iter().flat_map(|(_, section)| section.iter()).any(|(key, _)| key.contains('\n')) {
            return Err(wrong(format!("{path} has a line that is neither a comment, a [section] nor `key = value`")));
        }
        Ok((path, ini))
    };
    FILES.into_iter().map(read).collect()
}

impl Settings {
    /// `in_block` gives the provider block's value for a setting's name.
    pub fn gather(in_block: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let files = read_files()?;
        let find = |section: &str, name: &'static str| {
            let in_variable = format!("OVH_{}", name.to_uppercase());
            let in_files = files.iter().rev().find_map(|(path, ini)| {
                let value = ini.section_all(Some(section)).flat_map(|section| section.get_all(name)).last()?;
                Some((value.to_owned(), format!("[{section}] in {path}")))
            });
            let candidates = [
                in_block(name).map(|value| (value, "the provider block".to_owned())),
                variable(&in_variable).map(|value| (value, in_variable)),
                in_files,
            ];
            let (value, origin) = candidates.into_iter().flatten().find(|(value, _)| !value.trim().is_empty())?;
            Some(Setting { name, value: value.trim().into(), origin })
        };
        let endpoint = find("default", ENDPOINT);
        let section = endpoint.as_ref().map(|endpoint| endpoint.value.expose_secret().to_owned()).unwrap_or_default();
        let credentials = METHODS.into_iter().flatten().filter_map(|name| find(&section, name));
        Ok(Self { found: endpoint.into_iter().chain(credentials).collect(), ..Self::default() })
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
        for (name, value) in self.http_headers.clone().map_or_else(headers_from_variables, Ok)? {
            set_header(&mut headers, name.trim(), value.trim())?;
        }
        Ok(headers)
    }
}

fn headers_from_variables() -> Result<BTreeMap<String, String>> {
    let names = (0_u32..).map(|n| format!("OVH_HTTP_HEADERS_{n}"));
    let lines = names.map_while(|name| Some((std::env::var(&name).ok()?, name)));
    let split = |(line, variable): (String, String)| match line.split_once(':') {
        Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
        None => Err(wrong(format!("{variable} must have the form `Name: value`"))),
    };
    lines.filter(|(line, _)| !line.trim().is_empty()).map(split).collect()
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
