//! Waiting for the tasks that someone else, or an earlier run, has started on a service.

use crate::clients::ovh::Collection;
use crate::providers::ovh::prelude::*;

/// Ends once `service` has no task of this `kind` in one of the `statuses`, which are in the order that a task takes.
pub async fn wait_for_earlier(
    services: &Collection,
    service: &str,
    kind: (&str, &str),
    statuses: &[&str],
) -> transport::Result<()> {
    let poll = || async {
        for status in statuses {
            let [kind, status] = [kind, ("status", status)].map(|(name, value)| (name.to_owned(), value.to_owned()));
            if let Some(task) = services.read(&[service, "task"], &[&kind, &status]).await?.get(0) {
                return Ok(Progress::Pending(format!("task {task} is in status {}", status.1)));
            }
        }
        Ok(Progress::Done(()))
    };
    wait::until(&format!("earlier tasks on {service} to end"), poll).await
}
