//! `ovh_ovhcloud_connect_pop_datacenter_extra_config` and its data source.

use super::datacenter::InPop;
use super::{Provisioned, configuration, configurations};
use crate::providers::ovh::prelude::*;

const PATH: &str = "ovhCloudConnect/{service_name}/config/pop/{config_pop_id}/datacenter/{config_datacenter_id}/extra";

#[derive(Model)]
struct InDatacenter {
    #[tf(flatten)]
    pop: InPop,
    /// The number of the link's configuration in the data centre.
    #[tf(required, replace, local)]
    config_datacenter_id: Field<i64>,
}

/// A static route or a BGP session behind an OVHcloud Connect link, in one data centre.
#[derive(Model)]
#[tf(camel_case)]
pub struct ExtraConfig {
    #[tf(flatten)]
    datacenter: InDatacenter,
    #[tf(flatten)]
    provisioned: Provisioned,
    /// A BGP session (`bgp`) or a static route (`network`).
    #[tf(required, replace, one_of = ["bgp", "network"])]
    r#type: Field<String>,
    /// The address of your router, for a BGP session.
    #[tf(optional, computed, replace)]
    bgp_neighbor_ip: Field<String>,
    /// The AS number of your router, for a BGP session.
    #[tf(optional, computed, replace)]
    bgp_neighbor_area: Field<i64>,
    /// The network that a static route leads to.
    #[tf(optional, computed, replace)]
    subnet: Field<String>,
    /// The address that a static route goes through.
    #[tf(optional, computed, replace)]
    next_hop: Field<String>,
}

impl Managed for ExtraConfig {
    type Client = Api;

    const ABOUT: About = configuration(
        "ovh_ovhcloud_connect_pop_datacenter_extra_config",
        "index/OvhcloudConnectPopDatacenterExtraConfig",
        &["service_name", "config_pop_id", "config_datacenter_id", "id"],
    );
    const REST: Rest = Rest::object(&configurations(PATH), Proof::None);
}

/// Lists the static routes and BGP sessions of an OVHcloud Connect link in one data centre.
#[derive(Model)]
pub struct ExtraConfigList {
    #[tf(flatten)]
    datacenter: InDatacenter,
    /// The routes and sessions.
    #[tf(set, reads = "items")]
    extra_configs: Field<Vec<Listed>>,
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, except = ["service_name", "config_pop_id", "config_datacenter_id"], computed)]
    config: ExtraConfig,
}

impl Lookup for ExtraConfigList {
    type Client = Api;

    const ABOUT: About = source(
        "ovh_ovhcloud_connect_config_pop_datacenter_extras",
        "index/getOvhcloudConnectConfigPopDatacenterExtras",
    );
    const DIALECT: &'static dyn Dialect = &Reading::each(PATH, "id");
}
