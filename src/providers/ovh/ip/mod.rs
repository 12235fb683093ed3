//! IP blocks: their firewall, mitigation, reverse DNS and routing. Also a Public Cloud project's addresses and regions.

mod firewall;
mod firewall_rule;
mod mitigation;
mod public;
mod region;
mod reverse;
mod routing;
pub(super) mod tasks;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<firewall::Firewall>().data_source::<firewall::FirewallLookup>();
    registry.resource::<firewall_rule::Rule>().data_source::<firewall_rule::RuleLookup>();
    registry.resource::<mitigation::Mitigation>().data_source::<mitigation::MitigationLookup>();
    registry.resource::<reverse::Reverse>().resource::<routing::Move>();
    registry.data_source::<public::AdditionalLookup>().data_source::<public::AdditionalList>();
    registry.data_source::<public::ExternalLookup>().data_source::<public::ExternalList>();
    registry.data_source::<public::PublicList>();
    registry.data_source::<region::RegionLookup>().data_source::<region::RegionList>();
}

/// How firewalls, their rules and mitigations show that a change has reached the network.
const STATE: Status = Status { field: "state", ready: &["ok"], failed: &[], gone: &[] };
/// For what can only be created and deleted.
const TIMEOUTS: Timeouts = Timeouts { update: None, ..Timeouts::minutes(10) };

#[derive(Model)]
struct Block {
    /// The IP block, such as `203.0.113.0/28`, or a single address.
    #[tf(required, replace, local, non_empty, apply = spelling::address)]
    ip: Field<String>,
}

/// Takes an imported `id` apart into these attributes. It starts with a block, which may hold a `/` of its own.
fn split_id<T: Model>(imported: &mut T, names: &[&str]) -> Result<()> {
    let mut object = imported.to_value();
    let id = object.get("id").as_id_part();
    for (name, part) in names.iter().rev().zip(id.rsplitn(names.len(), '/')) {
        object.set(name, part);
    }
    let object = T::schema().shape(object);
    // In a block alone, the prefix length would pass for the address.
    let has_address = names.iter().any(|name| *name != "ip" && is_address(object.get(name)));
    if !has_address || object.get("ip").is_empty() || T::schema().misfit(&object).is_some() {
        let form = names.join("/").to_uppercase();
        return Err(Error::new(format!("The import id {id:?} does not have the form {form}.")));
    }
    *imported = T::from_value(&object);
    Ok(())
}

fn is_address(value: &Value) -> bool {
    value.as_id_part().parse::<std::net::IpAddr>().is_ok()
}
