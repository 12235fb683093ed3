//! `openstack_lb_members_v2`

use std::collections::BTreeSet;

use super::member::Backend;
use super::part::Common;
use crate::clients::openstack::neutron::text;
use crate::clients::openstack::octavia::{self, Shift};
use crate::providers::openstack::shared::prelude::*;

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

    /// Octavia keeps an existing member's name and subnet unless it is told otherwise.
    fn body(&self) -> Json {
        let mut body = self.to_json();
        body["name"] = self.text_of("name").into();
        body["subnet_id"] = body["subnet_id"].take();
        body
    }
}

impl Members {
    async fn begin_shift(&self, cx: &Cx) -> Result<Shift> {
        let service = self.service(cx, ServiceType::LoadBalancer).await?;
        Ok(Shift::begin(service, octavia::POOLS, self.pool_id.text()).await?)
    }

    async fn list(&self, cx: &Cx) -> Result<Option<Vec<Json>>> {
        let members = self.collection_of(cx, octavia::MEMBERS).await?.under(self.pool_id.text());
        Ok(members.list(NO_FILTER).await.or_absent()?)
    }

    /// `known` are the members that the plan showed.
    async fn write(&mut self, known: &[Entry], cx: &Cx) -> Result<()> {
        let shift = self.begin_shift(cx).await?;
        let before = self.list(cx).await?.unwrap_or_default();
        shift.set_members(self.pool_id.text(), self.member.items().iter().map(Entry::body).collect()).await?;
        self.base.id = self.pool_id.clone();
        shift.wait_until_idle().await?;
        let after = self.list(cx).await?.unwrap_or_default();
        after.iter().try_for_each(|member| octavia::progress(member).map(drop)).at("member")?;

        let kept = after.iter().map(|member| text(&member["id"]));
        let accounted: BTreeSet<_> = kept.chain(known.iter().map(|entry| entry.common.base.id.text())).collect();
        for lost in before.iter().filter(|member| !accounted.contains(text(&member["id"]))) {
            let detail = format!("The pool also had {} port {}.", text(&lost["address"]), lost["protocol_port"]);
            cx.warn("member", "A member that the plan did not show was removed", detail);
        }
        self.take(&after)
    }

    fn take(&mut self, members: &[Json]) -> Result<()> {
        Ok(self.absorb(&json!({"id": self.pool_id.text(), "member": members}))?)
    }
}

impl Resource for Members {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_members_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/Members")
            .deleted_first()
            .import_id("POOL_ID")
            .timeouts(Timeouts::minutes(10));

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut seen = BTreeSet::new();
        if let Some((address, port)) = self.member.items().iter().filter_map(Entry::key).find(|it| !seen.insert(*it)) {
            diagnostics.invalid("member", format!("{address} port {port} is listed more than once."));
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        self.write(&[], cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.pin_region(cx);
        self.pool_id = self.base.id.clone();
        let Some(members) = self.list(cx).await? else { return Ok(Presence::Gone) };
        self.take(&members)?;
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        self.write(prior.member.items(), cx).await
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let shift = self.begin_shift(cx).await?;
        shift.set_members(self.pool_id.text(), json!([])).await?;
        Ok(shift.wait_until_idle().await?)
    }
}
