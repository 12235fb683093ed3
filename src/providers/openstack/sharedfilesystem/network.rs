//! `openstack_sharedfilesystem_sharenetwork_v2`

use crate::providers::openstack::shared::holders::Users;
use async_trait::async_trait;

use super::security_service::SERVICES;
use super::share::SHARES;
use super::{Common, MARKED, kind};
use crate::engine::Remote;
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Changes, Roster};
use crate::transport::http::Method;

pub const NETWORKS: Refined =
    Refined(kind("share-networks", "share_network", "share_networks").detailed(), |all, _| Box::new(Networks(all)));

/// The Neutron subnet on which Manila starts share servers. Once it has one, only its name and description can change.
#[derive(Model)]
pub struct ShareNetwork {
    #[tf(flatten)]
    common: Common,
    /// The Neutron network.
    #[tf(required, non_empty)]
    neutron_net_id: Field<String>,
    /// The subnet in it.
    #[tf(required, non_empty)]
    neutron_subnet_id: Field<String>,
    /// The security services of its share servers, at most one of each type.
    #[tf(optional, set, omit_empty)]
    security_service_ids: Field<Vec<String>>,
    /// The network's type, such as `vlan`. Manila fills in this and the next three with the first share server.
    network_type: Field<String>,
    /// The network's VLAN id or tunnel key.
    segmentation_id: Field<i64>,
    /// The subnet's addresses.
    cidr: Field<String>,
    /// The subnet's IP version.
    ip_version: Field<i64>,
}

impl Managed for ShareNetwork {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_sharedfilesystem_sharenetwork_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "sharedfilesystem/ShareNetwork",
    )
    .timeouts(Timeouts::minutes(10))
    .uses(&[("security_service_ids", "openstack_sharedfilesystem_securityservice_v2")]);
    const REST: Rest = Rest::object(&NETWORKS, MARKED)
        .set_later(&[SECURITY.list])
        .held(Held::by(&[&Users::by(SHARES.0, "share_network_id")]));
}

struct Networks(Collection);

const SECURITY: Roster = Roster::new("security_service_ids", |networks, id, step, services| {
    let (action, name) =
        (networks.request(Method::POST, &[id, "action"])?, format!("{}_security_service", step.verb()));
    Ok(services.iter().map(|service| action.clone().json(&json!({&name: {"security_service_id": service}}))).collect())
});

#[async_trait]
impl Remote for Networks {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.0)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let mut network = self.0.get(id).await?;
        let services = self.0.service().collection(SERVICES).list(&[("share_network_id", id)]).await?;
        network[SECURITY.list] = services.iter().map(|service| service["id"].clone()).collect();
        Ok(network)
    }

    async fn update(&self, id: &str, live: &Json, mut body: Json) -> transport::Result<Json> {
        let services = Changes::take(&[SECURITY], &self.0, id, live, &mut body)?;
        if body != json!({}) {
            self.0.update(id, body).await?;
        }
        services.send(&self.0).await?;
        self.get(id).await
    }
}

/// Finds the one share network that matches all arguments.
#[derive(Model)]
pub struct ShareNetworkLookup {
    #[tf(flatten, computed, filters = ["region", "name", "description", "neutron_net_id", "neutron_subnet_id"])]
    #[tf(filters = ["network_type", "segmentation_id", "ip_version"])]
    network: ShareNetwork,
    /// A security service that it must have.
    #[tf(optional, unreadable)]
    security_service_id: Field<String>,
}

impl Lookup for ShareNetworkLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(
        "openstack_sharedfilesystem_sharenetwork_v2",
        Upstream::Sdk,
        "sharedfilesystem/getShareNetwork",
    );
    const DIALECT: &'static dyn Dialect = &NETWORKS;

    async fn search(&self, cx: &Cx) -> Result<Found> {
        engine::search_in_full(self, cx).await
    }
}
