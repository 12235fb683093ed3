//! Changing the `network` blocks in place: at their end, and where an interface has gone missing.
//!
//! Anything else would change which device the guest has for a block, and replaces the instance.

use super::super::interface_attach::InterfaceAttach;
use super::Instance;
use super::networks::Network;
use crate::clients::openstack::neutron;
use crate::clients::openstack::nova::Server;
use crate::providers::openstack::networking::dialect::Neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

/// Private state: the places among the blocks whose interfaces are gone, in ascending order.
const GAPS: &str = "missing_interfaces";

/// For each block, its interface if that exists.
pub type Slots = Vec<Option<Network>>;

/// The blocks in state, with the gaps between them.
pub fn slots(existing: &[Network], call: &Call) -> Slots {
    let mut slots: Slots = existing.iter().cloned().map(Some).collect();
    for gap in call.recall::<Vec<usize>>(GAPS).unwrap_or_default() {
        slots.insert(gap.min(slots.len()), None);
    }
    slots
}

/// Remembers the gaps, and gives the blocks for state.
pub fn close_gaps(slots: &[Option<Network>], call: &Call) -> Vec<Network> {
    let gaps: Vec<_> = slots.iter().enumerate().filter(|(_, slot)| slot.is_none()).map(|(at, _)| at).collect();
    if gaps.is_empty() {
        call.forget(GAPS)
    } else {
        call.remember(GAPS, gaps)
    }
    slots.iter().flatten().cloned().collect()
}

/// The interface that each wanted block keeps, if the instance can stay. Gaps may be out of date, so the way that
/// keeps the most is taken.
fn fit(wanted: &[Network], slots: &[Option<Network>]) -> Option<Slots> {
    let without_gaps: Slots = slots.iter().filter(|slot| slot.is_some()).cloned().collect();
    let fitted = |slots: &[Option<Network>]| {
        let keep = |(at, wanted): (usize, &Network)| match slots.get(at).and_then(Option::as_ref) {
            Some(existing) => wanted.describes(existing).then(|| Some(existing.clone())),
            None => Some(None),
        };
        wanted.iter().enumerate().map(keep).collect::<Option<Slots>>()
    };
    [fitted(&without_gaps), fitted(slots)].into_iter().flatten().max_by_key(|kept| kept.iter().flatten().count())
}

impl Instance {
    /// Plans the configured blocks in place. False if that cannot be done.
    pub(super) fn plan_interfaces(&mut self, prior: &Self, plan: &Plan<Self>) -> bool {
        let (wanted, existing) = (plan.config.network.items(), prior.network.items());
        let Some(kept) = fit(wanted, &slots(existing, plan)) else { return false };
        let block = |(wanted, kept): (&Network, Option<Network>)| {
            let mut block = kept.unwrap_or_else(|| wanted.to_attach());
            block.access_network.set(wanted.access_network.is_true());
            block
        };
        self.network.set(wanted.iter().zip(kept).map(block).collect::<Vec<_>>());
        true
    }

    pub(super) fn warn_of_interfaces(&self, prior: &Self, plan: &Plan<Self>) {
        let name = prior.name.text();
        let surplus: Vec<_> = self.surplus(prior, plan).into_iter().map(Network::label).collect();
        if !surplus.is_empty() {
            let detail =
                format!("It loses {}. A port that Nova made is deleted, with its address.", surplus.join(" and "));
            plan.warn("network", format!("Updating the instance {name:?} detaches an interface"), detail);
        }
        if self.network.items().iter().skip_while(|it| !it.is_to_attach()).any(|it| !it.is_to_attach()) {
            let detail = "The guest gets it after its other interfaces, and so perhaps under another name. For the \
                          configured order, replace the instance with `-replace`.";
            plan.warn("network", format!("A missing interface of the instance {name:?} is attached again"), detail);
        }
    }

