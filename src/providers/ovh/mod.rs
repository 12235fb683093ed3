//! OVHcloud. The files in this folder are Public Cloud's types of API v2, and each other product has a folder.

mod account;
mod adoption;
mod catalogue;
mod cloud_compute;
mod cloud_network;
mod cloud_user;
mod connect;
mod database;
mod dedicated_server;
mod dialect;
mod domain;
mod file_storage;
mod flat;
mod floating_ip;
mod foresight;
mod gateway;
mod iam;
mod instance;
mod instance_group;
mod ip;
mod key_manager;
mod kubernetes;
mod load_balancer;
mod logs;
mod lookup;
mod network;
mod object_storage;
mod okms;
mod order;
mod parts;
mod private_database;
mod project;
mod registry;
mod security_group;
mod share;
mod share_acl;
mod share_network;
mod share_snapshot;
mod ssh_key;
mod subnet;
mod volume;
mod volume_copy;
mod vrack;

use secrecy::ExposeSecret;

use self::lookup::Kind;
use crate::clients::ovh::Client;
use crate::clients::ovh::settings::{Settings, variable};
use crate::framework::Call;
use crate::framework::doctor::{Report, Setting};
use crate::framework::foresight::Seer;
use crate::framework::prelude::*;

/// What a resource's file needs besides the framework.
mod prelude {
    pub(super) use super::Api;
    pub(super) use super::dialect::Route;
    pub(super) use super::flat::{Flat, Reading, Status};
    pub(super) use super::lookup::{Filter, Form, Kind, source};
    pub(super) use super::parts::{Header, Iam, InProject, Location, Reference, Region, Tasks};
    pub(super) use super::project::PROJECT;
    pub(super) use crate::engine::prelude::*;
    pub(super) use crate::planning::ovh::spelling;
}

/// Each credential, and the endpoint, comes from this block, else from its variable, else from `ovh.conf`.
#[derive(Model)]
pub struct Ovh {
    /// `ovh-eu`, `ovh-ca`, `ovh-us`, `kimsufi-eu`, `kimsufi-ca`, `soyoustart-eu`, `soyoustart-ca`, or the API's URL.
    /// Variable: `OVH_ENDPOINT`.
    #[tf(optional)]
    endpoint: Field<String>,
    /// Names the application whose requests are signed. Variable: `OVH_APPLICATION_KEY`.
    #[tf(optional)]
    application_key: Field<String>,
    /// Signs the application's requests. Variable: `OVH_APPLICATION_SECRET`.
    #[tf(optional, sensitive)]
    application_secret: Field<String>,
    /// Ties the application to an account and its rights. Variable: `OVH_CONSUMER_KEY`.
    #[tf(optional, sensitive)]
    consumer_key: Field<String>,
    /// The OAuth2 service account. Variable: `OVH_CLIENT_ID`.
    #[tf(optional)]
    client_id: Field<String>,
    /// The OAuth2 service account's secret. Variable: `OVH_CLIENT_SECRET`.
    #[tf(optional, sensitive)]
    client_secret: Field<String>,
    /// A bearer token, used as it is and never renewed. Variable: `OVH_ACCESS_TOKEN`.
    #[tf(optional, sensitive)]
    access_token: Field<String>,
    /// The most calls to make in a second. Unlimited by default.
    #[tf(optional, range = 1..)]
    api_rate_limit: Field<i64>,
    /// Headers to add to every request. Variables: `OVH_HTTP_HEADERS_0`, `_1` and so on, each `Name: value`.
    #[tf(optional, sensitive)]
    http_headers: Field<Map>,
    /// Text to append to the `User-Agent` header.
    #[tf(optional)]
    user_agent_extra: Field<String>,
    /// Reports missing or wrong settings only when a call needs them. Variable: `OVH_IGNORE_INIT_ERROR`.
    #[tf(optional)]
    ignore_init_error: Field<bool>,
}

/// The client, or under `ignore_init_error` the reason why there is none.
pub struct Api(transport::Result<Client>);

impl Api {
    fn client(call: &Call) -> Result<Client> {
        Ok(call.connected::<Self>()?.0.clone()?)
    }
}

