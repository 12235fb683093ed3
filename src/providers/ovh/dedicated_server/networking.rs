//! `ovh_dedicated_server_networking`.

use super::{OnServer, SERVERS};
use crate::engine::Remote;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const NETWORKING: Flat = SERVERS.document("networking").status(Status {
    field: "status",
    ready: &["active"],
    failed: &["error"],
    gone: &[],
});

/// Bonds the network ports of a dedicated server. Destroying this restores the server's default bonds.
#[derive(Model)]
pub struct Networking {
    #[tf(flatten)]
    server: OnServer,
    /// The server's service name.
    id: Field<String>,
    /// One bond.
    #[tf(required, block, set, replace, min_items = 1, max_items = 2)]
    interfaces: Field<Vec<Bond>>,
    /// What OVHcloud says of the last change.
    description: Field<String>,
    /// `active`, or `deploying` during a change.
    status: Field<String>,
}

#[derive(Model)]
struct Bond {
    /// The MAC addresses of its ports.
    #[tf(required, set, replace, same_as = str::eq_ignore_ascii_case)]
    macs: Field<Vec<String>>,
    /// The network that it is on: `public` or `vrack`.
    #[tf(required, replace)]
    r#type: Field<String>,
}

impl Networking {
    /// The server takes one change at a time, so one that is under way must end first.
    async fn start(&self, method: Method, body: &Json, call: &Call) -> Result<()> {
        let (remote, server) = (NETWORKING.of(self, call)?, self.server.service_name.text());
        let live = remote.get(server).await?;
        if live["status"] == "deploying" {
            remote.ready(server, live).await?;
        }
        Ok(remote.act(method, &[server, "networking"], body).await.map(drop)?)
    }

    async fn finish(&self, call: &Call) -> Result<Json> {
        Ok(NETWORKING.of(self, call)?.finish(self.server.service_name.text(), Json::Null).await?)
    }
}

impl Managed for Networking {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_dedicated_server_networking", Upstream::Sdk, Loses::Nothing, "Dedicated/ServerNetworking")
            .identity(&["service_name"])
            .timeouts(Timeouts { update: None, ..Timeouts::minutes(45) })
            .deleted_first();
    const REST: Rest = Rest::singleton(&NETWORKING, "service_name");

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        self.id = self.server.service_name.clone();
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut bonds: Vec<_> =
            self.interfaces.items().iter().map(|it| (it.r#type.text(), it.macs.or_default())).collect();
        bonds.iter_mut().for_each(|(_, macs)| macs.sort());
        bonds.sort();
        let bonds: Vec<_> = bonds.iter().map(|(kind, macs)| json!({ "type": kind, "macs": macs })).collect();
        self.start(Method::POST, &json!({ "interfaces": bonds }), cx).await?;
        self.id = self.server.service_name.clone();
        let live = self.finish(cx).await?;
        self.take(&live)
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        self.start(Method::DELETE, &Json::Null, cx).await?;
        self.finish(cx).await.map(drop)
    }
}
