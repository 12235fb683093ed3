//! `openstack_lb_pool_v2`

use super::member::Member;
use super::part::{ALPN_PROTOCOLS, Common, Found, Part, Reference, TLS_VERSIONS, octavia_rest, part_resource};
use crate::clients::openstack::octavia;
use crate::providers::openstack::networking::search;
use crate::providers::openstack::shared::prelude::*;

/// A group of servers that share a load balancer's connections.
#[derive(Model)]
#[tf(each = Attribute::omit_empty, exactly_one_of = ["listener_id", "loadbalancer_id"])]
pub struct Pool {
    #[tf(flatten)]
    common: Common,
    /// The listener whose default pool this becomes.
    #[tf(optional, computed, replace, unreadable)]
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
    #[tf(optional, computed, set, follows = ["tls_enabled"], one_of = TLS_VERSIONS)]
    tls_versions: Field<Vec<String>>,
    /// The application protocols to offer members during the TLS handshake.
    #[tf(optional, computed, set, follows = ["tls_enabled"], one_of = ALPN_PROTOCOLS)]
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

impl Rest for Pool {
    const KIND: Kind = octavia::POOLS;
    octavia_rest!();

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

    fn could_be_ours(&self, pool: &Json) -> bool {
        pool["listeners"][0]["id"] == self.listener_id.text()
            || octavia::load_balancer_of(pool) == self.loadbalancer_id.text()
    }
}

impl Part for Pool {
    fn anchor(&self) -> (Kind, &str) {
        match (self.loadbalancer_id.non_empty(), self.common.base.id.non_empty()) {
            (Some(id), _) => (octavia::LOAD_BALANCERS, id),
            // A pool can outlive its listener.
            (None, Some(id)) => (Self::KIND, id),
            (None, None) => (octavia::LISTENERS, self.listener_id.text()),
        }
    }
}

impl Resource for Pool {
    const ABOUT: About = About::resource("openstack_lb_pool_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/Pool")
        .deleted_first()
        .timeouts(Timeouts::minutes(10));
    rest_resource!(read);
    part_resource!();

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
    found: Found,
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
    found: Found,
    #[tf(flatten, except = ["region", "tenant_id"], with = (["pool_id"], |it: Attribute| it.reads("pool_id")))]
    member: Member,
}

impl Lookup for PoolLookup {
    const KIND: Kind = octavia::POOLS;

    fn query(&self) -> Query {
        search::query(self)
    }

    fn matches(&self, pool: &Json) -> bool {
        self.loadbalancer_id.non_empty().is_none_or(|id| id == octavia::load_balancer_of(pool))
    }
}

impl DataSource for PoolLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_lb_pool_v2", Upstream::Sdk, "loadbalancer/getPoolV2");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let mut pool = exactly_one(Self::KIND, self.search(cx).await?, &self.query())?;
        // The pool itself has only their ids.
        let id = pool["id"].as_str().unwrap_or_default().to_owned();
        let mut members = self.collection_of(cx, octavia::MEMBERS).await?.under(&id).list(NO_FILTER).await?;
        for member in members.iter_mut().filter_map(Json::as_object_mut) {
            member.insert("pool_id".into(), id.as_str().into());
        }
        pool.as_object_mut().map(|pool| pool.insert("members".into(), members.into()));
        self.loadbalancer_id.set(octavia::load_balancer_of(&pool));
        self.take(&pool)
    }
}
