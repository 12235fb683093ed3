//! Creating an object exactly once.

use std::collections::HashSet;

use serde_json::json;

use super::Enveloped;
use crate::framework::prelude::*;
use crate::model::compare::describes;
use crate::providers::ovh::Api;
use crate::providers::ovh::kind::{self, Kind, text};

/// POSTs `spec` and waits. `filter` narrows the lists that [`post_once`] reads.
pub async fn create<T: Enveloped>(
    object: &mut T,
    spec: Json,
    filter: &[(&str, &str)],
    cx: &Context<Api>,
) -> Result<()> {
    let is_ours = |found: &Json| {
        let found = kind::absorbed(object, found.clone(), false);
        found.is_ok_and(|found| describes(T::schema(), &object.comparable(object), &object.comparable(&found)))
    };
    let created = post_once(object, &json!({ "targetSpec": spec }), filter, is_ours, cx).await?;

    let (mut value, id) = (object.to_value(), created["id"].as_str().unwrap_or_default());
    value.set("id", id);
    *object = T::from_value(&value);
    let finished = kind::collection::<T>(&value, &cx.client)?.finished(id).await?;
    *object = kind::absorbed(object, json!(finished), false)?;
    Ok(())
}

/// The API has no idempotency key, and most names need not be unique. So after a lost reply an object
/// is adopted only if it was not there before the POST, is the only such one, and `is_ours` recognises it.
pub async fn post_once<T: Kind>(
    object: &T,
    body: &Json,
    filter: &[(&str, &str)],
    is_ours: impl Fn(&Json) -> bool + Sync,
    cx: &Context<Api>,
) -> Result<Json> {
    let planned = object.to_value();
    let (collection, name) = (kind::collection::<T>(&planned, &cx.client)?, text(&planned, "name"));
    let key = |found: &Json| found[kind::key::<T>()].as_str().unwrap_or_default().to_owned();
    let namesakes = || async {
        let mut found = collection.list(filter).await?;
        found.retain(|it| name.is_empty() || it["targetSpec"]["name"] == name || it["name"] == name);
        Ok::<_, transport::Error>(found)
    };

    // Namesakes take turns, so that one cannot be mistaken for another.
    let _turn = collection.reserve(name).await?;
    let existing: transport::Result<HashSet<_>> = match namesakes().await {
        // Creating needs no right to list. Only the search does.
        Err(error) if error.is(ErrorKind::Forbidden) => Err(error),
        found => Ok(found?.iter().map(key).collect()),
    };
    let import_id = |found: &Json| {
        kind::scope::<T>().iter().map(|part| format!("{}/", text(&planned, part))).collect::<String>() + &key(found)
    };
    let search = || async {
        let existing = existing.as_ref().map_err(transport::Error::clone)?;
        let mut arrivals = namesakes().await?;
        arrivals.retain(|found| !existing.contains(&key(found)));
        Ok(match arrivals.as_slice() {
            [] => Search::Nothing,
            [only] if is_ours(only) => Search::Ours(only.clone()),
            others => Search::Unsure(others.iter().map(import_id).collect()),
        })
    };
    Ok(create_once(Twins::Possible, || collection.create(body), search).await?)
}
