//! `ovh_ip_move`.

use std::net::IpAddr;

use ipnet::IpNet;

use super::{Block, tasks};
use crate::engine::Remote;
use crate::providers::ovh::flat::Opened;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const BLOCKS: Flat = Flat::new("ip", "ip").tasks("ip/{ip}/task");

/// Routes an Additional IP block to a service. Destroying it parks the block, which then reaches nothing.
#[derive(Model)]
#[tf(camel_case)]
pub struct Move {
    #[tf(flatten)]
    block: Block,
    /// The block. In state that upstream stored, it may be the number of a task.
    #[tf(local)]
    id: Field<String>,
    /// Where the block's traffic goes.
    #[tf(required, block)]
    routed_to: Field<Destination>,
    /// What the block is for. Leaving it out keeps the present text.
    #[tf(optional, computed)]
    description: Field<String>,
    /// The block's own name as a service, such as `ip-203.0.113.77`.
    #[tf(local)]
    service_name: Field<String>,
    /// Whether the block can be given back.
    can_be_terminated: Field<bool>,
    /// The country that the block is registered in.
    country: Field<String>,
    /// The organisation that the block is registered to.
    organisation_id: Field<String>,
    /// The kind of block, such as `failover`.
    r#type: Field<String>,
    /// `done` once this resource has moved the block.
    #[tf(local, follows = ["routed_to"])]
    task_status: Field<String>,
    /// When this resource last began to move the block.
    #[tf(local, follows = ["routed_to"])]
    task_start_date: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Destination {
    /// The name of a server, load balancer, Public Cloud project or other service. `""` parks the block.
    #[tf(required)]
    service_name: Field<String>,
}

impl Managed for Move {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_ip_move", Upstream::Sdk, Loses::Nothing, "Ip/Move")
        .identity(&["ip"])
        .timeouts(Timeouts::minutes(20))
        .adds(&["timeouts"])
        .deleted_first();
    const REST: Rest = Rest::singleton(&BLOCKS, "ip");

    fn take(&mut self, block: &Json) -> Result<()> {
        self.absorb(block)?;
        self.routed_to.set(Destination::from_json(&json!({ "serviceName": destination(block) }))?);
        self.service_name.set(format!("ip-{}", self.network().trim_end_matches("/32")));
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if self.block.ip.is_known() && self.network() != prior.network() {
            let what = "This plan parks the earlier block, which upstream leaves routed. To keep it so, `state rm` it.";
            plan.require_acceptance("ip", what);
        }
        if self.description.is_known() && self.description.text() != prior.description.text() {
            let what = "This plan writes `description`, which upstream ignores. To keep the present one, remove it.";
            plan.require_acceptance("description", what);
        }
        Ok(())
    }

    /// The id is set last: replacing a move that has failed would park a block that still serves its old destination.
    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let remote = BLOCKS.of(self, cx)?;
        let live = self.at_rest(&remote).await?;
        self.apply(&remote, &live).await?;
        self.id.set(self.block.ip.or_default());
        Ok(())
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let Some(block) = BLOCKS.of(self, cx)?.get(&self.network()).await.or_absent()? else {
            return Ok(Presence::Gone);
        };
        self.take(&block)?;
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let remote = BLOCKS.of(self, cx)?;
        let live = self.at_rest(&remote).await?;
        Job::open_update(self, prior, cx).await?.check_rivals(self, prior, &live)?;
        self.apply(&remote, &live).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        let remote = BLOCKS.of(self, cx)?;
        if self.at_rest(&remote).await.or_absent()?.is_some_and(|live| !destination(&live).is_empty()) {
            self.route(&remote, "").await?;
        }
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        self.id.set(self.block.ip.or_default());
        Ok(())
    }
}

impl Move {
    /// The block as the API lists it, with a prefix length even for a single address.
    fn network(&self) -> String {
        let written = self.block.ip.text();
        let parsed = written.parse::<IpNet>().or_else(|_| written.parse::<IpAddr>().map(IpNet::from));
        parsed.map_or_else(|_| written.to_owned(), |network| network.to_string())
    }

    /// The block, once no move is under way. Until then it shows a destination that it is about to leave.
    async fn at_rest(&self, remote: &Opened) -> transport::Result<Json> {
        let (network, moves) = (self.network(), ("function", "genericMoveFloatingIp"));
        match tasks::wait_for_earlier(&remote.objects, &network, moves, &["init", "todo", "doing"]).await {
            // A login may be allowed to move without listing tasks, and only the block can say that it is gone.
            Err(error) if !matches!(error.status, Some(403 | 404)) => Err(error),
            _ => remote.get(&network).await,
        }
    }

    async fn apply(&mut self, remote: &Opened, live: &Json) -> Result<()> {
        let network = self.network();
        if let Some(text) = self.description.get().filter(|it| *it != live["description"].as_str().unwrap_or_default())
        {
            remote.act(Method::PUT, &[&network], &json!({ "description": text })).await.at("description")?;
        }
        let wanted = self.routed_to.get().map(|it| it.service_name.or_default()).unwrap_or_default();
        if wanted != destination(live) {
            let task = self.route(remote, &wanted).await.at("routed_to")?;
            self.task_status.set("done");
            self.task_start_date.set(task["startDate"].as_str().unwrap_or_default());
        }
        self.take(&remote.get(&network).await?)
    }

    /// Gives the task as it began, once the block shows its new destination.
    async fn route(&self, remote: &Opened, service: &str) -> transport::Result<Json> {
        let network = self.network();
        let (verb, body) = if service.is_empty() { ("park", Json::Null) } else { ("move", json!({ "to": service })) };
        let task = remote.act(Method::POST, &[&network, verb], &body).await?;
        let poll = || async {
            let block = remote.get(&network).await?;
            Ok(match destination(&block) {
                shown if shown == service => Progress::Done(()),
                shown => Progress::Pending(format!("it is routed to {shown:?}")),
            })
        };
        wait::until(&format!("the block to {verb}"), poll).await?;
        Ok(task)
    }
}

/// Empty for a parked block.
fn destination(block: &Json) -> &str {
    block["routedTo"]["serviceName"].as_str().unwrap_or_default()
}
