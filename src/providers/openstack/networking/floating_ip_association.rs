//! `openstack_networking_floatingip_associate_v2`

use crate::clients::openstack::neutron::{self, text};
use crate::providers::openstack::shared::prelude::*;

/// Points an existing floating IP at a port. Its id is the floating IP's.
#[derive(Model)]
pub struct FloatingIpAssociation {
    #[tf(flatten)]
    base: Base,
    /// The floating IP's address.
    #[tf(required, replace, wire = "floating_ip_address", check = check::ip_address())]
    floating_ip: Field<String>,
    /// The port that it leads to. With `""`, it leads nowhere.
    #[tf(required)]
    port_id: Field<String>,
    /// Which of the port's addresses it leads to. Needed if the port has several.
    #[tf(optional, computed, wire = "fixed_ip_address", follows = ["port_id"], check = address::ip())]
    fixed_ip: Field<String>,
}

/// Points a floating IP at a port, and at the `fixed_ip` in the configuration: the one in state may be the old port's.
pub async fn point_at(ips: &Collection, id: &str, port_id: &str, cx: &Cx) -> Result<Json> {
    let mut target = json!({"port_id": Some(port_id).filter(|id| !id.is_empty())});
    if let Some(fixed_ip) = cx.config().get("fixed_ip").as_str().filter(|ip| !ip.is_empty()) {
        target["fixed_ip_address"] = fixed_ip.into();
    }
    let update = || ips.update(id, target.clone());
    wait::while_busy("the port to be reachable", neutron::lacks_interface_for_now(), update).await.at("port_id")
}

impl Rest for FloatingIpAssociation {
    const KIND: Kind = neutron::FLOATING_IPS;

    fn take(&mut self, ip: &Json) -> Result<()> {
        self.absorb(ip)?;
        self.port_id.set(text(&ip["port_id"]));
        Ok(())
    }
}

impl Resource for FloatingIpAssociation {
    const ABOUT: About = About::resource(
        "openstack_networking_floatingip_associate_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/FloatingIpAssociate",
    )
    .deleted_first()
    .import_id("FLOATING_IP_ID")
    .timeouts(Timeouts::minutes(10));
    rest_resource!(read);

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let ips = self.locate(cx, ServiceType::Network).await?.collection(Self::KIND);
        let query = vec![("floating_ip_address".to_owned(), self.floating_ip.or_default())];
        let ip = exactly_one(Self::KIND, ips.list(&query).await?, &query).at("floating_ip")?;
        let moved = point_at(&ips, text(&ip["id"]), self.port_id.text(), cx).await?;
        if let Some(former) = ip["port_id"].as_str().filter(|former| *former != self.port_id.text()) {
            let detail = format!("{} led to the port {former}, and no longer does.", self.floating_ip.text());
            cx.warn("floating_ip", "A floating IP was taken from another port", detail);
        }
        self.take(&moved)
    }

    async fn update(&mut self, _prior: &Self, cx: &Cx) -> Result<()> {
        let ip = point_at(&self.collection(cx).await?, self.base.id.text(), self.port_id.text(), cx).await?;
        self.take(&ip)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        // It may have been pointed elsewhere since, by a failover or by this resource's successor.
        let release = |ip: &Json| (ip["port_id"] == self.port_id.text()).then(|| json!({"port_id": null}));
        Ok(neutron::edit(&self.collection(cx).await?, self.base.id.text(), release).await.map(drop)?)
    }
}
