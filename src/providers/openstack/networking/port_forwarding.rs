//! `openstack_networking_portforwarding_v2`

use super::common::{Common, FIXED_TIMEOUTS};
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;

/// Passes one port of a floating IP on to a private address.
#[derive(Model)]
pub struct PortForwarding {
    #[tf(flatten, only = ["id", "region", "description"])]
    common: Common,
    /// The floating IP. It must not be associated with a port.
    #[tf(required, replace, non_empty, local)]
    floatingip_id: Field<String>,
    /// The protocol, such as `tcp` or `udp`.
    #[tf(required, same_as = str::eq_ignore_ascii_case, convert = Conversion::LOWER_CASE)]
    protocol: Field<String>,
    /// The port number on the floating IP.
    #[tf(required, range = 1..=65535)]
    external_port: Field<i64>,
    /// The Neutron port that gets the traffic.
    #[tf(required)]
    internal_port_id: Field<String>,
    /// One of that port's fixed addresses.
    #[tf(required, check = check::ip_address())]
    internal_ip_address: Field<String>,
    /// The port number at that address.
    #[tf(required, range = 1..=65535)]
    internal_port: Field<i64>,
}

impl Managed for PortForwarding {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_portforwarding_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/PortForwardingV2",
    )
    .deleted_first()
    .identity(&["floatingip_id", "id"])
    .import_id("FLOATINGIP_ID/ID")
    .timeouts(FIXED_TIMEOUTS);
    const REST: Rest =
        Rest::object(&Neutron::objects(neutron::PORT_FORWARDINGS), Proof::Unique(&["protocol", "external_port"]))
            .found_by(&["protocol"]);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let is_same_port = |prior: &&Self| prior.internal_port_id == self.internal_port_id;
        if let Some(prior) = plan.prior.as_ref().filter(is_same_port)
            && self.internal_ip_address.get().is_some_and(|address| address != prior.internal_ip_address.text())
        {
            let what = format!(
                "Upstream does not apply a new `internal_ip_address`. This plan sends the traffic there. To leave it \
                 where it goes, set `internal_ip_address` to {:?}.",
                prior.internal_ip_address.text()
            );
            plan.require_acceptance("internal_ip_address", what);
        }
        Ok(())
    }
}
