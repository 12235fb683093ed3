//! `ovh_iploadbalancing_http_farm_server`, and its twins for TCP and UDP.

use std::net::Ipv4Addr;

use super::{Part, among, numbered, qualified, restate};
use crate::providers::ovh::prelude::*;

const HTTP_SERVERS: Flat = Flat::new("ipLoadbalancing/{service_name}/http/farm/{farm_id}/server", "serverId");
const TCP_SERVERS: Flat = Flat::new("ipLoadbalancing/{service_name}/tcp/farm/{farm_id}/server", "serverId");
const UDP_SERVERS: Flat = Flat::new("ipLoadbalancing/{service_name}/udp/farm/{farm_id}/server", "serverId");
const IDENTITY: &[&str] = &["service_name", "farm_id", "id"];

#[derive(Model)]
struct Server {
    #[tf(flatten)]
    part: Part,
    /// The number of the farm that the server is in.
    #[tf(required, replace, local)]
    farm_id: Field<i64>,
    /// The server's IPv4 address.
    #[tf(required, replace, check = check::parses::<Ipv4Addr>("an IPv4 address"))]
    address: Field<String>,
    /// The server's port, if it is not the farm's.
    #[tf(optional, clear_with_null)]
    port: Field<i64>,
    /// Whether the server gets traffic.
    #[tf(required, one_of = ["active", "inactive"])]
    status: Field<String>,
}

/// A server in a TCP farm.
#[derive(Model)]
#[tf(camel_case)]
pub struct TcpServer {
    #[tf(flatten)]
    server: Server,
    /// The server's number.
    #[tf(reads = "serverId")]
    id: Field<String>,
    /// Its share of the traffic, against the weights of the farm's other servers.
    #[tf(default = 1)]
    weight: Field<i64>,
    /// Whether it gets traffic only while all the others are down.
    #[tf(default = false)]
    backup: Field<bool>,
    /// Whether the farm's health check is run on it.
    #[tf(default = false)]
    probe: Field<bool>,
    /// What happens to open connections when the health check fails. Without it, they stay.
    #[tf(optional, clear_with_null, check = among(&["shutdown-sessions"]))]
    on_marked_down: Field<String>,
    /// The version of the PROXY protocol in which it is told each client's address.
    #[tf(optional, clear_with_null, check = among(&["v1", "v2", "v2-ssl", "v2-ssl-cn"]))]
    proxy_protocol_version: Field<String>,
    /// Whether it is reached over TLS.
    #[tf(default = false)]
    ssl: Field<bool>,
    /// The certificates, in PEM form, against which its own is verified.
    #[tf(optional, clear_with_null)]
    chain: Field<String>,
}

impl Managed for TcpServer {
    type Client = Api;

    const ABOUT: About =
        numbered("ovh_iploadbalancing_tcp_farm_server", "IpLoadBalancing/TcpFarmServer").identity(IDENTITY);
    const REST: Rest = Rest::object(&TCP_SERVERS, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        restate("address", body, live);
    }
}

/// A server in an HTTP farm.
#[derive(Model)]
pub struct HttpServer {
    #[tf(flatten)]
    server: TcpServer,
    /// The cookie value that keeps a client with this server, in a farm whose `stickiness` is `cookie`.
    cookie: Field<String>,
}

impl Managed for HttpServer {
    type Client = Api;

    const ABOUT: About =
        numbered("ovh_iploadbalancing_http_farm_server", "IpLoadBalancing/HttpFarmServer").identity(IDENTITY);
    const REST: Rest = Rest::object(&HTTP_SERVERS, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        restate("address", body, live);
    }
}

/// A server in a UDP farm.
#[derive(Model)]
#[tf(camel_case)]
pub struct UdpServer {
    #[tf(flatten)]
    server: Server,
    /// The service name, the farm's number and the server's, joined by `/`.
    #[tf(local)]
    id: Field<String>,
    /// The server's number.
    server_id: Field<i64>,
    /// The farm's number, as the API reports it.
    backend_id: Field<i64>,
}

impl Managed for UdpServer {
    type Client = Api;

    const ABOUT: About = qualified(
        "ovh_iploadbalancing_udp_farm_server",
        "IpLoadBalancing/UdpFarmServer",
        &["service_name", "farm_id", "server_id"],
    );
    const REST: Rest =
        Rest::object(&UDP_SERVERS, Proof::None).keyed_by("server_id").id("{service_name}/{farm_id}/{server_id}");
}
