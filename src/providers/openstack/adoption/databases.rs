//! Trove's servers and configuration groups.
//!
//! State never has what these were made from, so that a resize or an upgrade by other means replaces nothing. Trove tells
//! most of it, and that is written for a later create.

use super::lists;
use crate::framework::adoption::{Census, Draft, Found, Rules};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

/// What Trove shows for a setting with a word such as `password` in its name.
const MASK: &str = "***";

pub fn rules(rules: &mut Rules) {
    rules.of("db_instance_v1").tidied_by(describe_server);
    rules.of("db_configuration_v1").listed_by(lists::database_configurations).tidied_by(describe_group);
    rules.of("db_database_v1 db_user_v1").under("instance_id", "db_instance_v1", "id");
}

fn describe_server(draft: &mut Draft, Found { json: server, .. }: &Found, _: &Census) {
    let datastore = &server["datastore"];
    draft.record("datastore", block([("type", text(&datastore["type"])), ("version", text(&datastore["version"]))]));
    draft.record("flavor_id", text(&server["flavor"]["id"]));
    if let Some(size) = server["volume"]["size"].as_i64() {
        draft.record("size", size);
    }
    let private = items(&server["addresses"]).iter().find(|it| it["type"] == "private");
    if let Some(network) = private.and_then(|it| it["network"].as_str()) {
        draft.record("network", [block([("uuid", network)])]);
    }
}

fn describe_group(draft: &mut Draft, Found { json: group, .. }: &Found, _: &Census) {
    let (kind, version) = (text(&group["datastore_name"]), text(&group["datastore_version_name"]));
    draft.record("datastore", block([("type", kind), ("version", version)]));
    let mut settings = Vec::new();
    for (name, value) in group["values"].as_object().into_iter().flatten() {
        match value.as_str().map_or_else(|| value.to_string(), str::to_owned).as_str() {
            MASK => draft.remarks.push(format!("It also sets {name}, whose value Trove hides.")),
            value => settings.push(block([("name", name), ("value", value)])),
        }
    }
    draft.record("configuration", Value::List(settings));
}

fn block<const N: usize>(arguments: [(&str, &str); N]) -> Value {
    Value::Map(arguments.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect())
}
