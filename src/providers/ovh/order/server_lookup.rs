//! The data sources `ovh_dedicated_server` and `ovh_dedicated_servers`.

use super::prelude::*;
use super::server::{Machine, Server};

const INTERFACES: Flat = Flat::new("dedicated/server/{service_name}/virtualNetworkInterface", "uuid");

/// Reads a dedicated server, with its addresses and network interfaces.
#[derive(Model)]
pub struct ServerLookup {
    #[tf(flatten, computed)]
    machine: Machine,
    /// The name that OVHcloud gave it.
    #[tf(required, local)]
    service_name: Field<String>,
    /// The same as `service_name`.
    #[tf(reads = "name")]
    id: Field<String>,
    /// The name that the control panel shows.
    #[tf(reads = "iam.displayName")]
    display_name: Field<String>,
    /// The operating system that was installed.
    os: Field<String>,
    /// The blocks of addresses that are routed to it.
    ips: Field<Vec<String>>,
    /// Its virtual network interfaces.
    vnis: Field<Vec<Interface>>,
    /// The ids of the enabled interfaces in mode `public`.
    enabled_public_vnis: Field<Vec<String>>,
    /// The ids of the enabled interfaces in mode `vrack`.
    enabled_vrack_vnis: Field<Vec<String>>,
    /// The ids of the enabled interfaces in mode `vrack_aggregation`.
    enabled_vrack_aggregation_vnis: Field<Vec<String>>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Interface {
    /// The interface's id.
    uuid: Field<String>,
    /// Its name.
    name: Field<String>,
    /// Whether it is in use.
    enabled: Field<bool>,
    /// `public`, `public_aggregation`, `vrack` or `vrack_aggregation`.
    mode: Field<String>,
    /// The MAC addresses of its network cards.
    #[tf(reads = "networkInterfaceController")]
    nics: Field<Vec<String>>,
    /// The server that it belongs to.
    server_name: Field<String>,
    /// The vRack that it is in.
    vrack: Field<String>,
}

impl DataSource for ServerLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dedicated_server", Upstream::Sdk, "index/getServer")
        .pulumi_names(&[("urn", "ServerURN")]);

    async fn read(&mut self, cx: &Context<Api>) -> Result<()> {
        let (servers, name) = (Server::OFFER.services(cx)?, self.service_name.text());
        let mut server = servers.show(name).await?;
        server["ips"] = servers.objects.read(&[name, "ips"], &[]).await?;
        let interfaces = INTERFACES.of(self, cx)?.objects.list_whole(&[]).await?;
        for mode in ["public", "vrack", "vrack_aggregation"] {
            let enabled = interfaces.iter().filter(|it| it["enabled"] == true && it["mode"] == mode);
            server[format!("enabled_{mode}_vnis")] = enabled.map(|it| it["uuid"].clone()).collect();
        }
        server["vnis"] = interfaces.into();
        Ok(self.absorb(&server)?)
    }
}

/// Lists the account's dedicated servers.
#[derive(Model)]
pub struct ServerList {
    #[tf(flatten)]
    names: Names,
}

impl Lookup for ServerList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dedicated_servers", Upstream::Sdk, "index/getServers");
    const DIALECT: &'static dyn Dialect = &Reading::list("dedicated/server").checksum_id("name");
}