impl Ovh {
    fn client(&self) -> transport::Result<Client> {
        let block = self.to_value();
        Client::new(&Settings {
            http_headers: self.http_headers.get().cloned(),
            user_agent_extra: self.user_agent_extra.get().cloned(),
            requests_per_second: self.api_rate_limit.get().map(|rate| *rate as f64),
            ..Settings::gather(|name| block.get(name).as_str().map(Into::into))?
        })
    }
}

impl Provider for Ovh {
    type Client = Api;

    const NAME: &'static str = "ovh";
    const UPSTREAM_SOURCE: &'static str = "ovh/ovh";
    const SEER: Option<&'static dyn Seer> = Some(&foresight::OvhSeer);

    fn register(registry: &mut Registry<Api>) {
        fn managed<T: Kind + Resource<Client = Api>>(registry: &mut Registry<Api>) {
            lookup::register::<T>(registry.resource::<T>());
        }
        lookup::register::<instance::Instance>(registry.listable::<instance::Instance>());
        lookup::register::<catalogue::Flavor>(registry);
        lookup::register::<catalogue::Image>(registry);
        managed::<ssh_key::SshKey>(registry);
        managed::<instance_group::InstanceGroup>(registry);
        managed::<security_group::SecurityGroup>(registry);
        managed::<network::Network>(registry);
        managed::<subnet::Subnet>(registry);
        managed::<gateway::Gateway>(registry);
        managed::<floating_ip::FloatingIp>(registry);
        managed::<volume::Volume>(registry);
        managed::<volume_copy::Snapshot>(registry);
        managed::<volume_copy::Backup>(registry);
        managed::<share::Share>(registry);
        managed::<share_acl::ShareAcl>(registry);
        managed::<share_network::ShareNetwork>(registry);
        managed::<share_snapshot::ShareSnapshot>(registry);
        registry.adoption(adoption::rules);
        account::register(registry);
        cloud_compute::register(registry);
        cloud_network::register(registry);
        cloud_user::register(registry);
        connect::register(registry);
        database::register(registry);
        dedicated_server::register(registry);
        domain::register(registry);
        file_storage::register(registry);
        iam::register(registry);
        ip::register(registry);
        key_manager::register(registry);
        kubernetes::register(registry);
        load_balancer::register(registry);
        logs::register(registry);
        object_storage::register(registry);
        okms::register(registry);
        order::register(registry);
        private_database::register(registry);
        registry::register(registry);
        vrack::register(registry);
    }

    async fn configure(self, diagnostics: &mut Diagnostics) -> Result<Api> {
        let from_variable =
            || variable("OVH_IGNORE_INIT_ERROR").is_some_and(|it| ["1", "t", "true"].contains(&&*it.to_lowercase()));
        match self.client() {
            Err(error) if self.ignore_init_error.get().copied().unwrap_or_else(from_variable) => {
                let detail = format!("`ignore_init_error` lets the run go on, but every call will fail: {error}");
                diagnostics.warn("", "The ovh provider is not usable", detail);
                Ok(Api(Err(error)))
            }
            client => Ok(Api(Ok(client?))),
        }
    }

    async fn doctor() -> Option<Report> {
        let settings = match Settings::gather(|_| None) {
            Ok(settings) if settings.found.is_empty() => return None,
            Ok(settings) => settings,
            Err(error) => return Some(Report { settings: Vec::new(), login: Err(error) }),
        };
        let shown = settings.found.iter().map(|it| match it.is_secret() {
            true => Setting::secret(it.name, &it.origin),
            false => Setting::plain(it.name, transport::url::without_password(it.value.expose_secret()), &it.origin),
        });
        let project = variable(project::PROJECT_VARIABLE)
            .map(|id| Setting::plain(project::PROJECT, id, project::PROJECT_VARIABLE));
        let login = async {
            let account = Client::new(&settings)?.account().await?;
            Ok(format!("account {account} at {}", transport::url::redacted(&settings.endpoint()?.base)))
        };
        Some(Report { settings: shown.chain(project).collect(), login: login.await })
    }
}
