//! The wrapper that every asynchronous Public Cloud object comes in.

use serde::Deserialize;
use serde_json::Value;

use crate::transport::wait::Progress;
use crate::transport::{Error, ErrorKind, Result};

pub const READY: &str = "READY";
pub const ERROR: &str = "ERROR";
/// The object was changed behind the API, and no longer matches its target spec.
pub const OUT_OF_SYNC: &str = "OUT_OF_SYNC";

/// What an object says of the work on it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    id: String,
    resource_status: String,
    current_tasks: Option<Vec<Task>>,
}

#[derive(Deserialize)]
struct Task {
    id: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    status: Option<String>,
    errors: Option<Vec<TaskError>>,
}

#[derive(Deserialize)]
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
    pub fn of(object: &Value) -> Result<Self> {
        let unreadable = |error| Error::new(ErrorKind::Other, format!("cannot understand the API's reply: {error}"));
        Self::deserialize(object).map_err(unreadable)
    }

    fn tasks(&self) -> &[Task] {
        self.current_tasks.as_deref().unwrap_or_default()
    }

    /// READY, and no task is left.
    fn is_finished(&self) -> bool {
        self.resource_status == READY && self.tasks().is_empty()
    }

    /// Whether waiting is pointless. A failed task under another status may still be retried by the platform.
    fn has_failed(&self) -> bool {
        match self.resource_status.as_str() {
            ERROR | "SUSPENDED" => true,
            READY => !self.tasks().is_empty() && self.tasks().iter().all(Task::has_failed),
            _ => false,
        }
    }

    /// The status and each task, one a line.
    fn describe(&self) -> String {
        self.tasks().iter().fold(self.resource_status.clone(), |text, task| format!("{text}\n- {}", task.describe()))
    }

    fn failure(&self) -> Error {
        let silence = if self.tasks().is_empty() { ", and OVHcloud gives no detail" } else { "" };
        Error::new(ErrorKind::Other, format!("{} is in status {}{silence}", self.id, self.describe()))
    }

    /// How far a creation or a change has come.
    pub fn progress(&self) -> Result<Progress<()>> {
        if self.has_failed() || self.resource_status == "DELETING" {
            return Err(self.failure());
        }
        Ok(if self.is_finished() { Progress::Done(()) } else { Progress::Pending(self.describe()) })
    }

    /// Of an object that is being deleted and is still there.
    pub fn lingering(&self) -> Result<Progress<()>> {
        if self.has_failed() { Err(self.failure()) } else { Ok(Progress::Pending(self.describe())) }
    }
}
