//! The actions that change a server's status, its flavor or its image.

use serde_json::{Value, json};

use super::{Details, Server};
use crate::transport::{Error, ErrorKind, Result};

/// The action that brings an idle server in `status` one step nearer to `target`.
fn next_action(status: &str, target: &str) -> Option<&'static str> {
    Some(match (status, target) {
        ("ACTIVE" | "SHUTOFF" | "PAUSED" | "SUSPENDED", "SHELVED_OFFLOADED") => "shelve",
        ("ACTIVE", "SHUTOFF") => "os-stop",
        ("ACTIVE", "PAUSED") => "pause",
        ("SHUTOFF", _) => "os-start",
        ("PAUSED", _) => "unpause",
        ("SUSPENDED", _) => "resume",
        ("RESCUE", _) => "unrescue",
        ("SHELVED" | "SHELVED_OFFLOADED", _) => "unshelve",
        _ => return None,
    })
}

/// Each takes the server as last seen, idle, and gives it as it is when done.
impl Server {
    /// `target` is `ACTIVE`, `SHUTOFF`, `PAUSED` or `SHELVED_OFFLOADED`.
    pub async fn reach(&self, mut now: Details, target: &str) -> Result<Details> {
        let goal = format!("be {target}");
        while now.status() != target {
            now = match (now.status(), next_action(now.status(), target)) {
                // Offloading is the cloud's own step.
                ("SHELVED", _) if target == "SHELVED_OFFLOADED" => {
                    self.wait_until(&goal, |it| it.status() != "SHELVED").await?
                }
                (status, Some(action)) => {
                    self.act(&now, action, Value::Null).await?;
                    let after = self.idle(&goal).await?;
                    if after.status() == status {
                        return Err(self.failure(action, &after).await);
                    }
                    after
                }
                ("ERROR", None) => return Err(Error::new(ErrorKind::Other, now.fault())),
                (status, None) => {
                    let message = format!("instance {} is {status}, from where it cannot become {target}", self.id());
                    return Err(Error::new(ErrorKind::Conflict, message));
                }
            };
        }
        Ok(now)
    }

    /// Leaves the server waiting for [`Self::finish_resize`], unless the cloud has confirmed it already.
    pub async fn resize(&self, now: Details, flavor_id: &str) -> Result<Details> {
        self.act(&now, "resize", json!({"flavorRef": flavor_id})).await?;
        let after = self.idle("be resized").await?;
        if after.flavor_id() != flavor_id || after.status() == "ERROR" {
            return Err(self.failure("resize", &after).await);
        }
        Ok(after)
    }

    /// Ends a `VERIFY_RESIZE`, by waiting alone if the `cloud_confirms`.
    pub async fn finish_resize(&self, now: Details, cloud_confirms: bool) -> Result<Details> {
        if now.status() != "VERIFY_RESIZE" {
            return Ok(now);
        }
        if !cloud_confirms {
            match self.act(&now, "confirmResize", Value::Null).await {
                // The cloud got there first.
                Err(error) if error.is(ErrorKind::Conflict) && self.show().await?.status() != "VERIFY_RESIZE" => {}
                other => other?,
            }
        }
        let after = self.wait_until("have its resize confirmed", |it| it.status() != "VERIFY_RESIZE").await?;
        if after.status() == "ERROR" { Err(self.failure("confirmResize", &after).await) } else { Ok(after) }
    }

    pub async fn rebuild(&self, now: Details, arguments: Value) -> Result<Details> {
        self.act(&now, "rebuild", arguments.clone()).await?;
        let after = self.idle("be rebuilt").await?;
        if after.image_id() != arguments["imageRef"].as_str() || after.status() == "ERROR" {
            return Err(self.failure("rebuild", &after).await);
        }
        Ok(after)
    }
}
