//! `openstack_lb_listener_v2`

use super::common::{ALPN_PROTOCOLS, Common, ONLY_ITEM, Reference, Status, TLS_VERSIONS};
use super::dialect::Octavia;
use crate::clients::openstack::octavia;
use crate::providers::openstack::shared::prelude::*;

/// A port on which a load balancer accepts connections.
#[derive(Model)]
#[tf(each = Attribute::omit_empty)]
pub struct Listener {
    #[tf(flatten, with = (["name"], Attribute::computed))]
    common: Common,
    /// The load balancer.
    #[tf(required, replace, non_empty, reads = "loadbalancers[].id", convert = ONLY_ITEM)]
    loadbalancer_id: Field<String>,
    /// What clients speak. `HTTPS` passes TLS through; `TERMINATED_HTTPS` decrypts it.
    #[tf(required, replace, one_of = ["TCP", "UDP", "SCTP", "HTTP", "HTTPS", "TERMINATED_HTTPS", "PROMETHEUS"])]
    protocol: Field<String>,
    /// The port to listen on.
    #[tf(required, replace, range = 1..=65535)]
    protocol_port: Field<i64>,
    /// The pool that gets the connections. A pool with this `listener_id` sets it too.
    #[tf(optional, computed)]
    default_pool_id: Field<String>,
    /// The most connections at a time; -1 for the driver's limit.
    #[tf(optional, computed, range = -1..)]
    connection_limit: Field<i64>,
    /// The only networks that may connect, in CIDR notation. By default, all may.
    #[tf(optional, unordered, check = address::ip_or_prefix(), same_as = address::same)]
    allowed_cidrs: Field<Vec<String>>,
    /// Headers to add to requests, such as `X-Forwarded-For = "true"`.
    #[tf(optional)]
    insert_headers: Field<Map>,
    /// How long a client may be silent, in milliseconds.
    #[tf(optional, computed, range = 0..)]
    timeout_client_data: Field<i64>,
    /// How long connecting to a member may take, in milliseconds.
    #[tf(optional, computed, range = 0..)]
    timeout_member_connect: Field<i64>,
    /// How long a member may be silent, in milliseconds.
    #[tf(optional, computed, range = 0..)]
    timeout_member_data: Field<i64>,
    /// How long to wait for more packets to inspect, in milliseconds.
    #[tf(optional, computed, range = 0..)]
    timeout_tcp_inspect: Field<i64>,
    /// The key manager's URL for the certificate and key that `TERMINATED_HTTPS` serves.
    #[tf(optional, clear_with_null)]
    default_tls_container_ref: Field<String>,
    /// The URLs of further certificates, which are chosen by server name.
    #[tf(optional, unordered)]
    sni_container_refs: Field<Vec<String>>,
    /// The ciphers to offer, in OpenSSL's notation.
    #[tf(optional, computed)]
    tls_ciphers: Field<String>,
    /// The TLS versions to offer.
    #[tf(optional, computed, set, clear_with_null, one_of = TLS_VERSIONS)]
    tls_versions: Field<Vec<String>>,
    /// The application protocols to offer during the TLS handshake.
    #[tf(optional, computed, set, clear_with_null, one_of = ALPN_PROTOCOLS)]
    alpn_protocols: Field<Vec<String>>,
    /// Whether clients must show a certificate: `NONE`, the default, `OPTIONAL` or `MANDATORY`.
    #[tf(optional, one_of = ["NONE", "OPTIONAL", "MANDATORY"], convert = NONE_IF_EMPTY, same_as = both_none)]
    client_authentication: Field<String>,
    /// The URL of the authority that signs the clients' certificates.
    #[tf(optional, clear_with_null)]
    client_ca_tls_container_ref: Field<String>,
    /// The URL of the list of revoked client certificates.
    #[tf(optional, clear_with_null)]
    client_crl_container_ref: Field<String>,
    /// Turns on HSTS: for how many seconds browsers are to use HTTPS only.
    #[tf(optional, clear_with_null, range = 0..)]
    hsts_max_age: Field<i64>,
    /// Whether HSTS covers subdomains.
    #[tf(optional, requires = ["hsts_max_age"])]
    hsts_include_subdomains: Field<bool>,
    /// Whether browsers may put the domain on their built-in HSTS lists.
    #[tf(optional, requires = ["hsts_max_age"])]
    hsts_preload: Field<bool>,
}

const NONE_IF_EMPTY: Conversion =
    Conversion { to_wire: |mode| if mode == "" { "NONE".into() } else { mode }, from_wire: |mode| mode };

fn both_none(a: &str, b: &str) -> bool {
    [a, b].iter().all(|mode| ["", "NONE"].contains(mode))
}

impl Managed for Listener {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_listener_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/Listener")
            .deleted_first()
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(
        &Octavia { kind: octavia::LISTENERS, anchors: &[("loadbalancer_id", octavia::LOAD_BALANCERS)] },
        Proof::Unique(&["loadbalancer_id", "protocol", "protocol_port"]),
    )
    .found_by(&["protocol_port"]);
}

/// Finds a listener by its id or name.
#[derive(Model)]
#[tf(exactly_one_of = ["listener_id", "name"])]
pub struct ListenerLookup {
    #[tf(flatten)]
    status: Status,
    #[tf(flatten, computed, except = ["tenant_id"], with = (["loadbalancer_id"], Attribute::unsent))]
    #[tf(filters = ["region", "name", "loadbalancer_id", "protocol", "protocol_port"])]
    listener: Listener,
    /// The listener's id.
    #[tf(optional, computed, wire = "id")]
    listener_id: Field<String>,
    /// The same as `default_pool_id`.
    #[tf(reads = "default_pool_id", zeroed)]
    default_pool: Field<String>,
    /// The TLS versions that are offered.
    tls_versions: Field<Vec<String>>,
    /// The application protocols that are offered during the TLS handshake.
    alpn_protocols: Field<Vec<String>>,
    /// The listener's load balancer.
    #[tf(set)]
    loadbalancers: Field<Vec<Reference>>,
    /// The listener's pools, on clouds that tell them.
    #[tf(set)]
    pools: Field<Vec<Reference>>,
    /// The listener's layer 7 policies.
    #[tf(set)]
    l7policies: Field<Vec<Reference>>,
}

impl Lookup for ListenerLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_lb_listener_v2", Upstream::Sdk, "loadbalancer/getListenerV2")
        .unfilled_upstream(&["default_pool", "listener_id", "loadbalancer_id"]);
    const DIALECT: &'static dyn Dialect = &Octavia::unanchored(octavia::LISTENERS);
}
