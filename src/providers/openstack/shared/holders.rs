//! Finding what holds an object: those of another collection that refer to it.

use async_trait::async_trait;

use super::dialect::collection;
use super::prelude::*;
use crate::engine::{Errand, Holder, Holders, refers};
use crate::transport::json::text;

#[derive(Clone, Copy)]
pub struct Users {
    kind: Kind,
    /// Where a user has the reference. `None` if only the filter tells.
    path: Option<&'static str>,
    /// The attribute of the held object that the reference gives.
    attribute: &'static str,
    /// A parameter that narrows the list, and the attribute that has its value.
    filter: Option<(&'static str, &'static str)>,
    counts: fn(&Json) -> bool,
}

impl Users {
    /// Those with the object's id in this field, by which they can be listed.
    pub const fn by(kind: Kind, field: &'static str) -> Self {
        Self::at(kind, field).listed_by(field, "id")
    }

    /// Those with the object's id at this dotted path.
    pub const fn at(kind: Kind, path: &'static str) -> Self {
        Self { kind, path: Some(path), attribute: "id", filter: None, counts: |_| true }
    }

    /// Those that a list has when given the object's id, though they do not show it.
    pub const fn filtered(kind: Kind, parameter: &'static str) -> Self {
        Self { path: None, ..Self::by(kind, parameter) }
    }

    pub const fn listed_by(self, parameter: &'static str, attribute: &'static str) -> Self {
        Self { filter: Some((parameter, attribute)), ..self }
    }

    /// They refer to another attribute of the object than its id.
    pub const fn naming(self, attribute: &'static str) -> Self {
        Self { attribute, ..self }
    }

    pub const fn only(self, counts: fn(&Json) -> bool) -> Self {
        Self { counts, ..self }
    }

    pub async fn find(&self, object: &Value, call: &Call) -> Result<Vec<Json>> {
        let all = beside(self.kind, object, call).await?;
        let query = Vec::from_iter(self.filter.map(|(name, attribute)| (name, object.get(attribute).as_id_part())));
        let mut found = match all.list(&query).await {
            // Not every release has every filter.
            Err(refusal) if refusal.is(ErrorKind::Invalid) && self.path.is_some() => all.list(NO_FILTER).await?,
            found => found?,
        };
        let wanted = object.get(self.attribute).as_id_part();
        found.retain(|user| (self.counts)(user) && self.path.is_none_or(|path| refers(user, path, &wanted)));
        Ok(found)
    }
}

#[async_trait]
impl Holders for Users {
    async fn of(&self, object: &Value, call: &Call) -> Result<Vec<Holder>> {
        Ok(self.find(object, call).await?.iter().map(|user| holder(&self.kind.noun(), user)).collect())
    }
}

/// A collection in the region of `object`.
pub async fn beside(kind: Kind, object: &Value, call: &Call) -> Result<Collection> {
    collection(kind, Errand { purpose: Purpose::Read, object, prior: &Value::Null, call }).await
}

pub fn holder(noun: &str, object: &Json) -> Holder {
    Holder::new(noun, text(&object["id"]), text(&object["name"])).passing(passing_state(object))
}

/// What is being done to an object, in the words of any service.
fn passing_state(object: &Json) -> Option<&str> {
    let is_passing = |status: &&str| {
        let status = status.to_lowercase();
        // A VPN's parts are `PENDING_CREATE` for as long as they have no peer.
        let is_under_way = status.ends_with("ing") || status.ends_with("_in_progress");
        !status.contains("error") && (is_under_way || matches!(&*status, "pending_update" | "pending_delete"))
    };
    let status = ["provisioning_status", "status"].into_iter().filter_map(|key| object[key].as_str()).find(is_passing);
    object["OS-EXT-STS:task_state"].as_str().or(status)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_state_that_ends_by_itself_is_passing() {
        let is_passing = |status: &str| passing_state(&json!({"status": status})).is_some();
        assert!(["deleting", "DELETE_IN_PROGRESS", "PENDING_DELETE"].into_iter().all(is_passing));
        assert!(!["error_deleting", "available", "ACTIVE", "PENDING_CREATE", "in-use"].into_iter().any(is_passing));
        assert_eq!(passing_state(&json!({"status": "ACTIVE", "OS-EXT-STS:task_state": "deleting"})), Some("deleting"));
    }
}
