//! `openstack_networking_bgp_peer_v2` and `openstack_networking_bgp_speaker_v2`

use super::common::Common;
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Roster, Step};
use crate::transport::http::Request;

const PEERS: Kind = Kind::new(ServiceType::Network, "bgp-peers", "bgp_peer", "bgp_peers");
const SPEAKERS: Kind = Kind::new(ServiceType::Network, "bgp-speakers", "bgp_speaker", "bgp_speakers");
const TIMEOUTS: Timeouts = Timeouts { create: None, update: None, ..Timeouts::minutes(10) };
const AS_NUMBERS: std::ops::RangeInclusive<i64> = 1..=u32::MAX as i64;

/// An outside router to which BGP speakers can announce routes. Needs an administrator.
#[derive(Model)]
pub struct Peer {
    #[tf(flatten, only = ["id", "region", "tenant_id"])]
    common: Common,
    /// The peer's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// The peer's IP address.
    #[tf(required, replace, check = check::ip_address(), same_as = address::same)]
    peer_ip: Field<String>,
    /// The number of the peer's autonomous system.
    #[tf(required, replace, range = AS_NUMBERS)]
    remote_as: Field<i64>,
    /// How the session is authenticated.
    #[tf(default = "none", replace, one_of = ["none", "md5"])]
    auth_type: Field<String>,
    /// The session's password, for `md5`.
    #[tf(optional, secret, unreadable, zeroed)]
    password: Field<String>,
}

impl Managed for Peer {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_bgp_peer_v2", Upstream::Sdk, Loses::Nothing, "networking/BgpPeerV2")
            .timeouts(TIMEOUTS);
    const REST: Rest = Rest::object(&Neutron::objects(PEERS), Proof::Mark("name")).found_by(&["peer_ip"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.auth_type.text() == "none" && self.password.non_empty().is_some() {
            diagnostics.invalid("auth_type", "A `password` needs `auth_type = \"md5\"`.");
        }
    }

    /// An imported peer has a password that its configuration need not know.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let had_password = plan.prior.as_ref().is_some_and(|prior| prior.password.non_empty().is_some());
        let lacks_password = ["password", "password_wo"].iter().all(|name| {
            let given = plan.config().get(name);
            given.is_empty() && !given.is_unknown()
        });
        if self.auth_type.text() == "md5" && lacks_password && (plan.prior.is_none() || had_password) {
            return Err(Error::new("`md5` needs a `password`.")).at("password");
        }
        Ok(())
    }
}

/// Announces the routes to project networks and floating IPs by BGP. Needs an administrator.
#[derive(Model)]
pub struct Speaker {
    #[tf(flatten, only = ["id", "region", "tenant_id"])]
    common: Common,
    /// The speaker's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// The IP version of the routes, 4 or 6.
    #[tf(default = 4, replace, check = address::ip_version())]
    ip_version: Field<i64>,
    /// The number of the speaker's own autonomous system.
    #[tf(required, replace, range = AS_NUMBERS)]
    local_as: Field<i64>,
    /// Whether it announces a route to each floating IP. True by default.
    #[tf(optional, computed)]
    advertise_floating_ip_host_routes: Field<bool>,
    /// Whether it announces the project networks behind its gateway networks. True by default.
    #[tf(optional, computed)]
    advertise_tenant_networks: Field<bool>,
    /// The external networks whose routers are the next hops.
    #[tf(optional, set)]
    networks: Field<Vec<String>>,
    /// The ids of the peers.
    #[tf(optional, set)]
    peers: Field<Vec<String>>,
    /// What the speaker announces.
    #[tf(local, volatile)]
    advertised_routes: Field<Vec<AdvertisedRoute>>,
}

#[derive(Model)]
struct AdvertisedRoute {
    /// The network that the route leads to.
    destination: Field<String>,
    /// The address to forward to.
    next_hop: Field<String>,
}

const MEMBERS: [Roster; 2] = [
    Roster::new("networks", |all, id, step, ids| one_by_one(all, id, step, ["gateway_network", "network_id"], ids)),
    Roster::new("peers", |all, id, step, ids| one_by_one(all, id, step, ["bgp_peer", "bgp_peer_id"], ids)),
];

fn one_by_one(
    speakers: &Collection,
    id: &str,
    step: Step,
    [noun, key]: [&str; 2],
    members: &[&Json],
) -> transport::Result<Vec<Request>> {
    let name = format!("{}_{noun}", step.verb());
    members.iter().map(|member| neutron::action(speakers, id, &name, &json!({key: member}))).collect()
}

impl Managed for Speaker {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_bgp_speaker_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/BgpSpeakerV2",
    )
    .timeouts(TIMEOUTS);
    const REST: Rest = Rest::object(&Neutron::objects(SPEAKERS).with(&MEMBERS), Proof::Mark("name"))
        .found_by(&[])
        .set_later(&["networks", "peers"]);

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present {
            let path = [SPEAKERS.path, self.common.base.id.text(), "get_advertised_routes"];
            let routes =
                self.service(cx, ServiceType::Network).await?.list(&path, "advertised_routes", NO_FILTER).await?;
            self.advertised_routes.set(routes.iter().map(AdvertisedRoute::from_json).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(presence)
    }
}
