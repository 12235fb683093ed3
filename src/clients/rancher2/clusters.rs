//! What comes with a cluster of the management API: its conditions, projects, nodes and registration token.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use super::norman::{NODES, PROJECTS, REGISTRATION_TOKENS};
use super::{Client, describe_state, is_denial};
use crate::transport::json::text;
use crate::transport::wait::{self, Progress};
use crate::transport::{ErrorKind, OrAbsent, Result};

const DEFAULT_TOKEN: &str = "default-token";
/// About half a minute of polls. Answers are counted, and not time, so that an outage uses up none of them.
const MOST_ANSWERS: u32 = 30;

impl Client {
    /// The ids of the cluster's default and system projects. One that is missing, or hidden from this user, is empty.
    pub async fn built_in_projects(&self, cluster_id: &str) -> Result<[String; 2]> {
        let projects = self.objects(&PROJECTS).list(&[("clusterId".into(), cluster_id.into())]).await;
        let projects = unless_denied(projects)?.unwrap_or_default();
        Ok(["default", "system"].map(|role| {
            let label = format!("authz.management.cattle.io/{role}-project");
            let project = projects.iter().find(|project| project["labels"][&label] == "true");
            project.map(|project| text(&project["id"]).to_owned()).unwrap_or_default()
        }))
    }

    pub async fn cluster_nodes(&self, cluster_id: &str) -> Result<Vec<Value>> {
        self.objects(&NODES).list(&[("clusterId".into(), cluster_id.into())]).await
    }

    /// The token with which nodes and agents join the cluster, made if there is none. `None` if this user may not see it.
    pub async fn registration_token(&self, cluster_id: &str) -> Result<Option<Value>> {
        let Some(token) = unless_denied(self.find_registration_token(cluster_id).await)? else { return Ok(None) };
        if has_commands(&token) {
            return Ok(Some(token));
        }
        // Rancher writes no commands for as long as its setting `server-url` is empty.
        let has_patience = patience();
        let poll = || async {
            let token = self.objects(&REGISTRATION_TOKENS).get(text(&token["id"])).await?;
            let is_early = !has_commands(&token) && has_patience();
            Ok(if is_early { Progress::Pending("it has none".into()) } else { Progress::Done(token) })
        };
        wait::until("the registration token's commands", poll).await.map(Some)
    }

    async fn find_registration_token(&self, cluster_id: &str) -> Result<Value> {
        let tokens = self.objects(&REGISTRATION_TOKENS);
        let attempt = || async {
            for name in [DEFAULT_TOKEN, "system"] {
                if let Some(token) = tokens.get(&format!("{cluster_id}:{name}")).await.or_absent()? {
                    return Ok(token);
                }
            }
            tokens.create(&json!({"clusterId": cluster_id, "name": DEFAULT_TOKEN})).await
        };
        // The name is unique, so a second attempt finds the first one's token, or that of Rancher's own controller.
        let is_passing = |error: &crate::transport::Error| error.status == Some(409) || error.is(ErrorKind::ReplyLost);
        let has_patience = patience();
        wait::while_busy("a registration token", |error| is_passing(error) && has_patience(), attempt).await
    }
}

fn patience() -> impl Fn() -> bool {
    let answers = AtomicU32::new(0);
    move || answers.fetch_add(1, Ordering::Relaxed) < MOST_ANSWERS
}

fn has_commands(token: &Value) -> bool {
    ["command", "nodeCommand"].iter().all(|name| !text(&token[name]).is_empty())
}

/// A member of a cluster may see it without seeing all that comes with it.
pub(super) fn unless_denied<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if is_denial(&error) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn conditions(cluster: &Value) -> impl Iterator<Item = &Value> {
    cluster["conditions"].as_array().into_iter().flatten()
}

/// The cluster's condition of this type, or null.
pub fn condition<'a>(cluster: &'a Value, name: &str) -> &'a Value {
    conditions(cluster).find(|it| it["type"] == name).unwrap_or(&Value::Null)
}

pub fn is_met(cluster: &Value, name: &str) -> bool {
    condition(cluster, name)["status"] == "True"
}

/// The cluster's state, and what each of its unmet conditions says.
pub fn describe(cluster: &Value) -> String {
    let unmet = conditions(cluster).filter(|it| it["status"] != "True" && !text(&it["message"]).is_empty());
    let unmet: Vec<_> =
        unmet.map(|it| format!("{} is {}: {}", text(&it["type"]), text(&it["status"]), text(&it["message"]))).collect();
    if unmet.is_empty() {
        describe_state(cluster)
    } else {
        format!("{}; {}", text(&cluster["state"]), unmet.join("; "))
    }
}
