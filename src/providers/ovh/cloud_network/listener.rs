//! The listeners that a load balancer is made with.

use crate::providers::ovh::prelude::*;

#[derive(Model)]
#[tf(camel_case)]
pub struct Listener {
    /// The listener's name.
    #[tf(optional)]
    name: Field<String>,
    /// What the listener is for.
    #[tf(optional)]
    description: Field<String>,
    /// The port that clients connect to.
    #[tf(required)]
    port: Field<i64>,
    /// What clients speak.
    #[tf(required, one_of = ["http", "https", "prometheus", "sctp", "tcp", "terminatedHTTPS", "udp"])]
    protocol: Field<String>,
    /// The prefixes that may connect. Without any, all may.
    #[tf(optional)]
    allowed_cidrs: Field<Vec<String>>,
    /// The Key Manager secret that holds the certificate, for `terminatedHTTPS`.
    #[tf(optional)]
    secret_id: Field<String>,
    /// The versions of TLS that are accepted, such as `TLSv1.3`.
    #[tf(optional)]
    tls_versions: Field<Vec<String>>,
    /// How many milliseconds a client may be silent.
    #[tf(optional)]
    timeout_client_data: Field<i64>,
    /// How many milliseconds a member may be silent.
    #[tf(optional)]
    timeout_member_data: Field<i64>,
    /// The servers that take the listener's traffic.
    #[tf(optional)]
    pool: Field<Pool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Pool {
    /// The pool's name.
    #[tf(optional)]
    name: Field<String>,
    /// How a member is chosen for a connection.
    #[tf(optional, one_of = ["leastConnections", "roundRobin", "sourceIP"])]
    algorithm: Field<String>,
    /// What the members speak.
    #[tf(optional, one_of = ["http", "https", "proxy", "proxyV2", "sctp", "tcp", "udp"])]
    protocol: Field<String>,
    /// The servers.
    #[tf(optional)]
    members: Field<Vec<Member>>,
    /// The check that takes failing members out of the pool.
    #[tf(optional)]
    health_monitor: Field<HealthMonitor>,
    /// Keeps a client on one member.
    #[tf(optional)]
    session_persistence: Field<Persistence>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Member {
    /// The member's name.
    #[tf(optional)]
    name: Field<String>,
    /// The server's IP address.
    #[tf(optional)]
    address: Field<String>,
    /// The port that it listens on.
    #[tf(optional)]
    protocol_port: Field<i64>,
    /// Its share of the traffic, relative to the other members' weights.
    #[tf(optional)]
    weight: Field<i64>,
}

#[derive(Model)]
#[tf(camel_case)]
struct HealthMonitor {
    /// The monitor's name.
    #[tf(optional)]
    name: Field<String>,
    /// How members are probed.
    #[tf(optional, one_of = ["http", "https", "ping", "sctp", "tcp", "tls-hello", "udp-connect"])]
    monitor_type: Field<String>,
    /// How many seconds lie between two probes.
    #[tf(optional)]
    delay: Field<i64>,
    /// How many seconds a member has to answer.
    #[tf(optional)]
    timeout: Field<i64>,
    /// How many probes in a row must pass to bring a member back.
    #[tf(optional)]
    max_retries: Field<i64>,
    /// How many probes in a row must fail to take a member out.
    #[tf(optional)]
    max_retries_down: Field<i64>,
    /// The request of an `http` or `https` probe.
    #[tf(optional)]
    http_configuration: Field<HttpProbe>,
    /// Has no effect: OVHcloud sets the monitor's status.
    #[tf(optional, unsent, one_of = ["degraded", "draining", "error", "noMonitor", "offline", "online"])]
    operating_status: Field<String>,
    /// Has no effect: OVHcloud sets the monitor's status.
    #[tf(optional, unsent, one_of = ["active", "creating", "deleted", "deleting", "error", "updating"])]
    provisioning_status: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct HttpProbe {
    /// The request's method.
    #[tf(optional, one_of = ["CONNECT", "DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT", "TRACE"])]
    http_method: Field<String>,
    /// The version of HTTP.
    #[tf(optional, one_of = ["1.0", "1.1"])]
    http_version: Field<String>,
    /// The `Host` header, which needs HTTP 1.1.
    #[tf(optional)]
    domain_name: Field<String>,
    /// The path to request.
    #[tf(optional)]
    url_path: Field<String>,
    /// The statuses of a healthy member: `200`, `200,202` or `200-204`.
    #[tf(optional)]
    expected_codes: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Persistence {
    /// What a client is known by.
    #[tf(optional, one_of = ["appCookie", "disabled", "httpCookie", "sourceIP"])]
    r#type: Field<String>,
    /// The application's cookie, for `appCookie`.
    #[tf(optional)]
    cookie_name: Field<String>,
}
