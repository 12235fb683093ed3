//! `ovh_ovhcloud_connect_pop_config` and its data source.

use super::{Provisioned, Service, configuration, configurations};
use crate::providers::ovh::prelude::*;

const PATH: &str = "ovhCloudConnect/{service_name}/config/pop";

/// How an OVHcloud Connect link meets your router at the point of presence.
#[derive(Model)]
#[tf(camel_case)]
pub struct PopConfig {
    #[tf(flatten)]
    service: Service,
    #[tf(flatten)]
    provisioned: Provisioned,
    /// The port to configure, from the link's `interface_list`.
    #[tf(required, replace)]
    interface_id: Field<i64>,
    /// Whether the link is bridged (`l2`) or routed (`l3`).
    #[tf(required, replace, one_of = ["l2", "l3"])]
    r#type: Field<String>,
    /// The /30 of a routed link. Its first address is OVHcloud's, and the second yours.
    #[tf(optional, computed, replace)]
    subnet: Field<String>,
    /// The private AS number of your router.
    #[tf(optional, computed, replace)]
    customer_bgp_area: Field<i64>,
    /// The private AS number of OVHcloud's router.
    #[tf(optional, computed, replace)]
    ovh_bgp_area: Field<i64>,
}

impl Managed for PopConfig {
    type Client = Api;

    const ABOUT: About =
        configuration("ovh_ovhcloud_connect_pop_config", "index/OvhcloudConnectPopConfig", &["service_name", "id"]);
    const REST: Rest = Rest::object(&configurations(PATH), Proof::None);
}

/// Lists an OVHcloud Connect link's configurations at its point of presence.
#[derive(Model)]
pub struct PopConfigList {
    #[tf(flatten)]
    service: Service,
    /// The configurations.
    #[tf(set, reads = "items")]
    pop_configs: Field<Vec<Listed>>,
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, except = ["service_name"], computed)]
    config: PopConfig,
}

impl Lookup for PopConfigList {
    type Client = Api;

    const ABOUT: About = source("ovh_ovhcloud_connect_config_pops", "index/getOvhcloudConnectConfigPops");
    const DIALECT: &'static dyn Dialect = &Reading::each(PATH, "id");
}
