//! The data sources for OVHcloud Connect links, and for the data centres that they can reach.

use super::Service;
use crate::providers::ovh::prelude::*;

#[derive(Model)]
#[tf(camel_case)]
struct Link {
    /// The link's id.
    #[tf(reads = "uuid")]
    service_name: Field<String>,
    /// The same id, under the API's name for it.
    uuid: Field<String>,
    /// What the link is for.
    description: Field<String>,
    /// Its speed, such as `1g`.
    bandwidth: Field<String>,
    /// The numbers of its ports.
    interface_list: Field<Vec<i64>>,
    /// How many ports it has.
    port_quantity: Field<String>,
    /// The point of presence where it starts.
    pop: Field<String>,
    /// The offer that was ordered.
    product: Field<String>,
    /// The carrier that provides it.
    #[tf(reads = "provider")]
    provider_name: Field<String>,
    /// `active` or `closed`.
    status: Field<String>,
    /// The vRack that it leads into.
    vrack: Field<String>,
    /// What access policies know it by.
    iam: Field<Iam>,
}

/// Reads an OVHcloud Connect link.
#[derive(Model)]
pub struct LinkLookup {
    #[tf(flatten)]
    service: Service,
    #[tf(flatten, except = ["service_name"])]
    link: Link,
}

impl Lookup for LinkLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_ovhcloud_connect", "OVHcloud/Connect");
    const DIALECT: &'static dyn Dialect = &Reading::one("ovhCloudConnect/{service_name}");
}

/// Lists the account's OVHcloud Connect links.
#[derive(Model)]
pub struct LinkList {
    /// The links.
    #[tf(set, reads = "items")]
    occs: Field<Vec<Link>>,
}

impl Lookup for LinkList {
    type Client = Api;

    const ABOUT: About = source("ovh_ovhcloud_connects", "OVHcloud/Connects");
    const DIALECT: &'static dyn Dialect = &Reading::each("ovhCloudConnect", "uuid");
}

/// Lists the data centres that an OVHcloud Connect link can reach.
#[derive(Model)]
pub struct DatacenterList {
    #[tf(flatten)]
    service: Service,
    /// The data centres.
    #[tf(set, reads = "items")]
    datacenters: Field<Vec<Datacenter>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Datacenter {
    /// The data centre's number.
    id: Field<i64>,
    /// Its name.
    name: Field<String>,
    /// Whether it takes a new configuration.
    available: Field<bool>,
    /// Its region, such as `eu-west-gra`.
    region: Field<String>,
    /// `1-AZ` or `3-AZ`, by how many zones the region has.
    region_type: Field<String>,
}

impl Lookup for DatacenterList {
    type Client = Api;

    const ABOUT: About = source("ovh_ovhcloud_connect_datacenters", "index/getOvhcloudConnectDatacenters");
    const DIALECT: &'static dyn Dialect = &Reading::each("ovhCloudConnect/{service_name}/datacenter", "id");
}
