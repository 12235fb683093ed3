//! Blocks of public addresses that are routed into a vRack.

use super::{InVrack, PATIENCE, attachment, collection};
use crate::engine::Remote;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const BRIDGED: Flat = collection("vrack/{service_name}/ipv6/{block}/bridgedSubrange", "bridgedSubrange");

/// Upstream's import id has a comma, since a block has a slash of its own.
fn without_comma(id: &str) -> Option<String> {
    id.split_once(',').map(|(vrack, block)| format!("{vrack}/{block}"))
}

/// Routes a block of public IPv4 addresses into a vRack.
#[derive(Model)]
pub struct Ipv4Block {
    #[tf(flatten)]
    vrack: InVrack,
    /// The block, such as `203.0.113.0/28`.
    #[tf(required, replace, non_empty, reads = "ip", apply = spelling::address)]
    block: Field<String>,
    /// The region through which the block's traffic enters, such as `eu-west-rbx`.
    #[tf(optional, computed, replace)]
    region: Field<String>,
    /// The address that hosts in the block use as their gateway.
    gateway: Field<String>,
    /// The block, as OVHcloud writes it.
    ip: Field<String>,
    /// The site that announces the block, such as `rbx`.
    zone: Field<String>,
}

impl Managed for Ipv4Block {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_ip", Upstream::Sdk, "Vrack/IpAddress")
        .identity(&["service_name", "block"])
        .also_imports(without_comma);
    // The id that upstream's create gives, though no server is involved.
    const REST: Rest =
        Rest::link(&collection("vrack/{service_name}/ip", "ip"), "vrack_{service_name}-dedicatedserver_{block}")
            .keyed_by("block");
}

/// Routes a block of public IPv6 addresses into a vRack.
#[derive(Model)]
pub struct Ipv6Block {
    #[tf(flatten)]
    vrack: InVrack,
    /// The block, such as `2001:db8:100::/56`.
    #[tf(required, replace, check = check::cidr(), reads = "ipv6", apply = spelling::address)]
    block: Field<String>,
    /// The part of the block that hosts in the vRack use directly. Left out, it stays as it is.
    #[tf(block, set, computed, local)]
    bridged_subrange: Field<BridgedSubrange>,
    /// The block, as OVHcloud writes it.
    ipv6: Field<String>,
    /// The region through which the block's traffic enters.
    region: Field<String>,
}

#[derive(Model)]
struct BridgedSubrange {
    /// Whether hosts give themselves addresses from router advertisements.
    #[tf(required, one_of = ["disabled", "enabled"])]
    slaac: Field<String>,
    /// The address that hosts use as their gateway.
    gateway: Field<String>,
    /// The subrange, in CIDR notation.
    #[tf(reads = "bridgedSubrange")]
    subrange: Field<String>,
}

impl Ipv6Block {
    async fn read_bridged(&self, call: &Call) -> Result<BridgedSubrange> {
        match BRIDGED.of(self, call)?.list(&Query::new()).await?.as_slice() {
            [only] => Ok(BridgedSubrange::from_json(only)?),
            all => Err(Error::new(format!("OVHcloud shows {} bridged subranges for the block, not one.", all.len()))),
        }
    }

    async fn apply_bridged(&mut self, call: &Call) -> Result<()> {
        let mut live = self.read_bridged(call).await?;
        let wanted = self.bridged_subrange.get().and_then(|it| it.slaac.non_empty());
        if let Some(slaac) = wanted.filter(|slaac| *slaac != live.slaac.text()) {
            BRIDGED.of(self, call)?.act(Method::PUT, &[live.subrange.text()], &json!({ "slaac": slaac })).await?;
            live = self.read_bridged(call).await?;
        }
        self.bridged_subrange.set(live);
        Ok(())
    }
}

impl Managed for Ipv6Block {
    type Client = Api;

    const ABOUT: About = attachment("ovh_vrack_ipv6", Upstream::Sdk, "Vrack/IpV6")
        .identity(&["service_name", "block"])
        .also_imports(without_comma)
        .timeouts(PATIENCE);
    const REST: Rest =
        Rest::link(&collection("vrack/{service_name}/ipv6", "ipv6"), "vrack_{service_name}-block_{block}")
            .keyed_by("block")
            .hooks_apply(&["bridged_subrange"]);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        engine::create(self, cx).await?;
        self.apply_bridged(cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if let Presence::Present = presence {
            let live = self.read_bridged(cx).await?;
            self.bridged_subrange.set(live);
        }
        Ok(presence)
    }

    async fn update(&mut self, _prior: &Self, cx: &Context<Api>) -> Result<()> {
        self.apply_bridged(cx).await
    }
}

/// Routes a part of a vRack's IPv6 block to one host in it.
#[derive(Model)]
#[tf(camel_case)]
pub struct RoutedSubrange {
    #[tf(flatten)]
    vrack: InVrack,
    /// The IPv6 block, which must be in the vRack.
    #[tf(required, replace, local, non_empty, apply = spelling::address)]
    block: Field<String>,
    /// The part of the block to route, in CIDR notation.
    #[tf(required, replace, non_empty, apply = spelling::address)]
    routed_subrange: Field<String>,
    /// The host that receives the traffic: an address in the block's bridged subrange.
    #[tf(required, replace, non_empty, apply = spelling::address)]
    nexthop: Field<String>,
}

impl Managed for RoutedSubrange {
    type Client = Api;

    // Two of its three names have slashes, so its identity is `id`.
    const ABOUT: About =
        attachment("ovh_vrack_ipv6_routed_subrange", Upstream::Framework, "index/VrackIpv6RoutedSubrange")
            .import_id("SERVICE_NAME,BLOCK,ROUTED_SUBRANGE")
            .also_imports(|id| {
                let (vrack, rest) = id.split_once(',')?;
                let (block, subrange) = rest.split_once(',')?;
                Some(format!("vrack_{vrack}-block_{block}-routed_subrange_{subrange}"))
            });
    const REST: Rest = Rest::link(
        &collection("vrack/{service_name}/ipv6/{block}/routedSubrange", "routedSubrange"),
        "vrack_{service_name}-block_{block}-routed_subrange_{routed_subrange}",
    )
    .keyed_by("routed_subrange");
}
