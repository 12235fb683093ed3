//! `openstack_networking_segment_v2`

use super::common::{Common, MARKED, Revision};
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// One layer 2 part of a routed network. Needs an administrator.
#[derive(Model)]
pub struct Segment {
    #[tf(flatten, only = ["id", "region", "description"])]
    common: Common,
    /// The segment's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// The network that it is a part of.
    #[tf(required, replace, non_empty)]
    network_id: Field<String>,
    /// How its traffic is kept apart from other segments'.
    #[tf(required, replace, convert = Conversion::LOWER_CASE)]
    #[tf(one_of_any_case = ["flat", "geneve", "gre", "local", "vlan", "vxlan"])]
    network_type: Field<String>,
    /// The physical network that carries it, for `flat` and `vlan`.
    #[tf(optional, replace)]
    physical_network: Field<String>,
    /// The VLAN id or tunnel key. A free one by default.
    #[tf(optional, computed)]
    segmentation_id: Field<i64>,
    #[tf(flatten, with = (["created_at", "updated_at"], |it: Attribute| it.convert(time::AS_GO_PRINTS)))]
    revision: Revision,
}

impl Managed for Segment {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_segment_v2", Upstream::Sdk, Loses::Nothing, "networking/SegmentV2");
    const REST: Rest = Rest::object(&Neutron::objects(neutron::SEGMENTS), MARKED)
        .found_by(&["network_id"])
        .held(Held::by(&[&Users::by(neutron::SUBNETS, "segment_id")]));
}

/// Finds the one segment that matches all arguments.
#[derive(Model)]
pub struct SegmentLookup {
    #[tf(flatten, computed, filters = ["region", "name", "description", "network_id", "network_type"])]
    #[tf(filters = ["physical_network", "segmentation_id", "revision_number"])]
    segment: Segment,
    /// The segment's id. The other arguments are then not looked at.
    #[tf(optional, computed, wire = "id")]
    segment_id: Field<String>,
}

impl Lookup for SegmentLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_networking_segment_v2", Upstream::Sdk, "networking/getSegmentV2");
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::SEGMENTS);
    const KEY: Option<&'static str> = Some("segment_id");
}
