//! `openstack_lb_pool_v2`

use super::common::{ALPN_PROTOCOLS, Common, Reference, Status, TLS_VERSIONS};
use super::dialect::Octavia;
use super::member::Member;
use crate::clients::openstack::octavia;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// A group of servers that share a load balancer's connections.
#[derive(Model)]
#[tf(each = Attribute::omit_empty, exactly_one_of = ["listener_id", "loadbalancer_id"])]
pub struct Pool {
    #[tf(flatten)]
    common: Common,
    /// The listener whose default pool this becomes.
    #[tf(optional, computed, replace, unreadable, nullable)]
    listener_id: Field<String>,
    /// The load balancer, for a pool that listeners refer to themselves.
    #[tf(optional, replace, unreadable)]
    loadbalancer_id: Field<String>,
    /// What the members speak.
    #[tf(required, replace, one_of = ["TCP", "UDP", "SCTP", "HTTP", "HTTPS", "PROXY", "PROXYV2"])]
    protocol: Field<String>,
    /// How a member is chosen for a connection.
    #[tf(required, wire = "lb_algorithm", one_of = ["ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT"])]
    lb_method: Field<String>,
    /// Keeps each client with one member.
    #[tf(block, wire = "session_persistence")]
    persistence: Field<Persistence>,
    /// Whether connections to the members are encrypted.
    #[tf(optional)]
    tls_enabled: Field<bool>,
    /// The key manager's URL for the certificate and key that are shown to members.
    #[tf(optional, clear_with_null)]
    tls_container_ref: Field<String>,
    /// The URL of the authority that signs the members' certificates.
    #[tf(optional, clear_with_null)]
    ca_tls_container_ref: Field<String>,
    /// The URL of the list of revoked member certificates.
    #[tf(optional, clear_with_null)]
    crl_container_ref: Field<String>,
    /// The ciphers to offer members, in OpenSSL's notation.
    #[tf(optional, computed, follows = ["tls_enabled"])]
    tls_ciphers: Field<String>,
    /// The TLS versions to offer members.
    #[tf(optional, computed, set, clear_with_null, follows = ["tls_enabled"], one_of = TLS_VERSIONS)]
    tls_versions: Field<Vec<String>>,
    /// The application protocols to offer members during the TLS handshake.
    #[tf(optional, computed, set, clear_with_null, follows = ["tls_enabled"], one_of = ALPN_PROTOCOLS)]
    alpn_protocols: Field<Vec<String>>,
}

#[derive(Model)]
struct Persistence {
    /// What a client is recognised by.
    #[tf(required, one_of = ["SOURCE_IP", "HTTP_COOKIE", "APP_COOKIE"])]
    r#type: Field<String>,
    /// With `APP_COOKIE`, the name of the application's cookie.
    #[tf(optional, clear_with_null)]
    cookie_name: Field<String>,
}

/// A pool can outlive its listener.
const POOLS: Octavia = Octavia {
    kind: octavia::POOLS,
    anchors: &[
        ("loadbalancer_id", octavia::LOAD_BALANCERS),
        ("id", octavia::POOLS),
        ("listener_id", octavia::LISTENERS),
    ],
};

impl Managed for Pool {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_lb_pool_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/Pool")
        .deleted_first()
        .timeouts(Timeouts::minutes(10))
        .optional_upstream(&["listener_id"]);
    // Nothing in a pool is unique, and taking a mark off would occupy the load balancer a second time.
    const REST: Rest =
        Rest::object(&POOLS, Proof::None).held(Held::by(&[&Users::by(octavia::L7_POLICIES, "redirect_pool_id")]));

    fn take(&mut self, pool: &Json) -> Result<()> {
        // State names only the parent that the configuration does. An import has neither yet.
        if self.listener_id.non_empty().or(self.loadbalancer_id.non_empty()).is_none() {
            match pool["listeners"][0]["id"].as_str() {
                Some(listener_id) => self.listener_id.set(listener_id),
                None => self.loadbalancer_id.set(octavia::load_balancer_of(pool)),
            }
        }
        self.listener_id.set(self.listener_id.or_default());
        Ok(self.absorb(pool)?)
    }

