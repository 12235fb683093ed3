//! Creating an object exactly once in a collection that has no idempotency keys.
//!
//! The likely namesakes are listed before the request is sent. If its reply is lost, ours is the one
//! that has appeared since, has the values we sent, and was not made by another create of this process.

use std::collections::BTreeSet;

use serde_json::json;
use tokio::sync::{Mutex, RwLock};

use super::{Query, id_of, scalars};
use crate::clients::openstack::Collection;
use crate::framework::prelude::*;

/// Held for reading by each create in flight, so that a search can wait until all have claimed their ids.
static IN_FLIGHT: RwLock<()> = RwLock::const_new(());
static CLAIMED: Mutex<BTreeSet<String>> = Mutex::const_new(BTreeSet::new());

/// What an object has only if its creator asked for it.
const NEVER_UNASKED: [&str; 8] =
    ["name", "description", "metadata", "port_id", "port_range_min", "attachments", "snapshot_id", "source_volid"];

/// Posts `body`, and gives the new object. `namesakes` is a filter that the new object will match,
/// and `could_be_ours` rules out what the server makes by itself, such as a DHCP port.
pub async fn create_in(
    collection: &Collection,
    body: &Json,
    namesakes: &Query,
    could_be_ours: impl Fn(&Json) -> bool,
) -> transport::Result<Json> {
    let before = match collection.census(namesakes).await {
        Ok(census) => Some(census),
        // Policy may allow creating without listing, and a bad value is better explained by the create.
        Err(error) if matches!(error.status, Some(400 | 403 | 404)) => None,
        Err(error) => return Err(error),
    };
    let send = || async {
        let _in_flight = IN_FLIGHT.read().await;
        let object = collection.create(body.clone()).await?;
        CLAIMED.lock().await.insert(id_of(&object).to_owned());
        Ok(object)
    };
    let search = || async {
        let _alone = IN_FLIGHT.write().await;
        let mut new = collection.list(namesakes).await?;
        let token = collection.service().session().token().await?;
        let mut claimed = CLAIMED.lock().await;
        let existed = |object: &Json| before.as_ref().is_some_and(|before| before.includes(object));
        new.retain(|object| !claimed.contains(id_of(object)) && !existed(object) && could_be_ours(object));
        let matching: Vec<_> = new.iter().filter(|object| is_as_sent(object, body, token.project_id())).collect();
        Ok(match matching.as_slice() {
            [ours] if before.is_some() => {
                claimed.insert(id_of(ours).to_owned());
                Search::Ours((*ours).clone())
            }
            _ if new.is_empty() => Search::Nothing,
            _ => Search::Unsure(new.iter().map(|object| id_of(object).to_owned()).collect()),
        })
    };
    create_once(send, search).await
}

fn is_as_sent(object: &Json, body: &Json, own_project: Option<&str>) -> bool {
    let project = |of: &Json| of["project_id"].as_str().or(of["tenant_id"].as_str()).map(str::to_owned);
    // An administrator's list shows other projects' objects too.
    let is_in_project =
        project(object).is_none_or(|found| Some(found) == project(body).or(own_project.map(Into::into)));
    let found: Map = scalars(object).collect();
    let is_blank = |value: &Json| [Json::Null, json!(""), json!([]), json!({})].contains(value);
    is_in_project
        && NEVER_UNASKED.iter().all(|name| is_blank(&object[name]) || !is_blank(&body[name]))
        && scalars(body).all(|(name, sent)| found.get(&name).is_none_or(|it| it.eq_ignore_ascii_case(&sent)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_with_more_than_we_asked_for_is_not_certainly_ours() {
        let is_ours = |volume: Json| is_as_sent(&volume, &json!({"size": 20}), None);
        assert!(is_ours(json!({"size": 20, "name": null, "description": "", "metadata": {}, "attachments": []})));
        assert!(!is_ours(json!({"size": 21})));
        assert!(!is_ours(json!({"size": 20, "name": "pvc-1"})));
        assert!(!is_ours(json!({"size": 20, "attachments": [{"server_id": "s"}]})));
    }
}
