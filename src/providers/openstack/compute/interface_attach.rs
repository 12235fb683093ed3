//! `openstack_compute_interface_attach_v2`

use super::fixed_ips;
use crate::clients::openstack::nova::{self, Server};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::lock;

const ID_FORM: &str = "INSTANCE_ID/PORT_ID";

/// A further network interface of an instance, added without replacing the instance.
///
/// Import it by `INSTANCE_ID/PORT_ID`.
#[derive(Model)]
#[tf(exactly_one_of = ["port_id", "network_id"])]
pub struct InterfaceAttach {
    #[tf(flatten)]
    base: Base,
    /// The instance that gets the interface.
    #[tf(required, non_empty, replace, local)]
    instance_id: Field<String>,
    /// An existing port to plug in. It outlives the attachment.
    #[tf(optional, computed, replace)]
    port_id: Field<String>,
    /// A network on which Nova makes a port. That port is deleted with the attachment.
    #[tf(optional, computed, replace, wire = "net_id")]
    network_id: Field<String>,
    /// The address of the port that Nova makes. Neutron picks one by default.
    #[tf(optional, computed, replace, local, same_as = address::same, conflicts_with = ["port_id"])]
    #[tf(check = check::ip_address().or_empty())]
    fixed_ip: Field<String>,
}

impl InterfaceAttach {
    fn take(&mut self, instance_id: &str, interface: &Json) -> Result<()> {
        self.absorb(interface)?;
        self.base.id.set(format!("{instance_id}/{}", self.port_id.text()));
        self.instance_id.set(instance_id);
        if !fixed_ips(interface).any(|address| address::same(address, self.fixed_ip.text())) {
            self.fixed_ip.set(fixed_ips(interface).next().unwrap_or_default());
        }
        Ok(())
    }
}

impl Resource for InterfaceAttach {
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

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut body = self.to_json();
        if scalars(&body).next().is_none() {
            return Err(Error::new("One of `port_id`, `network_id` must be set, and not be empty."));
        }
        if let Some(address) = self.fixed_ip.non_empty() {
            body["fixed_ips"] = json!([{"ip_address": address}]);
        }
        let server = Server::new(self.locate(cx, ServiceType::Compute).await?, self.instance_id.text());
        let interfaces = server.interfaces();

        // With the turn held, an interface that appears on this network is not another resource's.
        let _turn = lock::exclusive("instance", server.id()).await?;
        let before = interfaces.list(NO_FILTER).await.at("instance_id")?;
        let search = || async {
            let mut new = interfaces.list(NO_FILTER).await?;
            new.retain(|it| before.iter().all(|old| old["port_id"] != it["port_id"]));
            new.retain(|it| scalars(&body).all(|(key, sent)| it[key] == sent));
            let import_id = |it: &Json| format!("{}/{}", server.id(), it["port_id"].as_str().unwrap_or_default());
            Ok(match new.as_slice() {
                [] => Search::Nothing,
                [ours] => Search::Ours(ours.clone()),
                several => Search::Unsure(several.iter().map(import_id).collect()),
            })
        };
        let attach = || create_once(Twins::Possible, || interfaces.create(body.clone()), search);
        let interface = wait::while_busy("the instance to accept an interface", nova::is_busy, attach).await?;
        self.take(server.id(), &interface)
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let nova = self.locate(cx, ServiceType::Compute).await?;
        let (instance_id, port_id) = self.base.split_id(ID_FORM)?;
        let server = Server::new(nova, &instance_id);
        let Some(interface) = server.interfaces().get(&port_id).await.or_absent()? else { return Ok(Presence::Gone) };
        self.take(server.id(), &interface).map(|()| Presence::Present)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let (instance_id, port_id) = self.base.split_id(ID_FORM)?;
        let server = Server::new(self.service(cx, ServiceType::Compute).await?, &instance_id);
        let _turn = lock::exclusive("instance", &instance_id).await?;
        Ok(server.detach(&server.interfaces(), &port_id, |_| false).await?)
    }
}