    /// The interfaces that the update takes away. After an import, blocks are only dropped from state.
    fn surplus<'a>(&self, prior: &'a Self, cx: &Call) -> Vec<&'a Network> {
        let is_surplus = |it: &&Network| self.network.items().iter().all(|kept| kept.mac != it.mac);
        let is_recorded = cx.is_imported() && !self.network.items().iter().any(Network::is_to_attach);
        prior.network.items().iter().filter(|_| !is_recorded).filter(is_surplus).collect()
    }

    pub(super) fn has_other_interfaces(&self, prior: &Self, cx: &Cx) -> bool {
        self.network.items().iter().any(Network::is_to_attach) || !self.surplus(prior, cx).is_empty()
    }

    /// The instance must be active, paused or stopped. Gives the blocks.
    pub(super) async fn change_interfaces(&self, prior: &Self, server: &Server, cx: &Cx) -> Result<Vec<Network>> {
        let mut planned = self.network.or_default();
        let mut requests = Vec::new();
        for (at, block) in planned.iter_mut().enumerate().filter(|(_, block)| block.is_to_attach()) {
            requests.push((at, block.request(&self.base, cx).await.at(&format!("network.{at}"))?));
        }
        let groups = if requests.is_empty() {
            Vec::new()
        } else {
            self.configured_group_ids(server, cx).await.at("security_groups")?
        };

        let mut present = self.interfaces(server, cx).await?;
        for block in self.surplus(prior, cx) {
            for gone in present.extract_if(.., |it| it["mac_addr"] == block.mac.text()).collect::<Vec<_>>() {
                engine::delete(&self.attachment(json!({"port": gone["port_id"]})), cx).await.at("network")?;
            }
        }

        present.retain(|it| planned.iter().all(|block| it["mac_addr"] != block.mac.text()));

        let mut slots: Slots = planned.iter().map(|it| (!it.is_to_attach()).then(|| it.clone())).collect();
        let mut reached = Self::from_value(&prior.to_value());
        let mut record = |slots: &Slots| {
            reached.network.set(close_gaps(slots, cx));
            cx.record_progress(&reached);
        };
        record(&slots);
        for (at, request) in requests {
            let interface = self.attach(request, &present, &groups, server, cx).await.at(&format!("network.{at}"))?;
            planned[at].take(&interface);
            slots[at] = Some(planned[at].clone());
            record(&slots);
        }
        Ok(planned)
    }

    /// `request` is a block as Nova takes it at boot.
    fn attachment(&self, request: Json) -> InterfaceAttach {
        let mut attachment = InterfaceAttach::blank();
        attachment.set_text("region", self.base.region.text());
        attachment.set_text("instance_id", self.base.id.text());
        for (ours, theirs) in [("port_id", "port"), ("network_id", "uuid"), ("fixed_ip", "fixed_ip")] {
            request[theirs].as_str().inspect(|value| attachment.set_text(ours, value));
        }
        attachment
    }

    async fn attach(
        &self,
        request: Json,
        present: &[Json],
        groups: &[String],
        server: &Server,
        cx: &Cx,
    ) -> Result<Json> {
        // Someone may have put the very port or address back.
        let is_asked_for = |it: &&Json| {
            let has_address = super::super::fixed_ips(it).any(|ip| address::same(ip, text(&request["fixed_ip"])));
            it["port_id"] == text(&request["port"]) || it["net_id"] == request["uuid"] && has_address
        };
        if let Some(interface) = present.iter().find(is_asked_for) {
            return self.put_groups_on(text(&interface["port_id"]), true, groups, cx).await;
        }
        let is_given = request["port"].is_string();
        let mut attachment = self.attachment(request);
        Managed::create(&mut attachment, cx).await.map_err(|mut error| {
            if error.is(ErrorKind::ReplyLost) {
                error.cause.hint = Some(format!(
                    "The interface may have been attached. If `openstack port list --server {}` shows one too many, \
                     remove it before you apply again.",
                    server.id()
                ));
            }
            error
        })?;
        // The interface is there, so Ctrl-C must not leave it with the wrong groups or out of state.
        let finished =
            operation::cleanup(self.put_groups_on(&attachment.text_of("port_id"), is_given, groups, cx)).await;
        if finished.is_err() {
            operation::cleanup(engine::delete(&attachment, cx)).await?;
        }
        finished
    }

    /// After boot, Nova gives a port that it makes the default group, and not the instance's. Gives the interface.
    async fn put_groups_on(&self, port_id: &str, is_given: bool, groups: &[String], cx: &Cx) -> Result<Json> {
        let change = |port: &Json| {
            let own = items(&port["security_groups"]).iter().map(text).filter(|_| is_given);
            let all = own.filter(|it| !groups.iter().any(|group| group == it)).chain(groups.iter().map(String::as_str));
            let takes_groups = !groups.is_empty() && port["port_security_enabled"] != false;
            Ok(takes_groups.then(|| json!({"security_groups": all.collect::<Vec<_>>()})))
        };
        let ports = self.remote_of(cx, &Neutron::parents(neutron::PORTS)).await?;
        Ok(super::networks::interface_of(&ports.edit(port_id, &change).await?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a block on the network of that name, and `_` a gap.
    fn fitted(wanted: &str, existing: &str) -> Option<String> {
        let block = |name: char| Network::from_json(&json!({"uuid": name, "mac": name})).unwrap();
        let slots: Slots = existing.chars().map(|name| (name != '_').then(|| block(name))).collect();
        let kept = fit(&wanted.chars().map(block).collect::<Vec<_>>(), &slots)?;
        Some(kept.iter().map(|slot| slot.as_ref().map_or("+", |it| it.mac.text())).collect())
    }

    #[test]
    fn the_end_and_the_gaps_change_in_place() {
        for (wanted, existing, kept) in [
            ("abc", "a", "a++"),
            ("a", "abc", "a"),
            ("a", "_", "+"),
            ("abc", "a_c", "a+c"),
            ("aa", "_a", "+a"),
            ("ab", "_bc", "+b"),
            ("bc", "_b", "b+"),
        ] {
            assert_eq!(fitted(wanted, existing).as_deref(), Some(kept), "{existing} to {wanted}");
        }
    }

    #[test]
    fn a_change_of_order_does_not() {
        for (wanted, existing) in [("ba", "ab"), ("b", "ab"), ("ab", "b"), ("ac", "ab"), ("abc", "ac"), ("cab", "_b")] {
            assert_eq!(fitted(wanted, existing), None, "{existing} to {wanted}");
        }
    }
}
