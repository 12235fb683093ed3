//! `openstack_lb_members_v2`

use std::collections::BTreeSet;

use async_trait::async_trait;

use super::common::Common;
use super::dialect::{Octavia, classify};
use super::member::Backend;
use crate::clients::openstack::octavia::{self, Shift};
use crate::engine::{Errand, Refusal, Remote};
use crate::providers::openstack::shared::dialect::collection;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;

/// All servers of a pool, changed in one request. Its id is the pool's.
#[derive(Model)]
pub struct Members {
    #[tf(flatten)]
    base: Base,
    /// The pool. Members that are not listed here are removed from it.
    #[tf(required, replace, non_empty, local)]
    pool_id: Field<String>,
    /// One server.
    #[tf(block, set)]
    member: Field<Vec<Entry>>,
}

#[derive(Model)]
struct Entry {
    #[tf(flatten, only = ["id", "name", "admin_state_up"])]
    common: Common,
    #[tf(flatten)]
    backend: Backend,
    /// The server's share of the connections. With 0 it gets no new ones.
    #[tf(default = 1, range = 0..=256)]
    weight: Field<i64>,
}

impl Entry {
    /// What Octavia recognises a member by.
    fn key(&self) -> Option<(&str, i64)> {
        Some((self.backend.address.get()?, *self.backend.protocol_port.get()?))
    }

    fn is(&self, member: &Json) -> bool {
        self.key()
            .is_some_and(|(ip, port)| address::same(ip, text(&member["address"])) && member["protocol_port"] == port)
    }

    /// Octavia keeps an existing member's name and subnet unless it is told otherwise.
    fn body(&self) -> Json {
        let mut body = self.to_json();
        body["name"] = self.text_of("name").into();
        body["subnet_id"] = body["subnet_id"].take();
        body
    }
}

impl Managed for Members {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_members_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/Members")
            .deleted_first()
            .import_id("POOL_ID")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::singleton(&MemberLists, "pool_id").id("{pool_id}");

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut seen = BTreeSet::new();
        if let Some((address, port)) = self.member.items().iter().filter_map(Entry::key).find(|it| !seen.insert(*it)) {
            diagnostics.invalid("member", format!("{address} port {port} is listed more than once."));
        }
    }

    /// Octavia chooses the ids.
    fn comparable(&self, other: &Self) -> Value {
        let mut other = Self::from_value(&other.to_value());
        other.member.get_mut().into_iter().flatten().for_each(|entry| entry.common.base.id = Field::Null);
        other.to_value()
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, live: &Json, call: &Call) {
        let shown = || self.member.items().iter().chain(prior.member.items());
        for lost in live["member"].as_array().into_iter().flatten().filter(|it| !shown().any(|entry| entry.is(it))) {
            let detail = format!("The pool also had {} port {}.", text(&lost["address"]), lost["protocol_port"]);
            call.warn("member", "A member that the plan did not show was removed", detail);
        }
        *body = json!({"members": self.member.items().iter().map(Entry::body).collect::<Json>()});
    }

    fn removal(&self, _live: &Json) -> Option<Json> {
        Some(json!({"members": []}))
    }
}

/// Shows a pool as the one object that holds its members.
struct MemberLists;

#[async_trait]
impl Dialect for MemberLists {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let members = collection(octavia::MEMBERS, errand).await?;
        let pool = Octavia { kind: octavia::MEMBERS, anchors: &[("pool_id", octavia::POOLS)] };
        Ok(Box::new(MemberList { shift: pool.begin_shift(members.service(), errand).await?, members }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        octavia::MEMBERS.locate(object, call)
    }
}

struct MemberList {
    members: Collection,
    shift: Option<Shift>,
}

#[async_trait]
impl Remote for MemberList {
    fn noun(&self) -> String {
        "pool".into()
    }

    async fn get(&self, _pool_id: &str) -> transport::Result<Json> {
        Ok(json!({"member": self.members.list(NO_FILTER).await?}))
    }

    /// Octavia keeps the members whose address and port it has already.
    async fn update(&self, pool_id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        self.members.service().put(&["lbaas", "pools", pool_id, "members"], &body).await
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        classify(error)
    }

    async fn finish(&self, pool_id: &str, _latest: Json) -> transport::Result<Json> {
        if let Some(shift) = &self.shift {
            shift.wait_until_idle().await?;
        }
        let pool = self.get(pool_id).await?;
        pool["member"].as_array().into_iter().flatten().try_for_each(|member| octavia::progress(member).map(drop))?;
        Ok(pool)
    }
}
