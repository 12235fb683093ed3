//! `openstack_vpnaas_site_connection_v2`

use super::CONNECTIONS;
use super::{Part, about, parts, refuse_several};
use crate::providers::openstack::shared::prelude::*;

/// An IPsec tunnel from a VPN service to another site.
#[derive(Model)]
pub struct SiteConnection {
    #[tf(flatten)]
    part: Part,
    /// The VPN service at the local end.
    #[tf(required, replace, non_empty)]
    vpnservice_id: Field<String>,
    /// The IKE policy.
    #[tf(required, replace, non_empty)]
    ikepolicy_id: Field<String>,
    /// The IPsec policy.
    #[tf(required, replace, non_empty)]
    ipsecpolicy_id: Field<String>,
    /// The public address or host name of the peer.
    #[tf(required)]
    peer_address: Field<String>,
    /// The identity that the peer proves, usually its address.
    #[tf(required)]
    peer_id: Field<String>,
    /// The identity that this end proves. Defaults to its address.
    #[tf(optional)]
    local_id: Field<String>,
    /// The key that both ends share.
    #[tf(required, secret, sensitive_where_named, nullable)]
    psk: Field<String>,
    /// The endpoint group with the local subnets.
    #[tf(optional, clear_with_null)]
    local_ep_group_id: Field<String>,
    /// The endpoint group with the peer's networks.
    #[tf(optional, clear_with_null)]
    peer_ep_group_id: Field<String>,
    /// The peer's networks, if the VPN service has a `subnet_id`.
    #[tf(optional, unordered, check = check::cidr())]
    peer_cidrs: Field<Vec<String>>,
    /// Whether this end opens the tunnel too (the default), or only answers.
    #[tf(optional, computed, one_of = ["bi-directional", "response-only"])]
    initiator: Field<String>,
    /// The largest packet, in bytes. 1500 by default.
    #[tf(optional, computed)]
    mtu: Field<i64>,
    /// Whether the tunnel is in service.
    #[tf(default = true)]
    admin_state_up: Field<bool>,
    /// How a dead peer is detected.
    #[tf(block, set, computed, convert = Conversion::ONLY_ONE)]
    dpd: Field<Vec<DeadPeerDetection>>,
}

#[derive(Model)]
struct DeadPeerDetection {
    /// What is done about it. `hold` by default.
    #[tf(optional, computed, one_of = ["clear", "disabled", "hold", "restart", "restart-by-peer"])]
    action: Field<String>,
    /// The seconds between two probes. 30 by default.
    #[tf(optional, computed, omit_empty)]
    interval: Field<i64>,
    /// The seconds of silence after which the peer counts as dead. 120 by default.
    #[tf(optional, computed, omit_empty)]
    timeout: Field<i64>,
}

impl Managed for SiteConnection {
    type Client = Session;

    const ABOUT: About = about("openstack_vpnaas_site_connection_v2", "vpnaas/SiteConnection").uses(&[
        ("local_ep_group_id", "openstack_vpnaas_endpoint_group_v2"),
        ("peer_ep_group_id", "openstack_vpnaas_endpoint_group_v2"),
    ]);
    /// A pending connection takes no update, so a mark could not be removed.
    const REST: Rest = Rest::object(&parts(CONNECTIONS.path, CONNECTIONS.singular, CONNECTIONS.plural), Proof::None);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        refuse_several("dpd", &self.dpd, diagnostics);
    }

    /// A write-only key that is being replaced is no longer known, and so would pass for someone else's.
    fn comparable(&self, other: &Self) -> Value {
        let mut object = other.to_value();
        object.set("psk", Value::Null);
        object
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let may_store = may_store(&self.psk, cx);
        let presence = engine::read(self, cx).await?;
        if !may_store {
            self.psk = Field::Null;
        }
        Ok(presence)
    }
}
