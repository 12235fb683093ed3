//! `openstack_compute_interface_attach_v2`

use super::devices::Devices;
use super::fixed_ips;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;

/// A further network interface of an instance, added without replacing the instance.
///
/// Import it by `INSTANCE_ID/PORT_ID`.
#[derive(Model)]
#[tf(at_least_one_of = ["port_id", "network_id"])]
pub struct InterfaceAttach {
    #[tf(flatten)]
    base: Base,
    /// The instance that gets the interface.
    #[tf(required, non_empty, replace, local)]
    instance_id: Field<String>,
    /// An existing port to plug in. It outlives the attachment.
    #[tf(optional, computed, replace)]
    port_id: Field<String>,
    /// A network on which Nova makes a port. That port is deleted with the attachment. Beside `port_id`, the port's network.
    #[tf(optional, computed, replace, wire = "net_id")]
    network_id: Field<String>,
    /// The address of the port that Nova makes. Neutron picks one by default. Beside `port_id`, one that the port has.
    #[tf(optional, computed, replace, local, same_as = address::same)]
    #[tf(check = check::ip_address().or_empty())]
    fixed_ip: Field<String>,
}

impl InterfaceAttach {
    /// Generated configuration names the port's network and address too. Nova takes neither beside a port.
    async fn check_port(&self, cx: &Cx) -> Result<()> {
        let (network, wanted) = (self.network_id.non_empty(), self.fixed_ip.non_empty());
        let Some(id) = self.port_id.non_empty().filter(|_| network.or(wanted).is_some()) else { return Ok(()) };
        let port = self.collection_of(cx, neutron::PORTS).await?.get(id).await.at("port_id")?;
        if network.is_some_and(|network| port["network_id"] != network) {
            return Err(
                Error::new(format!("Port {id} is on another network.\n\nRemove `network_id`.")).at("network_id")
            );
        }
        if wanted.is_some_and(|wanted| !fixed_ips(&port).any(|address| address::same(address, wanted))) {
            return Err(Error::new(format!("Port {id} lacks this address.\n\nSet it on the port.")).at("fixed_ip"));
        }
        Ok(())
    }
}

impl Managed for InterfaceAttach {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_compute_interface_attach_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "compute/InterfaceAttach",
    )
    .deleted_first()
    .import_id("INSTANCE_ID/PORT_ID")
    .timeouts(Timeouts { update: None, ..Timeouts::minutes(10) })
    .immutable();
    const REST: Rest =
        Rest::object(&Devices::Interfaces, Proof::Address("port_id")).keyed_by("port_id").id("{instance_id}/{port_id}");

    fn amend_creation(&self, body: &mut Json) {
        if let Some(port) = self.port_id.non_empty() {
            *body = json!({"port_id": port});
        } else if let Some(address) = self.fixed_ip.non_empty() {
            body["fixed_ips"] = json!([{"ip_address": address}]);
        }
    }

    fn take(&mut self, interface: &Json) -> Result<()> {
        self.absorb(interface)?;
        if !fixed_ips(interface).any(|address| address::same(address, self.fixed_ip.text())) {
            self.fixed_ip.set(fixed_ips(interface).next().unwrap_or_default());
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let proof = match (self.port_id.non_empty(), self.network_id.non_empty(), self.fixed_ip.non_empty()) {
            (Some(_), ..) => Proof::Address("port_id"),
            (None, Some(_), Some(_)) => Proof::Unique(&["network_id", "fixed_ip"]),
            // An instance may have any number of interfaces on one network.
            (None, Some(_), None) => Proof::None,
            (None, None, _) => return Err(Error::new("One of `port_id`, `network_id` must be set, and not be empty.")),
        };
        self.check_port(cx).await?;
        let mut job = Job::open(self, Purpose::Create, cx).await?.proving(proof);
        let interface = job.send_create(self).await?;
        job.finish(self, interface).await
    }
}
