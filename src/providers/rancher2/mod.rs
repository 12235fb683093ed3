//! The `rancher2` provider.

mod access;
mod adoption;
mod auth;
mod cloud_credential;
mod cluster;
mod cluster_v2;
mod dialect;
mod doctor;
mod driver_block;
mod drivers;
mod holders;
mod inherited;
mod kubernetes;
mod lookups;
mod machine_config;
mod metadata;
mod node_driver;
mod node_pool;
mod node_template;
mod projects;
mod roles;
mod taint;

use crate::clients::rancher2::Client;
use crate::clients::rancher2::settings::{Arguments, Settings};
use crate::framework::doctor::Report;
use crate::framework::prelude::*;

/// Manages a Rancher server: its clusters and their machines, projects, apps, users and roles.
#[derive(Model)]
pub struct Rancher {
    /// The URL of the Rancher server; its path is ignored. Variable: `RANCHER_URL`.
    #[tf(optional)]
    api_url: Field<String>,
    /// A whole API key, as `token-xxxxx:secret`. It wins over the two halves. Variable: `RANCHER_TOKEN_KEY`.
    #[tf(optional, sensitive)]
    token_key: Field<String>,
    /// The half of an API key before the colon. Variable: `RANCHER_ACCESS_KEY`.
    #[tf(optional, sensitive)]
    access_key: Field<String>,
    /// The half of an API key after the colon. Variable: `RANCHER_SECRET_KEY`.
    #[tf(optional, sensitive)]
    secret_key: Field<String>,
    /// The authorities to trust in place of the system's, as PEM text or a path. Variable: `RANCHER_CA_CERTS`.
    #[tf(optional)]
    ca_certs: Field<String>,
    /// Accepts any certificate from the server. Variable: `RANCHER_INSECURE`.
    #[tf(optional)]
    insecure: Field<bool>,
    /// Declares a provider that has no API key yet, for `rancher2_bootstrap`. Variable: `RANCHER_BOOTSTRAP`.
    #[tf(optional)]
    bootstrap: Field<bool>,
    /// How long to wait for the server to come up, or to load a driver. Defaults to `120s`.
    #[tf(optional, check = check::duration().or_empty())]
    timeout: Field<String>,
    /// Has no effect.
    #[tf(optional, computed, deprecated = "Use `timeout` instead.")]
    retries: Field<i64>,
}

impl Rancher {
    fn settings(&self) -> transport::Result<Settings> {
        let arguments = Arguments {
            api_url: self.api_url.get().cloned(),
            access_key: self.access_key.get().cloned(),
            secret_key: self.secret_key.get().cloned(),
            token_key: self.token_key.get().cloned(),
            ca_certs: self.ca_certs.get().cloned(),
            insecure: self.insecure.get().copied(),
            bootstrap: self.bootstrap.get().copied(),
            timeout: check::parse_duration(self.timeout.text()).ok(),
        };
        Settings::resolve(arguments, |name| std::env::var(name).ok())
    }
}

impl Provider for Rancher {
    type Client = Client;

    const NAME: &'static str = "rancher2";
    const UPSTREAM_SOURCE: &'static str = "rancher/rancher2";

    fn register(registry: &mut Registry<Client>) {
        registry
            .adoption(adoption::rules)
            .resource::<cloud_credential::CloudCredential>()
            .resource::<machine_config::MachineConfig>()
            .resource::<node_driver::NodeDriver>()
            .resource::<node_pool::NodePool>()
            .listable::<node_template::NodeTemplate>()
            .data_source::<lookups::CloudCredentialLookup>()
            .data_source::<lookups::NodeDriverLookup>()
            .data_source::<lookups::NodePoolLookup>()
            .data_source::<lookups::NodeTemplateLookup>();
        access::register(registry);
        cluster::register(registry);
        cluster_v2::register(registry);
        kubernetes::register(registry);
        projects::register(registry);
        auth::register(registry);
        roles::register(registry);
    }

    async fn configure(self, _: &mut Diagnostics) -> Result<Client> {
        Ok(Client::new(&self.settings()?)?)
    }

    async fn doctor() -> Option<Report> {
        doctor::examine(Self::blank().settings()).await
    }
}