    fn could_be(&self, pool: &Json) -> bool {
        pool["listeners"][0]["id"] == self.listener_id.text()
            || octavia::load_balancer_of(pool) == self.loadbalancer_id.text()
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if let Some(Persistence { r#type: Field::Known(kind), cookie_name }) = self.persistence.get()
            && !cookie_name.is_unknown()
            && (kind == "APP_COOKIE") != cookie_name.non_empty().is_some()
        {
            diagnostics.invalid("persistence", "`cookie_name` must be set with `APP_COOKIE`, and with no other type.");
        }
    }
}

/// Finds a pool by its id or name.
#[derive(Model)]
#[tf(exactly_one_of = ["pool_id", "name"])]
pub struct PoolLookup {
    #[tf(flatten)]
    status: Status,
    #[tf(flatten, computed, except = ["tenant_id", "listener_id", "persistence"])]
    #[tf(filters = ["region", "name", "protocol", "lb_method"])]
    pool: Pool,
    /// The pool's id.
    #[tf(optional, computed, wire = "id")]
    pool_id: Field<String>,
    /// The id of the pool's load balancer.
    #[tf(optional, computed, local)]
    loadbalancer_id: Field<String>,
    /// The id of the pool's health monitor.
    healthmonitor_id: Field<String>,
    /// How each client is kept with one member.
    #[tf(list)]
    session_persistence: Field<Persistence>,
    /// The pool's load balancer.
    #[tf(set)]
    loadbalancers: Field<Vec<Reference>>,
    /// The listeners that use the pool.
    #[tf(set)]
    listeners: Field<Vec<Reference>>,
    /// The pool's members.
    #[tf(set)]
    members: Field<Vec<FoundMember>>,
}

#[derive(Model)]
struct FoundMember {
    #[tf(flatten)]
    status: Status,
    #[tf(flatten, except = ["region", "tenant_id"], with = (["pool_id"], |it: Attribute| it.reads("pool_id")))]
    member: Member,
}

impl Lookup for PoolLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_lb_pool_v2", Upstream::Sdk, "loadbalancer/getPoolV2")
        .unfilled_upstream(&[
            "loadbalancer_id",
            "pool_id",
            "members.address",
            "members.admin_state_up",
            "members.backup",
            "members.monitor_address",
            "members.monitor_port",
            "members.name",
            "members.operating_status",
            "members.pool_id",
            "members.project_id",
            "members.protocol_port",
            "members.provisioning_status",
            "members.subnet_id",
            "members.tags",
            "members.weight",
        ]);
    const DIALECT: &'static dyn Dialect = &Octavia::unanchored(octavia::POOLS);

    fn matches(&self, pool: &Json) -> bool {
        self.loadbalancer_id.non_empty().is_none_or(|id| id == octavia::load_balancer_of(pool))
    }

    /// The pool itself has only its members' ids.
    async fn search(&self, cx: &Cx) -> Result<Found> {
        let mut found = engine::search(self, cx).await?;
        if let [Json::Object(pool)] = found.objects.as_mut_slice() {
            let id = pool.get("id").and_then(Json::as_str).unwrap_or_default();
            let mut members = self.collection_of(cx, octavia::MEMBERS).await?.under(id).list(NO_FILTER).await?;
            for member in members.iter_mut().filter_map(Json::as_object_mut) {
                member.insert("pool_id".into(), id.into());
            }
            pool.insert("members".into(), members.into());
        }
        Ok(found)
    }

    fn take(&mut self, found: Found) -> Result<()> {
        let pool = found.only()?;
        self.loadbalancer_id.set(octavia::load_balancer_of(&pool));
        Ok(self.absorb(&pool)?)
    }
}
