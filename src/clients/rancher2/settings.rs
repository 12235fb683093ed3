//! The provider's settings: each from the provider block, else from its `RANCHER_*` variable.

use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};

use crate::transport::tls::{self, Pem};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

/// What the provider block says.
#[derive(Default)]
pub struct Arguments {
    pub api_url: Option<String>,
    pub access_key: Option<String>,
    pub secret_key: Option<String>,
    pub token_key: Option<String>,
    pub ca_certs: Option<String>,
    pub insecure: Option<bool>,
    pub bootstrap: Option<bool>,
    pub timeout: Option<Duration>,
}

pub struct Setting<T> {
    pub value: T,
    /// The argument or the variable that gave the value.
    pub origin: &'static str,
}

pub struct Settings {
    pub api_url: Option<Setting<String>>,
    pub access_key: Option<Setting<String>>,
    pub secret_key: Option<Setting<SecretString>>,
    pub token_key: Option<Setting<SecretString>>,
    pub ca_certs: Option<Setting<String>>,
    pub insecure: Option<Setting<bool>>,
    pub bootstrap: Option<Setting<bool>>,
    pub timeout: Duration,
}

impl Settings {
    /// `env` looks up an environment variable.
    pub fn resolve(given: Arguments, env: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let variable = |origin| present(env(origin), origin);
        let text = |value, argument, name| present(value, argument).or_else(|| variable(name));
        let secret = |value, argument, name| {
            text(value, argument, name).map(|Setting { value, origin }| Setting { value: value.into(), origin })
        };
        let flag = |value: Option<bool>, origin, name| match value {
            Some(value) => Ok(Some(Setting { value, origin })),
            None => variable(name).map(parse_flag).transpose(),
        };
        Ok(Self {
            api_url: text(given.api_url, "api_url", "RANCHER_URL"),
            access_key: text(given.access_key, "access_key", "RANCHER_ACCESS_KEY"),
            secret_key: secret(given.secret_key, "secret_key", "RANCHER_SECRET_KEY"),
            token_key: secret(given.token_key, "token_key", "RANCHER_TOKEN_KEY"),
            ca_certs: text(given.ca_certs, "ca_certs", "RANCHER_CA_CERTS"),
            insecure: flag(given.insecure, "insecure", "RANCHER_INSECURE")?,
            bootstrap: flag(given.bootstrap, "bootstrap", "RANCHER_BOOTSTRAP")?,
            timeout: given.timeout.filter(|timeout| !timeout.is_zero()).unwrap_or(DEFAULT_TIMEOUT),
        })
    }

    /// Refuses settings that are wrong, and lets through those that leave the provider idle on purpose.
    pub fn check(&self) -> Result<()> {
        let only_bootstraps = self.bootstrap.as_ref().is_some_and(|it| it.value) && self.key().is_none();
        if self.api_url.is_some() {
            self.root()?;
            if !only_bootstraps {
                self.token()?;
            }
        }
        Ok(())
    }

    /// The server's URL without its path, since people paste the dashboard's or the API's.
    pub fn root(&self) -> Result<Url> {
        let missing = || refuse("the Rancher server's URL is not set").with_hint("Set `api_url` or RANCHER_URL.");
        let Setting { value, origin } = self.api_url.as_ref().ok_or_else(missing)?;
        let given = url::parse(value).map_err(|error| error.context(origin))?;
        url::parse(&given.origin().ascii_serialization())
    }

    /// `token_key` if it is set, else the two halves joined.
    fn key(&self) -> Option<SecretString> {
        match (&self.token_key, &self.access_key, &self.secret_key) {
            (Some(token), ..) => Some(token.value.clone()),
            (None, Some(access), Some(secret)) => {
                Some(format!("{}:{}", access.value, secret.value.expose_secret()).into())
            }
            _ => None,
        }
    }

