//! `ovh_ovhcloud_connect_pop_datacenter_config` and its data source.

use super::{Provisioned, Service, configuration, configurations};
use crate::providers::ovh::prelude::*;

const PATH: &str = "ovhCloudConnect/{service_name}/config/pop/{config_pop_id}/datacenter";

#[derive(Model)]
pub struct InPop {
    #[tf(flatten)]
    service: Service,
    /// The number of the link's configuration at the point of presence.
    #[tf(required, replace, local)]
    config_pop_id: Field<i64>,
}

/// Extends an OVHcloud Connect link to the vRack in one data centre.
#[derive(Model)]
#[tf(camel_case)]
pub struct DatacenterConfig {
    #[tf(flatten)]
    pop: InPop,
    #[tf(flatten)]
    provisioned: Provisioned,
    /// The data centre's number, from `ovh_ovhcloud_connect_datacenters`.
    #[tf(required, replace)]
    datacenter_id: Field<i64>,
    /// The private network in the data centre, in CIDR notation, for a routed link.
    #[tf(optional, computed, replace)]
    subnet: Field<String>,
    /// The private AS number of OVHcloud's router there.
    #[tf(optional, computed, replace)]
    ovh_bgp_area: Field<i64>,
}

impl Managed for DatacenterConfig {
    type Client = Api;

    const ABOUT: About = configuration(
        "ovh_ovhcloud_connect_pop_datacenter_config",
        "index/OvhcloudConnectPopDatacenterConfig",
        &["service_name", "config_pop_id", "id"],
    );
    const REST: Rest = Rest::object(&configurations(PATH), Proof::None);
}

/// Lists the data centres that an OVHcloud Connect link is extended to.
#[derive(Model)]
pub struct DatacenterConfigList {
    #[tf(flatten)]
    pop: InPop,
    /// The configuration in each.
    #[tf(set, reads = "items")]
    datacenter_configs: Field<Vec<Listed>>,
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, except = ["service_name", "config_pop_id"], computed)]
    config: DatacenterConfig,
}

impl Lookup for DatacenterConfigList {
    type Client = Api;

    const ABOUT: About =
        source("ovh_ovhcloud_connect_config_pop_datacenters", "index/getOvhcloudConnectConfigPopDatacenters");
    const DIALECT: &'static dyn Dialect = &Reading::each(PATH, "id");
}
