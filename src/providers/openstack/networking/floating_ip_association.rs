//! `openstack_networking_floatingip_associate_v2`

use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;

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

/// Has an update point the floating IP at a port, and at the `fixed_ip` in the configuration: the one in state may be
/// the old port's.
pub fn point_at(body: &mut Json, port_id: &Field<String>, call: &Call) {
    body["port_id"] = port_id.non_empty().into();
    let fixed_ip = call.config().get("fixed_ip").as_str().filter(|ip| !ip.is_empty() && port_id.non_empty().is_some());
    match fixed_ip {
        Some(address) => body["fixed_ip_address"] = address.into(),
        None => drop(body.as_object_mut().map(|fields| fields.remove("fixed_ip_address"))),
    }
}

impl Managed for FloatingIpAssociation {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_floatingip_associate_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/FloatingIpAssociate",
    )
    .deleted_first()
    .import_id("FLOATING_IP_ID")
    .timeouts(Timeouts::minutes(10))
    .adds(&["timeouts"]);
    const REST: Rest = Rest::singleton(&Neutron::parents(neutron::FLOATING_IPS), "id");

    fn take(&mut self, ip: &Json) -> Result<()> {
        self.absorb(ip)?;
        self.port_id.set(text(&ip["port_id"]));
        Ok(())
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _ip: &Json, call: &Call) {
        point_at(body, &self.port_id, call);
    }

    /// It may have been pointed elsewhere since, by a failover or by this resource's successor.
    fn removal(&self, ip: &Json) -> Option<Json> {
        (ip["port_id"] == self.port_id.text()).then(|| json!({"port_id": null}))
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let job = Job::open(self, Purpose::Create, cx).await?;
        let query = vec![("floating_ip_address".to_owned(), self.floating_ip.or_default())];
        let mut found = job.remote.list(&query).await?;
        found.retain(|ip| address::same(text(&ip["floating_ip_address"]), self.floating_ip.text()));
        let ip = exactly_one(neutron::FLOATING_IPS, found, &query).at("floating_ip")?;
        // The id reaches state only with the association.
        let mut association = Self::from_value(&self.to_value());
        association.base.id.set(text(&ip["id"]));
        let moved = job.send_settings(&mut association).await.at("port_id")?;
        if let Some(former) = ip["port_id"].as_str().filter(|former| *former != self.port_id.text()) {
            let detail = format!("{} led to the port {former}, and no longer does.", self.floating_ip.text());
            cx.warn("floating_ip", "A floating IP was taken from another port", detail);
        }
        job.take(self, &moved)
    }
}
