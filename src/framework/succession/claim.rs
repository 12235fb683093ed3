//! What one resource holds on the server, in terms that can be compared with another's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::framework::{Holds, ResourceType};
use crate::model::Value;

/// An object, an item in one, or a key.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
pub struct Part {
    pub name: String,
    /// Stands for every name that begins so.
    pub is_prefix: bool,
}

impl Part {
    fn covers(&self, other: &Self) -> bool {
        if self.is_prefix { other.name.starts_with(&self.name) } else { self == other }
    }
}

#[derive(Clone, Deserialize, Serialize, PartialEq)]
pub(super) struct Claim {
    /// Names are comparable within one space.
    space: String,
    within: BTreeMap<String, String>,
    pub parts: Vec<Part>,
    /// The parts are items of one object, and deleting some may rewrite the rest.
    is_share: bool,
    /// Tells apart two resources that hold the same. Only what tetra created has one.
    pub birth: Option<String>,
}

impl Claim {
    /// `None` while the object's id is not known.
    pub fn of(resource: &ResourceType, object: &Value, birth: Option<String>) -> Option<Self> {
        let id = resource.expected_id(object)?;
        let exact = |name: &str| Part { name: name.to_owned(), is_prefix: false };
        let (space, parts) = match resource.holds {
            Holds::Object => (resource.name.to_owned(), vec![exact(&id)]),
            Holds::Key => (String::new(), vec![exact(&id)]),
            Holds::Prefix => (String::new(), vec![Part { name: id, is_prefix: true }]),
            Holds::Items(attribute) => {
                let parts = match object.get(attribute) {
                    Value::Map(entries) => entries.keys().map(|key| exact(key)).collect(),
                    list => list.items().iter().filter_map(Value::as_str).map(exact).collect(),
                };
                (format!("{}/{id}", resource.name), parts)
            }
        };
        let is_share = matches!(resource.holds, Holds::Items(_));
        Some(Self { space, within: resource.whereabouts(object), parts, is_share, birth })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let touches = |part: &Part| other.parts.iter().any(|it| it.covers(part) || part.covers(it));
        self.space == other.space && self.within == other.within && (self.is_share || self.parts.iter().any(touches))
    }

    pub fn succeeds(&self, doomed: &Self) -> bool {
        self.birth != doomed.birth && self.overlaps(doomed)
    }

    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        (&self.space, &self.within, &self.parts) == (&other.space, &other.within, &other.parts)
    }

    pub fn is_covered_by(&self, spared: &[Part]) -> bool {
        !spared.is_empty() && self.parts.iter().all(|part| spared.iter().any(|it| it.covers(part)))
    }
}

impl ResourceType {
    /// `object`, less the items that others hold. They are ids and header names, in which case does not count.
    pub(in crate::framework) fn without_spared(&self, object: &Value, spared: &[Part]) -> Value {
        let mut object = object.clone();
        let is_own = |name: &str| !spared.iter().any(|part| part.name.eq_ignore_ascii_case(name));
        if let Holds::Items(attribute) = self.holds {
            match object.get_mut(attribute) {
                Some(Value::Map(entries)) => entries.retain(|key, _| is_own(key)),
                Some(Value::List(items)) => items.retain(|item| item.as_str().is_none_or(is_own)),
                _ => {}
            }
        }
        object
    }
}
