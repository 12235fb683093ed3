//! `ovh_vrackservices` and its data sources.

use super::prelude::*;

/// Orders vRack Services, through which a vRack reaches managed services. Destroying it terminates the service.
#[derive(Model)]
#[tf(camel_case)]
pub struct Gateway {
    #[tf(flatten)]
    terms: Terms,
    /// The id that OVHcloud gave it.
    id: Field<String>,
    /// What is asked of it.
    #[tf(required)]
    target_spec: Field<Spec>,
    /// What it has now.
    #[tf(volatile)]
    current_state: Field<State>,
    /// The work that is under way on it.
    #[tf(volatile)]
    current_tasks: Field<Vec<Task>>,
    /// A hash of what has been asked of it.
    #[tf(volatile)]
    checksum: Field<String>,
    /// `READY`, `CREATING`, `UPDATING`, `DELETING` or `ERROR`.
    #[tf(volatile)]
    resource_status: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
    /// What access policies know it by.
    iam: Field<Iam>,
}

#[derive(Model)]
pub struct Task {
    /// The task's id.
    id: Field<String>,
    /// What the task does.
    r#type: Field<String>,
    /// The API route with its details.
    link: Field<String>,
    /// `PENDING`, `SCHEDULED`, `RUNNING`, `WAITING_USER_INPUT` or `ERROR`.
    status: Field<String>,
}

#[derive(Model)]
struct Spec {
    /// The subnets that it has in the vRack.
    #[tf(required)]
    subnets: Field<Vec<Subnet>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Subnet {
    /// The subnet's addresses, in CIDR form.
    #[tf(required, check = check::cidr())]
    cidr: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, clear_with_null)]
    display_name: Field<String>,
    /// The VLAN's number. Without one, the traffic is untagged.
    #[tf(optional, clear_with_null)]
    vlan: Field<i64>,
    /// The part of the subnet that managed services take their addresses from.
    #[tf(required)]
    service_range: Field<Range>,
    /// The managed services that the subnet reaches.
    #[tf(required)]
    service_endpoints: Field<Vec<Endpoint>>,
}

#[derive(Model)]
struct Range {
    /// The addresses, in CIDR form.
    #[tf(required, check = check::cidr())]
    cidr: Field<String>,
}

#[derive(Model)]
struct Endpoint {
    /// The managed service's URN.
    #[tf(required, wire = "managedServiceURN")]
    managed_service_urn: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct State {
    /// `DRAFT` until it is in a vRack and has an endpoint, then `ACTIVE`, or `SUSPENDED`.
    product_status: Field<String>,
    /// The region, such as `eu-west-lim`.
    region: Field<String>,
    /// Its subnets.
    subnets: Field<Vec<LiveSubnet>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct LiveSubnet {
    #[tf(flatten, only = ["cidr", "display_name", "vlan"], computed)]
    subnet: Subnet,
    /// The part of the subnet that managed services take their addresses from.
    service_range: Field<LiveRange>,
    /// The managed services that the subnet reaches.
    service_endpoints: Field<Vec<LiveEndpoint>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct LiveRange {
    #[tf(flatten, computed)]
    range: Range,
    /// How many of the addresses are free.
    remaining_ips: Field<i64>,
    /// How many OVHcloud keeps for itself.
    reserved_ips: Field<i64>,
    /// How many are in use.
    used_ips: Field<i64>,
}

#[derive(Model)]
struct LiveEndpoint {
    #[tf(flatten, computed)]
    endpoint: Endpoint,
    /// The addresses at which the managed service answers.
    endpoints: Field<Vec<Address>>,
}

#[derive(Model)]
struct Address {
    /// What answers there.
    description: Field<String>,
    /// The address.
    ip: Field<String>,
}

impl Service for Gateway {
    const ABOUT: About =
        About::resource("ovh_vrackservices", Upstream::Framework, Loses::Nothing, "index/Vrackservices")
            .timeouts(Timeouts::minutes(90))
            .adds(&["timeouts"]);
    const OFFER: &'static Offer = &Offer {
        has_status: true,
        ..Offer::new("vRack Services gateway", "vrackServices", "v2/vrackServices/resource", "id")
    };

    fn protection(&self) -> Option<&'static str> {
        let is_in_use =
            self.target_spec.get()?.subnets.items().iter().any(|it| !it.service_endpoints.items().is_empty());
        is_in_use.then_some("Managed services are still reached through it. Apply empty `service_endpoints` first.")
    }
}

#[derive(Model)]
struct Shown {
    #[tf(flatten, except = Terms::NAMES, except = ["iam"], computed)]
    gateway: Gateway,
    /// What access policies know it by.
    iam: Field<IamWithState>,
}

#[derive(Model)]
struct IamWithState {
    #[tf(flatten)]
    iam: Iam,
    /// `OK`, `IN_CREATION`, `SUSPENDED` or `EXPIRED`.
    state: Field<String>,
}

/// Reads a vRack Services gateway.
#[derive(Model)]
pub struct GatewayLookup {
    #[tf(flatten)]
    gateway: Shown,
    /// The id that OVHcloud gave it.
    #[tf(required, local)]
    vrack_services_id: Field<String>,
}

impl Lookup for GatewayLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_vrackservices", Upstream::Framework, "index/getVrackservices");
    const DIALECT: &'static dyn Dialect = &Reading::one("v2/vrackServices/resource/{vrack_services_id}");
}

/// Lists the account's vRack Services gateways.
#[derive(Model)]
pub struct GatewayList {
    /// The gateways.
    #[tf(set, reads = "items")]
    vrackservicess: Field<Vec<Listed>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Listed {
    #[tf(flatten, except = ["current_state"])]
    gateway: Shown,
    /// What it has now.
    current_state: Field<StateInVrack>,
}

#[derive(Model)]
#[tf(camel_case)]
struct StateInVrack {
    #[tf(flatten)]
    state: State,
    /// The vRack that it is in.
    vrack_id: Field<String>,
}

impl Lookup for GatewayList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_vrackservicess", Upstream::Framework, "index/getVrackservicess");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/vrackServices/resource");
}
