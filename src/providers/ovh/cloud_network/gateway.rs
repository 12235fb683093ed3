//! `ovh_cloud_project_gateway`, its further interfaces, and their data sources.

use super::parts::refuse_choosing;
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;

pub const MODELS: [&str; 6] = ["s", "m", "l", "xl", "2xl", "3xl"];
const STATUS: Status = Status { field: "status", ready: &["active"], failed: &["error"], gone: &[] };
const GATEWAYS: Indirect = Indirect::new(
    Flat::new("cloud/project/{service_name}/region/{region}/gateway", "id").status(STATUS),
    Answer::Operation,
)
.created_at("cloud/project/{service_name}/region/{region}/network/{network_id}/subnet/{subnet_id}/gateway");
const INTERFACES: Flat = Flat::new("cloud/project/{service_name}/region/{region}/gateway/{id}/interface", "id");

/// A router between a private subnet and the internet.
#[derive(Model)]
#[tf(camel_case)]
pub struct Gateway {
    #[tf(flatten)]
    project: InProject,
    /// The region, such as `GRA11`.
    #[tf(required, replace, local, non_empty)]
    region: Field<String>,
    /// The gateway's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Its size, which decides its bandwidth: `s`, `m`, `l`, `xl`, `2xl` or `3xl`.
    #[tf(required, non_empty)]
    model: Field<String>,
    /// The private network's OpenStack id in the region.
    #[tf(required, replace, unsent, unreadable, non_empty)]
    network_id: Field<String>,
    /// The subnet that the gateway is made in.
    #[tf(required, replace, unsent, unreadable, non_empty)]
    subnet_id: Field<String>,
    /// `active`, `building`, `down` or `error`.
    #[tf(volatile)]
    status: Field<String>,
    /// The gateway's side towards the internet.
    #[tf(list)]
    external_information: Field<External>,
    /// Its ports in private subnets.
    interfaces: Field<Vec<Interface>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct External {
    /// The public network's id.
    network_id: Field<String>,
    /// The gateway's public addresses.
    ips: Field<Vec<Address>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Address {
    /// The address.
    ip: Field<String>,
    /// The subnet that it is in.
    subnet_id: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Interface {
    /// The interface's id.
    id: Field<String>,
    #[tf(flatten)]
    address: Address,
    /// The OpenStack id of the subnet's network.
    network_id: Field<String>,
}

impl Managed for Gateway {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_cloud_project_gateway", Upstream::Sdk, Loses::Nothing, "CloudProject/Gateway")
            .identity(&[PROJECT, "region", "id"])
            .timeouts(Timeouts::minutes(10))
            .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&GATEWAYS, Proof::None);

    /// An import takes the subnet if there is just one. Nothing tells in which of several the gateway was made.
    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        if let ("", [first, others @ ..]) = (self.subnet_id.text(), self.interfaces.items())
            && others.iter().all(|it| it.address.subnet_id.text() == first.address.subnet_id.text())
        {
            self.network_id = first.network_id.text().into();
            self.subnet_id = first.address.subnet_id.text().into();
        }
        Ok(())
    }
}

/// Reads a gateway.
#[derive(Model)]
#[tf(camel_case)]
pub struct GatewayLookup {
    /// The gateway's side towards the internet.
    external_information: Field<External>,
    #[tf(flatten, computed, except = ["network_id", "subnet_id"], with = ([PROJECT, "region", "id"], Attribute::required))]
    gateway: Gateway,
}

impl Lookup for GatewayLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_gateway", Upstream::Framework, "index/getCloudProjectGateway");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}/region/{region}/gateway/{id}");
}

/// Connects a gateway to a further subnet.
#[derive(Model)]
#[tf(camel_case)]
pub struct GatewayInterface {
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    /// The gateway's region.
    #[tf(required, replace, local, non_empty)]
    region: Field<String>,
    /// The id of the gateway, and not of the interface.
    #[tf(required, replace, local, non_empty)]
    id: Field<String>,
    /// The subnet to connect.
    #[tf(required, replace, non_empty)]
    subnet_id: Field<String>,
    /// The id that OVHcloud gave the interface.
    #[tf(optional, computed, replace, unsent, reads = "id")]
    interface_id: Field<String>,
    /// The gateway's address in the subnet.
    ip: Field<String>,
    /// The OpenStack id of the subnet's network.
    network_id: Field<String>,
}

impl Managed for GatewayInterface {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_gateway_interface",
        Upstream::Framework,
        Loses::Nothing,
        "CloudProject/GatewayInterface",
    )
    .identity(&[PROJECT, "region", "id", "interface_id"])
    .pulumi_names(&[("id", "gatewayId")])
    .optional_upstream(&[PROJECT])
    .immutable();
    const REST: Rest = Rest::object(&INTERFACES, Proof::None).keyed_by("interface_id").id("{id}");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        refuse_choosing("interface_id", plan)
    }

    /// A failed create is recorded if it has an `id`, and here that is known from the start.
    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let outcome = engine::create(self, cx).await;
        if !self.interface_id.is_known() {
            self.id = Field::Null;
        }
        outcome
    }
}

/// Reads an interface of a gateway.
#[derive(Model)]
pub struct InterfaceLookup {
    #[tf(flatten, computed, with = ([PROJECT, "region", "id", "interface_id"], Attribute::required))]
    interface: GatewayInterface,
}

impl Lookup for InterfaceLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_gateway_interface",
        Upstream::Framework,
        "CloudProject/getGatewayInterface",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/region/{region}/gateway/{id}/interface/{interface_id}");
}
