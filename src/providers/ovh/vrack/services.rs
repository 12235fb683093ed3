//! The services that join a vRack as a whole.

use super::{InVrack, attachment, collection};
use crate::providers::ovh::prelude::*;
use crate::providers::ovh::project::{self, PROJECT_VARIABLE};

const VRACK_VARIABLE: &str = "OVH_VRACK_SERVICE";

/// For the types whose vRack may come from the environment.
#[derive(Model)]
struct InDefaultVrack {
    /// The vRack's name, such as `pn-10042`. Defaults to the variable `OVH_VRACK_SERVICE`.
    #[tf(optional, computed, replace, local, non_empty)]
    service_name: Field<String>,
    #[tf(flatten, only = ["id"])]
    attachment: InVrack,
}

impl InDefaultVrack {
    fn plan(&mut self, call: &Call) -> Result<()> {
        plan_default(&mut self.service_name, "service_name", VRACK_VARIABLE, call)
    }
}

/// An argument that is left out takes the variable's value, or else keeps the one in state.
fn plan_default(planned: &mut Field<String>, argument: &str, variable_name: &str, call: &Call) -> Result<()> {
    if call.config().get(argument).is_null() {
        planned.set(project::default(argument, variable_name, planned.non_empty())?);
    }
    Ok(())
}

/// Attaches a Public Cloud project to a vRack, which then carries the project's private networks.
#[derive(Model)]
pub struct CloudProject {
    #[tf(flatten)]
    vrack: InDefaultVrack,
    /// The project's id. Defaults to the variable `OVH_CLOUD_PROJECT_SERVICE`.
    #[tf(optional, computed, optional_upstream, replace, non_empty, wire = "project")]
    project_id: Field<String>,
}

impl Managed for CloudProject {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_cloudproject", Upstream::Sdk, "Vrack/CloudProject")
        .identity(&["service_name", "project_id"]);
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/cloudProject", "project"),
        "vrack_{service_name}-cloudproject_{project_id}",
    )
    .keyed_by("project_id");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.vrack.plan(plan)?;
        plan_default(&mut self.project_id, "project_id", PROJECT_VARIABLE, plan)
    }
}

/// Attaches a Hosted Private Cloud to a vRack.
#[derive(Model)]
pub struct DedicatedCloud {
    #[tf(flatten)]
    vrack: InVrack,
    /// The Hosted Private Cloud's service name.
    #[tf(required, replace, non_empty, wire = "dedicatedCloud")]
    dedicated_cloud: Field<String>,
}

impl Managed for DedicatedCloud {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_dedicated_cloud", Upstream::Framework, "Vrack/VrackDedicatedCloud")
        .identity(&["service_name", "dedicated_cloud"]);
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/dedicatedCloud", "dedicatedCloud"),
        "{service_name}/{dedicated_cloud}",
    )
    .keyed_by("dedicated_cloud");
}

/// Attaches a dedicated server of an older range to a vRack. Newer ones need `ovh_vrack_dedicated_server_interface`.
#[derive(Model)]
pub struct Server {
    #[tf(flatten)]
    vrack: InDefaultVrack,
    /// The server's service name.
    #[tf(required, replace, non_empty, wire = "dedicatedServer")]
    server_id: Field<String>,
}

impl Managed for Server {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_dedicated_server", Upstream::Sdk, "Vrack/DedicatedServer")
        .identity(&["service_name", "server_id"]);
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/dedicatedServer", "dedicatedServer"),
        "vrack_{service_name}-dedicatedserver_{server_id}",
    )
    .keyed_by("server_id");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.vrack.plan(plan)
    }
}

/// Attaches a network interface of a dedicated server to a vRack.
#[derive(Model)]
pub struct ServerInterface {
    #[tf(flatten)]
    vrack: InDefaultVrack,
    /// The id of the server's virtual network interface.
    #[tf(required, replace, non_empty, wire = "dedicatedServerInterface")]
    interface_id: Field<String>,
}

impl Managed for ServerInterface {
    type Client = Api;

    const ABOUT: About =
        attachment("ovh_vrack_dedicated_server_interface", Upstream::Sdk, "Vrack/DedicatedServerInterface")
            .identity(&["service_name", "interface_id"]);
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/dedicatedServerInterface", "dedicatedServerInterface"),
        "vrack_{service_name}-dedicatedserverinterface_{interface_id}",
    )
    .keyed_by("interface_id");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.vrack.plan(plan)
    }
}

/// Attaches an IP load balancer to a vRack, so that it can reach servers at private addresses.
#[derive(Model)]
pub struct LoadBalancer {
    #[tf(flatten)]
    vrack: InVrack,
    /// The load balancer's service name.
    #[tf(required, replace, non_empty, wire = "ipLoadbalancing")]
    ip_loadbalancing: Field<String>,
}

impl Managed for LoadBalancer {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_iploadbalancing", Upstream::Sdk, "Vrack/IpLoadbalancing")
        .identity(&["service_name", "ip_loadbalancing"])
        .pulumi_names(&[("ip_loadbalancing", "LoadbalancingId")]);
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/ipLoadbalancing", "ipLoadbalancing"),
        "{service_name}-{ip_loadbalancing}",
    )
    .keyed_by("ip_loadbalancing");
}

/// Attaches an OVHcloud Connect link to a vRack.
#[derive(Model)]
pub struct Connect {
    #[tf(flatten)]
    vrack: InVrack,
    /// The link's id.
    #[tf(required, replace, non_empty, wire = "ovhCloudConnect")]
    ovh_cloud_connect: Field<String>,
}

impl Managed for Connect {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_ovhcloudconnect", Upstream::Framework, "Vrack/OVHcloudConnect")
        .identity(&["service_name", "ovh_cloud_connect"]);
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/ovhCloudConnect", "ovhCloudConnect"),
        "{service_name}/{ovh_cloud_connect}",
    )
    .keyed_by("ovh_cloud_connect");
}

/// Attaches vRack Services to a vRack, which gives managed services private addresses in it.
#[derive(Model)]
pub struct VrackServices {
    #[tf(flatten)]
    vrack: InVrack,
    /// The id of the vRack Services.
    #[tf(required, replace, non_empty, wire = "vrackServices")]
    vrack_services: Field<String>,
}

impl Managed for VrackServices {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_vrackservices", Upstream::Sdk, "Vrack/Vrackservices")
        .identity(&["service_name", "vrack_services"]);
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/vrackServices", "vrackServices"),
        "vrack_{service_name}-vrackServices_{vrack_services}",
    )
    .keyed_by("vrack_services");
}
