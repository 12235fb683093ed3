//! The wrapper that every asynchronous Public Cloud object comes in.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::transport::wait::Progress;
use crate::transport::{Error, ErrorKind, Result};

pub const READY: &str = "READY";
pub const ERROR: &str = "ERROR";
/// The object was changed behind the API, and no longer matches its target spec.
pub const OUT_OF_SYNC: &str = "OUT_OF_SYNC";

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    pub id: String,
    /// A hash of `target_spec`.
    pub checksum: Option<String>,
    pub created_at: Option<String>,
    pub updated_at: Option<String>,
    pub resource_status: String,
    /// What was asked for.
    #[serde(default)]
    pub target_spec: Value,
    /// What the platform observes. Null early in a creation.
    #[serde(default)]
    pub current_state: Value,
    current_tasks: Option<Vec<Task>>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct Task {
    id: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    link: Option<String>,
    status: Option<String>,
    errors: Option<Vec<TaskError>>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct TaskError {
    message: Option<String>,
}

impl Task {
    fn has_failed(&self) -> bool {
        self.status.as_deref() == Some(ERROR)
    }

    fn describe(&self) -> String {
        let [kind, id, status] = [&self.kind, &self.id, &self.status].map(|part| part.as_deref().unwrap_or("?"));
        let messages = self.errors.iter().flatten().filter_map(|error| error.message.as_deref());
        match messages.filter(|message| !message.is_empty()).collect::<Vec<_>>().join("; ") {
            messages if messages.is_empty() => format!("task {kind} ({id}) is {status}"),
            messages => format!("task {kind} ({id}) is {status}: {messages}"),
        }
    }
}

impl Envelope {
    fn tasks(&self) -> &[Task] {
        self.current_tasks.as_deref().unwrap_or_default()
    }

    /// READY, and no task is left.
    fn is_finished(&self) -> bool {
        self.resource_status == READY && self.tasks().is_empty()
    }

    /// Whether waiting is pointless. A failed task under another status may still be retried by the platform.
    pub(super) fn has_failed(&self) -> bool {
        match self.resource_status.as_str() {
            ERROR | "SUSPENDED" => true,
            READY => !self.tasks().is_empty() && self.tasks().iter().all(Task::has_failed),
            _ => false,
        }
    }

    /// The status and each task, one a line.
    pub(super) fn describe(&self) -> String {
        self.tasks().iter().fold(self.resource_status.clone(), |text, task| format!("{text}\n- {}", task.describe()))
    }

    pub(super) fn failure(&self) -> Error {
        let silence = if self.tasks().is_empty() { ", and OVHcloud gives no detail" } else { "" };
        Error::new(ErrorKind::Other, format!("{} is in status {}{silence}", self.id, self.describe()))
    }

    /// How far a creation or a change has come.
    pub(super) fn progress(self) -> Result<Progress<Self>> {
        if self.has_failed() || self.resource_status == "DELETING" {
            return Err(self.failure());
        }
        Ok(if self.is_finished() { Progress::Done(self) } else { Progress::Pending(self.describe()) })
    }
}
