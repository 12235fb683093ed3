//! `ovh_iploadbalancing_http_farm`, and its twins for TCP and UDP.

use super::{Part, among, numbered, qualified, restate};
use crate::providers::ovh::prelude::*;

const HTTP_FARMS: Flat = Flat::new("ipLoadbalancing/{service_name}/http/farm", "farmId");
const TCP_FARMS: Flat = Flat::new("ipLoadbalancing/{service_name}/tcp/farm", "farmId");
const UDP_FARMS: Flat = Flat::new("ipLoadbalancing/{service_name}/udp/farm", "farmId");

#[derive(Model)]
#[tf(camel_case)]
struct Farm {
    #[tf(flatten)]
    part: Part,
    /// The farm's number.
    #[tf(reads = "farmId")]
    id: Field<String>,
    /// The zone that the farm is in, such as `gra`, or `all`.
    #[tf(required, replace, non_empty)]
    zone: Field<String>,
    /// The port of the servers that name none. Without it, they are reached on the frontend's.
    #[tf(optional, clear_with_null)]
    port: Field<i64>,
    /// The `vrack_network_id` of the private network that the servers are in. A load balancer in a vRack needs one.
    #[tf(optional, clear_with_null)]
    vrack_network_id: Field<i64>,
}

/// A group of servers that share HTTP requests.
#[derive(Model)]
pub struct HttpFarm {
    #[tf(flatten)]
    farm: Farm,
    /// How a server is chosen for a request.
    #[tf(optional, clear_with_null, check = among(&["first", "leastconn", "roundrobin", "source", "uri"]))]
    balance: Field<String>,
    /// What keeps a client with one server.
    #[tf(optional, clear_with_null, check = among(&["sourceIp", "cookie"]))]
    stickiness: Field<String>,
    /// The health check of the servers that have `probe` set.
    #[tf(block, convert = PROBE)]
    probe: Field<HttpProbe>,
}

impl Managed for HttpFarm {
    type Client = Api;

    const ABOUT: About = numbered("ovh_iploadbalancing_http_farm", "IpLoadBalancing/HttpFarm");
    const REST: Rest = Rest::object(&HTTP_FARMS, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        restate("zone", body, live);
    }
}

/// A group of servers that share TCP connections.
#[derive(Model)]
pub struct TcpFarm {
    #[tf(flatten)]
    farm: Farm,
    /// How a server is chosen for a connection.
    #[tf(optional, clear_with_null, check = among(&["first", "leastconn", "roundrobin", "source"]))]
    balance: Field<String>,
    /// What keeps a client with one server.
    #[tf(optional, clear_with_null, check = among(&["sourceIp"]))]
    stickiness: Field<String>,
    /// The health check of the servers that have `probe` set.
    #[tf(block, convert = PROBE)]
    probe: Field<Probe>,
}

impl Managed for TcpFarm {
    type Client = Api;

    const ABOUT: About = numbered("ovh_iploadbalancing_tcp_farm", "IpLoadBalancing/TcpFarm");
    const REST: Rest = Rest::object(&TCP_FARMS, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        restate("zone", body, live);
    }
}

/// A group of servers that share UDP traffic.
#[derive(Model)]
#[tf(camel_case)]
pub struct UdpFarm {
    #[tf(flatten, except = ["id", "port"])]
    farm: Farm,
    /// The service name and the farm's number, joined by `/`.
    #[tf(local)]
    id: Field<String>,
    /// The farm's number.
    farm_id: Field<i64>,
    /// The port of the servers that name none.
    #[tf(required)]
    port: Field<i64>,
}

impl Managed for UdpFarm {
    type Client = Api;

    const ABOUT: About =
        qualified("ovh_iploadbalancing_udp_farm", "IpLoadBalancing/UdpFarm", &["service_name", "farm_id"]);
    const REST: Rest = Rest::object(&UDP_FARMS, Proof::None).keyed_by("farm_id").id("{service_name}/{farm_id}");
}

#[derive(Model)]
#[tf(camel_case)]
struct Probe {
    /// The protocol that the check speaks.
    #[tf(required, one_of = ["http", "internal", "mysql", "oco", "pgsql", "smtp", "tcp"])]
    r#type: Field<String>,
    /// The seconds between two checks.
    #[tf(default = 30, range = 30..=3600)]
    interval: Field<i64>,
    /// The port to check, if it is not the one that gets the traffic.
    #[tf(optional, clear_with_null)]
    port: Field<i64>,
    /// Whether the check uses TLS even where the traffic does not.
    #[tf(default = false)]
    force_ssl: Field<bool>,
    /// The method of an `http` check.
    #[tf(optional, clear_with_null, check = among(&["GET", "HEAD", "OPTIONS", "internal"]))]
    method: Field<String>,
    /// The path or URL that an `http` check asks for.
    #[tf(optional, clear_with_null)]
    url: Field<String>,
    /// How the answer is compared with `pattern`.
    #[tf(optional, computed, check = among(&["contains", "default", "internal", "matches", "status"]))]
    r#match: Field<String>,
    /// The text, regular expression or status codes of a healthy answer.
    #[tf(optional, clear_with_null)]
    pattern: Field<String>,
    /// Whether a server is healthy when its answer does not match.
    #[tf(default = false, requires = ["match"])]
    negate: Field<bool>,
}

#[derive(Model)]
struct HttpProbe {
    #[tf(flatten, with = (["method", "pattern", "port", "url"], Attribute::computed))]
    probe: Probe,
}

/// `negate` means nothing without `match`, and a farm without a probe shows one that is all nulls.
const PROBE: Conversion = Conversion {
    to_wire: |mut probe| {
        if let Some(fields) = probe.as_object_mut().filter(|fields| !fields.contains_key("match")) {
            fields.remove("negate");
        }
        probe
    },
    from_wire: |probe| {
        let is_blank = probe.as_object().is_some_and(|fields| fields.values().all(Json::is_null));
        if is_blank { Json::Null } else { probe }
    },
};
