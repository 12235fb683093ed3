//! What a bootstrap reads and sets on the server, besides the password and the token.

use serde_json::json;

use super::ADMIN;
use crate::clients::rancher2::norman::{CLUSTERS, SETTINGS};
use crate::clients::rancher2::{Client, describe_state};
use crate::framework::Call;
use crate::model::Field;
use crate::providers::rancher2::access::USERS;
use crate::transport::json::text;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, operation};

pub const URL: &str = "server-url";
pub const LANDING: &str = "ui-default-landing";
const TELEMETRY: &str = "telemetry-opt";

/// The id of the user `admin`.
pub async fn administrator(client: &Client) -> Result<String> {
    let users = client.objects(&USERS).list(&[("username".into(), ADMIN.into())]).await?;
    let id = users.first().map(|user| text(&user["id"]).to_owned());
    id.ok_or_else(|| Error::new(ErrorKind::Other, format!("Rancher lists no user {ADMIN:?}")))
}

/// `None` if this release lacks the setting.
pub async fn setting(client: &Client, name: &str) -> Result<Option<String>> {
    Ok(client.objects(&SETTINGS).get(name).await.or_absent()?.map(|it| text(&it["value"]).to_owned()))
}

/// Gives the value that the setting then has. One from the server's environment cannot be written, and stays.
pub async fn set(client: &Client, name: &str, value: &str) -> Result<Option<String>> {
    let settings = client.objects(&SETTINGS);
    let Some(mut setting) = settings.get(name).await.or_absent()? else { return Ok(None) };
    if setting["source"] != "env" {
        setting = settings.put(name, &json!({"value": value}), true).await?;
    }
    Ok(Some(text(&setting["value"]).to_owned()))
}

/// Tells the server the URL by which the provider reaches it, which its agents will use too.
pub async fn claim_url(client: &Client) -> Result<String> {
    let url = client.url(&["v3"])?.origin().ascii_serialization();
    Ok(set(client, URL, &url).await?.unwrap_or(url))
}

pub async fn opt(client: &Client, telemetry: &Field<bool>, call: &Call) -> Result<()> {
    let Some(&is_in) = telemetry.get() else { return Ok(()) };
    if set(client, TELEMETRY, if is_in { "in" } else { "out" }).await?.is_none() && is_in {
        call.warn("telemetry", "This Rancher has no telemetry", "Later releases dropped it. Remove the argument.");
    }
    Ok(())
}

/// Until the cluster that Rancher runs in is up, little can be created.
pub async fn wait_for_local_cluster(client: &Client) -> Result<()> {
    let poll = || async {
        let Some(local) = client.objects(&CLUSTERS).get("local").await.or_absent()? else {
            return Ok(Progress::Done(()));
        };
        let mut conditions = local["conditions"].as_array().into_iter().flatten();
        let is_up =
            local["state"] == "active" || conditions.any(|it| it["type"] == "Updated" && it["status"] == "True");
        Ok(if is_up { Progress::Done(()) } else { Progress::Pending(describe_state(&local)) })
    };
    operation::at_most(client.timeout(), wait::until("the local cluster to be active", poll)).await
}
