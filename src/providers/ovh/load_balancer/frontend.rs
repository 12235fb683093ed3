//! `ovh_iploadbalancing_http_frontend`, and its twins for TCP and UDP.

use super::{Part, numbered, qualified};
use crate::providers::ovh::prelude::*;

const HTTP_FRONTENDS: Flat = Flat::new("ipLoadbalancing/{service_name}/http/frontend", "frontendId");
const TCP_FRONTENDS: Flat = Flat::new("ipLoadbalancing/{service_name}/tcp/frontend", "frontendId");
const UDP_FRONTENDS: Flat = Flat::new("ipLoadbalancing/{service_name}/udp/frontend", "frontendId");

#[derive(Model)]
struct Frontend {
    #[tf(flatten)]
    part: Part,
    /// The zone that it listens in, such as `gra`, or `all`.
    #[tf(required, non_empty)]
    zone: Field<String>,
    /// The ports that it listens on: one, a range such as `8000-8010`, or several joined by commas.
    #[tf(required, non_empty)]
    port: Field<String>,
}

/// Where a load balancer accepts TCP connections.
#[derive(Model)]
#[tf(camel_case)]
pub struct TcpFrontend {
    #[tf(flatten)]
    frontend: Frontend,
    /// The frontend's number.
    #[tf(reads = "frontendId")]
    id: Field<String>,
    /// The Additional IP blocks that it listens on. Without any, it listens on all of the load balancer's.
    #[tf(optional, set, check = check::cidr(), apply = spelling::address)]
    dedicated_ipfo: Field<Vec<String>>,
    /// The only networks whose clients are accepted. Without any, all are.
    #[tf(optional, set, check = check::cidr(), apply = spelling::address)]
    allowed_source: Field<Vec<String>>,
    /// The networks whose clients are turned away.
    #[tf(optional, set, check = check::cidr(), apply = spelling::address)]
    denied_source: Field<Vec<String>>,
    /// The number of the farm that gets what no route takes. Leaving it out keeps the present one.
    #[tf(optional, computed, clear_with_null)]
    default_farm_id: Field<i64>,
    /// Whether it ends TLS.
    #[tf(default = false)]
    ssl: Field<bool>,
    /// The number of the certificate for host names that match no other. Leaving it out keeps the present one.
    #[tf(optional, computed, clear_with_null)]
    default_ssl_id: Field<i64>,
    /// Whether it is switched off.
    #[tf(default = false)]
    disabled: Field<bool>,
}

impl Managed for TcpFrontend {
    type Client = Api;

    const ABOUT: About = numbered("ovh_iploadbalancing_tcp_frontend", "IpLoadBalancing/TcpFrontend");
    const REST: Rest = Rest::object(&TCP_FRONTENDS, Proof::None);
}

/// Where a load balancer accepts HTTP requests.
#[derive(Model)]
#[tf(camel_case)]
pub struct HttpFrontend {
    #[tf(flatten, except = ["denied_source"])]
    frontend: TcpFrontend,
    /// Whether answers tell browsers to use only HTTPS from now on.
    #[tf(default = false)]
    hsts: Field<bool>,
    /// Headers to add to each request, such as `X-Client-Port %cp`.
    #[tf(optional)]
    http_header: Field<Vec<String>>,
    /// A URL to which every request is redirected.
    #[tf(optional, clear_with_null)]
    redirect_location: Field<String>,
}

impl Managed for HttpFrontend {
    type Client = Api;

    const ABOUT: About = numbered("ovh_iploadbalancing_http_frontend", "IpLoadBalancing/HttpFrontend");
    const REST: Rest = Rest::object(&HTTP_FRONTENDS, Proof::None);
}

/// Where a load balancer accepts UDP traffic.
#[derive(Model)]
#[tf(camel_case)]
pub struct UdpFrontend {
    #[tf(flatten)]
    frontend: Frontend,
    /// The service name and the frontend's number, joined by `/`.
    #[tf(local)]
    id: Field<String>,
    /// The frontend's number.
    frontend_id: Field<i64>,
    /// The Additional IP blocks that it listens on. Without any, it listens on all of the load balancer's.
    #[tf(optional, unordered, clear_with_null, apply = spelling::address)]
    dedicated_ipfo: Field<Vec<String>>,
    /// The number of the farm that gets the traffic.
    #[tf(optional, clear_with_null)]
    default_farm_id: Field<i64>,
    /// Whether it is switched off. Leaving it out keeps it as it is.
    #[tf(optional, computed)]
    disabled: Field<bool>,
}

impl Managed for UdpFrontend {
    type Client = Api;

    const ABOUT: About =
        qualified("ovh_iploadbalancing_udp_frontend", "IpLoadBalancing/UdpFrontend", &["service_name", "frontend_id"]);
    const REST: Rest =
        Rest::object(&UDP_FRONTENDS, Proof::None).keyed_by("frontend_id").id("{service_name}/{frontend_id}");
}
