//! `openstack_networking_trunk_v2`

use super::common::Common;
use super::dialect::Neutron;
use super::holders::Ports;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Roster, Step};

/// Carries the traffic of further ports through one port of an instance, each under its own VLAN tag.
#[derive(Model)]
pub struct Trunk {
    #[tf(flatten, except = ["value_specs"])]
    common: Common,
    /// The trunk's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// The parent port, which carries the untagged traffic.
    #[tf(required, replace, non_empty)]
    port_id: Field<String>,
    /// Whether ports can be added and removed. True by default.
    #[tf(optional, computed, optional_upstream)]
    admin_state_up: Field<bool>,
    /// A further port. Changing one leaves the traffic of the others alone.
    #[tf(block, set, wire = "sub_ports")]
    sub_port: Field<Vec<SubPort>>,
}

#[derive(Model)]
struct SubPort {
    /// The port.
    #[tf(required)]
    port_id: Field<String>,
    /// How its traffic is told apart, usually `vlan`.
    #[tf(required)]
    segmentation_type: Field<String>,
    /// The VLAN tag.
    #[tf(required)]
    segmentation_id: Field<i64>,
}

const SUB_PORTS: Roster = Roster {
    same: |one, other| ["port_id", "segmentation_type", "segmentation_id"].iter().all(|key| one[key] == other[key]),
    ..Roster::new("sub_ports", |trunks, id, step, ports| {
        let named =
            |port: &&Json| if step == Step::Add { (*port).clone() } else { json!({"port_id": port["port_id"]}) };
        let body = json!({"sub_ports": ports.iter().map(named).collect::<Json>()});
        Ok(vec![neutron::action(trunks, id, &format!("{}_subports", step.verb()), &body)?])
    })
};

impl Managed for Trunk {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_trunk_v2", Upstream::Sdk, Loses::Nothing, "networking/Trunk")
            .timeouts(Timeouts { update: None, ..Timeouts::minutes(5) })
            .uses(&[("sub_port.port_id", "openstack_networking_port_v2")]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::TRUNKS).with(&[SUB_PORTS]), Proof::Unique(&["port_id"]))
        .found_by(&["port_id"])
        .held(Held::by(&[&Ports(Users::at(neutron::PORTS, "id").naming("port_id").listed_by("id", "port_id"))]));

    /// Neutron refuses to delete a trunk that is locked.
    async fn delete(&self, cx: &Cx) -> Result<()> {
        let job = Job::open(self, Purpose::Delete, cx).await?;
        let unlock = |trunk: &Json| Ok((trunk["admin_state_up"] == false).then(|| json!({"admin_state_up": true})));
        job.remote.edit(&job.id(self), &unlock).await?;
        job.remove(self).await
    }
}

/// Finds the one trunk that matches all arguments.
#[derive(Model)]
pub struct TrunkLookup {
    #[tf(flatten, computed, except = ["tenant_id", "sub_port"])]
    #[tf(filters = ["region", "name", "description", "port_id", "admin_state_up", "tags"])]
    trunk: Trunk,
    #[tf(flatten)]
    owner: Owner,
    /// The trunk's id.
    #[tf(optional, computed, wire = "id")]
    trunk_id: Field<String>,
    /// The trunk's status, such as `ACTIVE`.
    #[tf(optional, computed)]
    status: Field<String>,
    /// The further ports.
    #[tf(wire = "sub_ports")]
    sub_port: Field<Vec<SubPort>>,
}

impl Lookup for TrunkLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_trunk_v2", Upstream::Sdk, "networking/getTrunk")
        .optional_upstream(&["name", "description", "trunk_id", "port_id", "admin_state_up", "status", "tags"])
        .unfilled_upstream(&["trunk_id", "tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::TRUNKS);
}
