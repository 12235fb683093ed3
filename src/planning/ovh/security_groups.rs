//! An instance's security groups: omitted, empty and listed are three different things.

use crate::model::{Attribute, Value};

/// Omitted leaves the choice to the platform at first, and keeps the groups afterwards. `[]` is none.
pub fn rule(attribute: Attribute) -> Attribute {
    attribute.optional().computed().exact().unordered()
}

/// Whether this plan is the one that leaves the instance without a group, and so without inbound traffic.
pub fn stops_inbound_traffic(prior: &Value, planned: &Value) -> bool {
    *planned == Value::List(Vec::new()) && prior != planned
}
