//! `openstack_networking_address_group_v2`

use super::common::{Common, MARKED};
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Roster, Step};
use crate::transport::json::text;

/// A named set of networks, to which security group rules can refer.
#[derive(Model)]
pub struct AddressGroup {
    #[tf(flatten, only = ["id", "region", "description"])]
    common: Common,
    #[tf(flatten)]
    owner: Owner,
    /// The group's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// The networks, in CIDR notation.
    #[tf(required, set, check = check::cidr(), same_as = address::same_network)]
    addresses: Field<Vec<String>>,
}

const ADDRESSES: Roster = Roster {
    list: "addresses",
    same: |one, other| address::same_network(text(one), text(other)),
    // Traffic that both the old and the new networks allow is never cut off.
    order: [Step::Add, Step::Remove],
    requests: |groups, id, step, addresses| {
        let name = format!("{}_addresses", step.verb());
        Ok(vec![neutron::action(groups, id, &name, &json!({"addresses": addresses}))?])
    },
};

impl Managed for AddressGroup {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_address_group_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/AddressGroupV2",
    )
    .timeouts(Timeouts { create: None, update: None, ..Timeouts::minutes(10) });
    const REST: Rest = Rest::object(&Neutron::objects(neutron::ADDRESS_GROUPS).with(&[ADDRESSES]), MARKED)
        .held(Held::by(&[&Users::by(neutron::SECURITY_GROUP_RULES, "remote_address_group_id")]));
}
