//! Waiting for clusters and node pools, which show a write only some time after they have accepted it.

use std::time::Duration;

use super::{CLUSTERS, InCluster};
use crate::engine::{Item, Remote};
use crate::providers::ovh::prelude::*;

/// How long a new object may stay unknown to the API.
const TIME_TO_APPEAR: Duration = Duration::from_mins(2);
/// How long an object may keep its old status after a write.
pub const TIME_TO_BEGIN: Duration = Duration::from_secs(5);

/// Creates an object, and waits until it is ready.
pub async fn create(item: &mut dyn Item, call: &Call) -> Result<()> {
    let mut job = Job::open(item, Purpose::Create, call).await?;
    job.send_create(item).await?;
    let id = job.id(item);
    let poll = || async {
        let found = job.remote.get(&id).await.or_absent()?;
        Ok(found.map_or_else(|| Progress::Pending("it is not shown yet".into()), Progress::Done))
    };
    let first_sight = wait::until("the new object to be shown", poll);
    let ready = job.remote.ready(&id, operation::at_most(TIME_TO_APPEAR, first_sight).await?).await?;
    job.take(item, &ready)
}

/// Waits until the object is being worked on, or until it is not, and gives it.
pub async fn until_busy_is(wanted: bool, remote: &dyn Remote, id: &str) -> transport::Result<Json> {
    let poll = || async {
        let object = remote.get(id).await?;
        let is_busy = matches!(remote.progress(&object), Ok(Progress::Pending(_)));
        let status = object["status"].as_str().unwrap_or_default().to_owned();
        Ok(if is_busy == wanted { Progress::Done(object) } else { Progress::Pending(status) })
    };
    wait::until(&format!("work on {id} to {}", if wanted { "begin" } else { "end" }), poll).await
}

/// Waits for the work that a write has started, if any begins within `time_to_begin`.
pub async fn after_write(remote: &dyn Remote, id: &str, time_to_begin: Duration) -> transport::Result<Json> {
    match operation::at_most(operation::hastened(time_to_begin), until_busy_is(true, remote, id)).await {
        Err(error) if !error.is(ErrorKind::Timeout) => Err(error),
        _ => remote.finish(id, Json::Null).await,
    }
}

impl InCluster {
    /// Waits until the cluster has redeployed its control plane with a new setting.
    pub async fn redeployed(&self, time_to_begin: Duration, call: &Call) -> Result<()> {
        after_write(&CLUSTERS.of(self, call)?, self.kube_id.text(), time_to_begin).await?;
        Ok(())
    }
}