    pub fn token(&self) -> Result<SecretString> {
        match (self.key(), self.bootstrap.as_ref().filter(|bootstrap| bootstrap.value)) {
            (Some(token), None) => Ok(token),
            (Some(_), Some(Setting { origin, .. })) => {
                Err(refuse(format!("{origin} forbids an API key, but one is set")))
            }
            (None, Some(Setting { origin, .. })) => {
                Err(refuse(format!("with {origin} set, the provider has no API key"))
                    .with_hint("Give this resource a provider configuration that has a `token_key`."))
            }
            (None, None) => Err(refuse("no Rancher API key is set").with_hint(
                "Set `token_key` (RANCHER_TOKEN_KEY), or both `access_key` and `secret_key` \
                 (RANCHER_ACCESS_KEY and RANCHER_SECRET_KEY).",
            )),
        }
    }

    pub fn tls(&self) -> tls::Options {
        tls::Options {
            ca: self.ca_certs.as_ref().map(|Setting { value, origin }| Pem::new(*origin, value)),
            insecure: self.insecure.as_ref().is_some_and(|insecure| insecure.value),
            ..tls::Options::default()
        }
    }
}

/// Upstream marks an unset value with the text "nil", and configurations have come to pass it on purpose.
fn present(value: Option<String>, origin: &'static str) -> Option<Setting<String>> {
    let value = value?.trim().to_owned();
    (!value.is_empty() && value != "nil").then_some(Setting { value, origin })
}

fn parse_flag(Setting { value, origin }: Setting<String>) -> Result<Setting<bool>> {
    match value.to_ascii_lowercase().as_str() {
        "1" | "t" | "true" => Ok(Setting { value: true, origin }),
        "0" | "f" | "false" => Ok(Setting { value: false, origin }),
        _ => Err(refuse(format!("{origin} must be true or false, not {value:?}"))),
    }
}

fn refuse(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Settings, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(given: Arguments, env: &[(&str, &str)]) -> Result<Settings> {
        Settings::resolve(given, |name| env.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).into()))
    }

    fn token(given: Arguments, env: &[(&str, &str)]) -> Result<String, String> {
        let token = resolve(given, env).and_then(|settings| settings.token());
        token.map(|token| token.expose_secret().into()).map_err(|error| error.message)
    }

    #[test]
    fn the_block_wins_and_the_path_is_dropped() {
        let given = Arguments {
            api_url: Some(" https://a.test:8443/v3?x\n".into()),
            insecure: Some(false),
            ..Arguments::default()
        };
        let settings = resolve(given, &[("RANCHER_URL", "https://b.test"), ("RANCHER_INSECURE", "true")]).unwrap();
        assert_eq!(settings.root().unwrap().as_str(), "https://a.test:8443/");
        assert!(!settings.tls().insecure);
    }

    #[test]
    fn empty_and_nil_are_unset() {
        for unset in ["", " ", "nil"] {
            let given = Arguments { api_url: Some(unset.into()), ..Arguments::default() };
            assert_eq!(
                resolve(given, &[("RANCHER_URL", "https://b.test")]).unwrap().api_url.unwrap().origin,
                "RANCHER_URL"
            );
        }
    }

    #[test]
    fn a_token_wins_over_its_halves() {
        let halves = [("RANCHER_ACCESS_KEY", "a"), ("RANCHER_SECRET_KEY", "s\r\n")];
        assert_eq!(token(Arguments::default(), &halves).unwrap(), "a:s");
        assert_eq!(token(Arguments { token_key: Some("t".into()), ..Arguments::default() }, &halves).unwrap(), "t");
        assert_eq!(token(Arguments::default(), &halves[..1]).unwrap_err(), "no Rancher API key is set");
    }

    #[test]
    fn mistakes_name_their_variable() {
        let both = [("RANCHER_BOOTSTRAP", "TRUE"), ("RANCHER_TOKEN_KEY", "t")];
        assert_eq!(
            token(Arguments::default(), &both).unwrap_err(),
            "RANCHER_BOOTSTRAP forbids an API key, but one is set"
        );
        assert!(
            token(Arguments::default(), &[("RANCHER_INSECURE", "maybe")]).unwrap_err().starts_with("RANCHER_INSECURE")
        );
        let settings = resolve(Arguments::default(), &[("RANCHER_URL", "rancher.test")]).unwrap();
        assert!(settings.root().unwrap_err().message.starts_with("RANCHER_URL: not a usable URL"));
    }
}
