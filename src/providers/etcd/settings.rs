//! The provider block.

use std::time::Duration;

use crate::clients::etcd::{Client, Endpoint, Settings};
use crate::framework::doctor::{Report, Setting};
use crate::framework::prelude::*;
use crate::planning::refresh::with_defaults;
use crate::transport::tls::{self, Pem};

/// Manages the keys, users and roles of an etcd cluster, version 3.4 or later.
#[derive(Model)]
pub struct Etcd {
    /// The cluster's members, as `host:port` or URLs, separated by commas. Defaults to `ETCDCTL_ENDPOINTS`.
    #[tf(optional)]
    endpoints: Field<String>,
    /// The user to log in as. Without one, the client certificate names the user. Defaults to `ETCDCTL_USERNAME`.
    #[tf(optional)]
    username: Field<String>,
    /// The password of `username`. Defaults to `ETCDCTL_PASSWORD`.
    #[tf(optional, sensitive)]
    password: Field<String>,
    /// The path or PEM text of the authority to trust in place of the system's. Defaults to `ETCDCTL_CACERT`.
    #[tf(optional)]
    ca_cert: Field<String>,
    /// The path or PEM text of the client certificate. Defaults to `ETCDCTL_CERT`.
    #[tf(optional)]
    cert: Field<String>,
    /// The path or PEM text of the client certificate's private key. Defaults to `ETCDCTL_KEY`.
    #[tf(optional, sensitive)]
    key: Field<String>,
    /// Connects in plain text to endpoints that name no scheme.
    #[tf(default = false)]
    skip_tls: Field<bool>,
    /// How long to keep trying to reach a member. Once one has answered, an outage counts as a passing fault.
    #[tf(default = "10s", check = check::text(timeout))]
    connection_timeout: Field<String>,
    /// How long to wait for each attempt at a request.
    #[tf(default = "10s", check = check::text(timeout))]
    request_timeout: Field<String>,
    /// The pause before the first retry. Later pauses double, up to two seconds.
    #[tf(default = "100ms", check = check::duration())]
    retry_interval: Field<String>,
    /// How often to repeat a request that failed for a passing reason. By default, for two minutes.
    #[tf(optional, range = 0..)]
    retries: Field<i64>,
}

fn timeout(text: &str) -> Result<Duration, String> {
    Some(check::parse_duration(text)?).filter(|limit| !limit.is_zero()).ok_or_else(|| "must be more than zero".into())
}

impl Provider for Etcd {
    type Client = Client;

    const NAME: &'static str = "etcd";
    const UPSTREAM_SOURCE: &'static str = "ferlab-ste-justine/etcd";

    fn register(registry: &mut Registry<Client>) {
        super::register(registry);
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if let Some(Err(problem)) = self.endpoints.non_empty().map(|list| Endpoint::parse_list(list, true)) {
            diagnostics.invalid("endpoints", problem);
        }
    }

    async fn configure(mut self, diagnostics: &mut Diagnostics) -> Result<Client> {
        self.take_variables();
        match self.client() {
            // Upstream never reads the certificate when there is a user name.
            Err(error) if self.username.non_empty().is_some() => {
                (self.cert, self.key) = (Field::Null, Field::Null);
                let client = self.client()?;
                diagnostics.warn("", "Logging in to etcd without the client certificate", error.cause.to_string());
                Ok(client)
            }
            client => client,
        }
    }

    async fn doctor() -> Option<Report> {
        let mut etcd = Self::from_value(&with_defaults(Self::schema(), Self::blank().to_value()));
        let settings = etcd.take_variables();
        if settings.is_empty() {
            return None;
        }
        etcd.retries.set(0);
        let login = async {
            let client = etcd.client().map_err(|error| *error.cause)?;
            // Any read shows whether etcd knows who is asking, even one that the user may not make.
            if let Err(error) = client.get("tetra-doctor").await
                && !error.is(ErrorKind::Forbidden)
            {
                return Err(error);
            }
            let auth_enabled = client.auth_enabled().await?;
            let member = client.member().await?;
            let who = match (auth_enabled, etcd.username.non_empty()) {
                (false, _) => "anyone (authentication is disabled)",
                (true, Some(username)) => username,
                (true, None) => "the user that the client certificate names",
            };
            Ok(format!("{who} on etcd {} at {}", member.version, member.address))
        };
        Some(Report { settings, login: login.await })
    }
}

impl Etcd {
    /// Fills the settings that were left out from the environment, and tells which.
    fn take_variables(&mut self) -> Vec<Setting> {
        let settings = [
            ("endpoints", "ETCDCTL_ENDPOINTS", &mut self.endpoints),
            ("username", "ETCDCTL_USERNAME", &mut self.username),
            ("password", "ETCDCTL_PASSWORD", &mut self.password),
            ("ca_cert", "ETCDCTL_CACERT", &mut self.ca_cert),
            ("cert", "ETCDCTL_CERT", &mut self.cert),
            ("key", "ETCDCTL_KEY", &mut self.key),
        ];
        let take = |(name, variable, field): (&str, &str, &mut Field<String>)| {
            let value = std::env::var(variable).ok().filter(|value| field.is_null() && !value.is_empty())?;
            field.set(&value);
            let is_secret = name == "password" || Pem::is_inline(&value) || name == "endpoints" && value.contains('@');
            Some(if is_secret { Setting::secret(name, variable) } else { Setting::plain(name, value, variable) })
        };
        settings.into_iter().filter_map(take).collect()
    }

    fn client(&self) -> Result<Client> {
        let endpoints = Endpoint::parse_list(self.endpoints.text(), !self.skip_tls.is_true())
            .map_err(|problem| Error::new(format!("{problem} Check `endpoints` or ETCDCTL_ENDPOINTS.")))?;
        let pem =
            |name: &str, field: &Field<String>| field.non_empty().map(|value| Pem::new(format!("`{name}`"), value));
        let duration = |field: &Field<String>| check::parse_duration(field.text()).map_err(Error::new);
        Ok(Client::new(Settings {
            endpoints,
            tls: tls::Options {
                ca: pem("ca_cert", &self.ca_cert),
                cert: pem("cert", &self.cert),
                key: pem("key", &self.key),
                insecure: false,
            },
            login: self.username.non_empty().map(|name| (name.to_owned(), self.password.text().into())),
            connection_timeout: duration(&self.connection_timeout).at("connection_timeout")?,
            request_timeout: duration(&self.request_timeout).at("request_timeout")?,
            retry_interval: duration(&self.retry_interval).at("retry_interval")?,
            retries: self.retries.get().map(|retries| u32::try_from(*retries).unwrap_or(u32::MAX)),
        })?)
    }
}
