//! `openstack_networking_addressscope_v2`

use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// A space in which addresses are unique, and between whose networks routers do not translate them.
#[derive(Model)]
pub struct AddressScope {
    #[tf(flatten)]
    base: Base,
    #[tf(flatten)]
    owner: Owner,
    /// The scope's name. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// The IP version, 4 or 6.
    #[tf(default = 4, replace, check = address::ip_version())]
    ip_version: Field<i64>,
    /// Whether all projects may use the scope. Needs an administrator, and cannot be undone.
    #[tf(optional, computed)]
    shared: Field<bool>,
}

impl Managed for AddressScope {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_addressscope_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/AddressScope",
    )
    .timeouts(super::common::FIXED_TIMEOUTS);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::ADDRESS_SCOPES), Proof::Mark("name"))
        .found_by(&["ip_version"])
        .held(Held::by(&[&Users::by(neutron::SUBNET_POOLS, "address_scope_id")]));
}

/// Finds the one address scope that matches all arguments.
#[derive(Model)]
pub struct AddressScopeLookup {
    #[tf(flatten, computed, filters = ["region", "name", "ip_version", "shared", "project_id"])]
    scope: AddressScope,
}

impl Lookup for AddressScopeLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_networking_addressscope_v2", Upstream::Sdk, "networking/getAddressScope")
            .optional_upstream(&["region", "name", "ip_version", "shared", "project_id"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::ADDRESS_SCOPES);
}
