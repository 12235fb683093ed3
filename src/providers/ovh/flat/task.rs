//! The background work that a write may start. Each product has its own words for the same thing.

use crate::clients::ovh::{Collection, id_text};
use crate::model::Json;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

const ID_FIELDS: [&str; 3] = ["taskId", "operationId", "id"];
const STATUS_FIELDS: [&str; 2] = ["status", "state"];
const MESSAGE_FIELDS: [&str; 4] = ["comment", "details", "message", "errorMessage"];
/// From the products' published models, in any letter case. Any other status may still move.
const DONE: [&str; 3] = ["completed", "done", "success"];
const FAILED: [&str; 11] = [
    "canceled",
    "cancelled",
    "customerError",
    "denied",
    "error",
    "failed",
    "failure",
    "in-error",
    "ovhError",
    "problem",
    "revoked",
];

pub struct Task(String);

impl Task {
    pub fn of(reply: &Json) -> Option<Self> {
        let id = ID_FIELDS.iter().find_map(|field| id_text(&reply[field]))?;
        first_text(reply, &STATUS_FIELDS).map(|_| Self(id))
    }

    /// Some products drop a task once it is done, so the caller must still look at the object.
    pub async fn finish(&self, tasks: &Collection) -> Result<()> {
        let poll = || async {
            let task = tasks.read(&[&self.0], &[]).await.or_absent()?;
            task.map_or(Ok(Progress::Done(())), |task| self.progress(&task))
        };
        wait::until(&format!("task {} to end", self.0), poll).await
    }

    /// Waits until the task names the object that it makes, which may be long before it ends.
    pub async fn reveal(&self, field: &str, first_sight: Json, tasks: &Collection) -> Result<String> {
        if let Some(id) = id_text(&first_sight[field]) {
            return Ok(id);
        }
        let poll = || async {
            let task = tasks.read(&[&self.0], &[]).await?;
            Ok(match (id_text(&task[field]), self.progress(&task)) {
                (Some(id), _) => Progress::Done(Ok(id)),
                (None, Err(failure)) => Progress::Done(Err(failure)),
                (None, Ok(Progress::Pending(seen))) => Progress::Pending(seen),
                (None, Ok(Progress::Done(()))) => return Err(Error::new(ErrorKind::Other, "it ended and names none")),
            })
        };
        // The create was accepted, so unless the task itself says that it failed, the object may exist.
        let revealed = wait::until(&format!("task {} to name the new object", self.0), poll).await;
        revealed.map_err(|error| error.with_kind(ErrorKind::ReplyLost))?
    }

    fn progress(&self, task: &Json) -> Result<Progress<()>> {
        let status = first_text(task, &STATUS_FIELDS).unwrap_or_default();
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(status));
        if is_among(&FAILED) {
            let words = first_text(task, &MESSAGE_FIELDS).unwrap_or("OVHcloud gives no detail");
            return Err(Error::new(ErrorKind::Other, format!("task {} ended in status {status}: {words}", self.0)));
        }
        Ok(if is_among(&DONE) { Progress::Done(()) } else { Progress::Pending(status.to_owned()) })
    }
}

fn first_text<'a>(object: &'a Json, fields: &[&str]) -> Option<&'a str> {
    fields.iter().find_map(|field| object[field].as_str().filter(|text| !text.is_empty()))
}
