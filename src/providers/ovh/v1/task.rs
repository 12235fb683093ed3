//! The background work that a write to API v1 may start.

use crate::clients::ovh::Collection;
use crate::model::Json;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

/// From the `TaskStatusEnum` of each product. Any other status but `done` may still move.
const FAILED: [&str; 5] = ["cancelled", "customerError", "error", "ovhError", "problem"];

pub struct Task(u64);

impl Task {
    pub fn of(reply: &Json) -> Option<Self> {
        reply["taskId"].as_u64().or(reply["id"].as_u64()).filter(|_| reply["status"].is_string()).map(Self)
    }

    /// Some products drop a task once it is done, so the caller must still look at the object.
    pub async fn finish(&self, tasks: &Collection) -> Result<()> {
        let id = self.0.to_string();
        let poll = || async {
            let Some(task) = tasks.get(&id).await.or_absent()? else { return Ok(Progress::Done(())) };
            let status = task["status"].as_str().unwrap_or_default();
            let words = task["comment"].as_str().or(task["details"].as_str()).unwrap_or("OVHcloud gives no detail");
            match status {
                "done" => Ok(Progress::Done(())),
                _ if FAILED.contains(&status) => {
                    Err(Error::new(ErrorKind::Other, format!("task {id} ended in status {status}: {words}")))
                }
                _ => Ok(Progress::Pending(status.to_owned())),
            }
        };
        wait::until(&format!("task {id} to end"), poll).await
    }
}
