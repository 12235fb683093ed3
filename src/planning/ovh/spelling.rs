//! Differences of spelling, which must never reach the server: the API sorts lists, respells addresses,
//! fills in defaults and drops empty values.

use std::net::IpAddr;

use ipnet::IpNet;

use crate::model::compare::equivalent;
use crate::model::{Attribute, Object, Value};

/// An IP address or a prefix, which is the same however IPv6 is abbreviated.
pub fn address(attribute: Attribute) -> Attribute {
    fn parse(text: &str) -> Option<IpNet> {
        text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from))
    }
    attribute.same_as(|a, b| parse(a).is_some_and(|a| parse(b) == Some(a)))
}

/// Whether both are `default`, which is also what the API makes of an omitted value.
pub fn both_default(default: &str, a: &Value, b: &Value) -> bool {
    [a, b].iter().all(|value| value.is_empty() || value.as_str() == Some(default))
}

/// Modules pass `""` for "not set". Where the server then chooses and `""` is never sent, its choice stands.
pub fn keep_unset(object: &Object, config: &Value, prior: &Value, planned: &mut Value) {
    for Attribute { name, .. } in object.attributes.iter().filter(|it| it.is_computed() && it.omits_empty) {
        if config.get(name).as_str() == Some("") && !prior.get(name).is_null() {
            planned.set(name, prior.get(name).clone());
        }
    }
}

/// An optional list for which `[]` and null mean the same. Its default makes the CLI leave the choice
/// between them to the plan, so that one import can match either.
pub fn list(attribute: Attribute) -> Attribute {
    attribute.default(Value::Null).omit_empty()
}

fn lists(object: &Object) -> impl Iterator<Item = &Attribute> {
    object.attributes.iter().filter(|it| it.default == Some(Value::Null))
}

/// An import takes `[]` for each absent [`list`], since a plan can keep that but cannot keep null.
pub fn prepare_import(object: &Object, imported: &mut Value) {
    for attribute in lists(object) {
        if imported.get(&attribute.name).is_null() {
            imported.set(&attribute.name, attribute.ty.zero());
        }
    }
}

/// Plans each list in its written order, so that indexing into it gives what the configuration shows.
///
/// An import knows only the API's order, and must plan no change. So there the imported spelling
/// stays until something else changes.
pub fn plan_lists(object: &Object, config: &Value, prior: &Value, planned: &mut Value, is_imported: bool) {
    let mut as_imported = planned.clone();
    for attribute in lists(object).filter(|it| equivalent(it, planned.get(&it.name), prior.get(&it.name))) {
        if !prior.get(&attribute.name).is_null() {
            as_imported.set(&attribute.name, prior.get(&attribute.name).clone());
        }
    }
    if is_imported && as_imported == *prior {
        *planned = as_imported;
        return;
    }
    for attribute in object.attributes.iter().filter(|it| it.is_unordered) {
        let written = config.get(&attribute.name);
        if !written.is_null() && equivalent(attribute, written, planned.get(&attribute.name)) {
            planned.set(&attribute.name, written.clone());
        }
    }
}
