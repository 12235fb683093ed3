//! What `tetra adopt` must know of etcd.

use crate::clients::etcd::{Client, KeyRange, despite_compaction};
use crate::framework::adoption::{Found, Listing, Place, Rules, Sighting};
use crate::model::Json;
use crate::transport::json::text;

/// Kubernetes keeps its objects here.
const KUBERNETES: &str = "/registry/";
/// A key with one of these in its name is taken to hold a secret.
const SECRET_WORDS: [&str; 7] = ["secret", "passw", "token", "credential", "private", "api_key", "apikey"];

pub fn rules(rules: &mut Rules) {
    rules.of("*").filed_under("objects");
    rules
        .of("key")
        .listed_by(keys)
        // A key with a lease lasts only as long as the program that renews it.
        .except(|it, _| it.json["lease"] != 0 || it.text("id").starts_with(KUBERNETES))
        .held_by("key_prefix", |stored, it| is_under(&stored["prefix"], it))
        .held_by("synchronized_key_prefixes", |stored, it| is_under(&stored["destination_prefix"], it))
        .held_by("synchronized_directory", |stored, it| {
            stored["source"] == "directory" && is_under(&stored["key_prefix"], it)
        })
        .tidied_by(|draft, it, _| {
            if SECRET_WORDS.iter().any(|word| it.text("id").to_lowercase().contains(word)) {
                draft.concealed.extend(["value", "value_base64"]);
            }
        });
    rules.of("key_prefix").alternative_to("key");
    rules.of("user").listed_by(users).refers("roles", "role", "name").except(|it, _| it.text("id") == "root");
    rules.of("role").listed_by(roles).except(|it, _| it.text("id") == "root");
    rules
        .of("auth")
        .listed_by(|_| Box::pin(async { Ok(vec![named("auth")]) }))
        .on_request("every cluster has this switch");
}

fn is_under(prefix: &Json, key: &Found) -> bool {
    key.text("id").starts_with(text(prefix))
}

fn named(name: &str) -> Sighting {
    Sighting::with([("id", name), ("name", name)])
}

/// A key that is not text cannot be written in a configuration.
fn keys(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let client = place.call.connected::<Client>()?;
        let sighted = |key: Vec<u8>, lease: i64| {
            Some(Sighting { json: serde_json::json!({"lease": lease}), ..named(str::from_utf8(&key).ok()?) })
        };
        // Asked for keys alone, etcd may leave out their leases too.
        let read = || async {
            let (mut pages, mut all) = (client.pages(&KeyRange::prefix("")), Vec::new());
            while let Some(page) = pages.next().await? {
                all.extend(page.into_iter().filter_map(|entry| sighted(entry.key, entry.lease)));
            }
            Ok(all)
        };
        Ok(despite_compaction(read).await?)
    })
}

fn users(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move { Ok(place.call.connected::<Client>()?.users().await?.iter().map(|it| named(it)).collect()) })
}

fn roles(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move { Ok(place.call.connected::<Client>()?.roles().await?.iter().map(|it| named(it)).collect()) })
}
