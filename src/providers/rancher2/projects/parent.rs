//! The cluster and the project that an object is in.

use crate::clients::rancher2::Client;
use crate::clients::rancher2::clusters::{describe, is_met};
use crate::clients::rancher2::norman::CLUSTERS;
use crate::engine::prelude::*;
use crate::transport::wait::{self, Progress};

/// A project's id is `CLUSTER:PROJECT`.
pub fn cluster_of(project_id: &str) -> &str {
    project_id.split_once(':').map_or(project_id, |(cluster, _)| cluster)
}

/// Whether the id goes on after the cluster's.
pub fn names_project(project_id: &str) -> bool {
    project_id.split_once(':').is_some_and(|(cluster, project)| !cluster.is_empty() && !project.is_empty())
}

/// Fails, or else waits, while a cluster is being made or changed.
pub async fn require_active_cluster(client: &Client, id: &str, waits: bool) -> transport::Result<()> {
    let poll = || async {
        let cluster = client.objects(&CLUSTERS).get(id).await?;
        if is_met(&cluster, "Updated") {
            return Ok(Progress::Done(()));
        }
        if waits {
            return Ok(Progress::Pending(describe(&cluster)));
        }
        let message = format!("the cluster {id} is not ready ({})", describe(&cluster));
        Err(transport::Error::new(ErrorKind::Other, message).with_hint("Set `wait_for_cluster = true` to wait for it."))
    };
    wait::until(&format!("the cluster {id} to be ready"), poll).await
}

/// Upstream's import ids are `PROJECT_ID.ID`, in some types after `NAMESPACE.`, which `ID` repeats.
pub fn from_dotted(import_id: &str) -> Option<String> {
    let (head, rest) = import_id.split_once('.').filter(|_| !import_id.contains('/'))?;
    let after_namespace = rest.split_once('.').filter(|_| !head.contains(':'));
    let (project_id, id) = after_namespace.unwrap_or((head, rest));
    Some(format!("{project_id}/{id}"))
}
