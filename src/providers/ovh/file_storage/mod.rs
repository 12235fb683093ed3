//! Storage that is mounted over a network: NAS-HA, Cloud Disk Array, Enterprise File Storage, and Public Cloud's
//! shares in API v1.

mod ceph;
mod efs;
mod nasha;
mod project_share;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<nasha::Partition>();
    registry.resource::<nasha::Access>();
    registry.resource::<nasha::Schedule>();
    registry.data_source::<nasha::NasLookup>();
    registry.data_source::<nasha::PartitionLookup>();
    registry.resource::<ceph::Acl>();
    registry.data_source::<ceph::ClusterLookup>();
    registry.resource::<efs::Share>();
    registry.resource::<efs::Acl>();
    registry.resource::<efs::Snapshot>();
    registry.data_source::<efs::AccessPathLookup>();
    registry.data_source::<efs::AccessPathList>();
    registry.resource::<project_share::Share>();
    registry.resource::<project_share::ShareNetwork>();
}

const PATIENCE: Timeouts = Timeouts::minutes(20);
const PATIENCE_WITHOUT_UPDATES: Timeouts = Timeouts { update: None, ..PATIENCE };

/// Of shares and their snapshots, which OpenStack Manila keeps behind both products.
const SHARE_STATUS: Status = Status {
    field: "status",
    ready: &["available"],
    failed: &["error", "error_deleting", "extending_error", "shrinking_error", "shrinking_possible_data_loss_error"],
    gone: &["deleted"],
};

#[derive(Model)]
struct Labels {
    /// A name for people. It need not be unique.
    #[tf(optional, computed)]
    name: Field<String>,
    /// What it is for.
    #[tf(optional, computed)]
    description: Field<String>,
}

impl Labels {
    /// An empty text is otherwise left to the server, which would keep the old one.
    fn send_emptied(&self, body: &mut Json, live: &Json) {
        for (key, planned) in [("name", &self.name), ("description", &self.description)] {
            if planned.is_known() && planned.text().is_empty() && live[key].as_str().is_some_and(|it| !it.is_empty()) {
                body[key] = "".into();
            }
        }
    }
}

/// A share that no longer shows what it was made from has not changed, and must not be replaced for it.
fn without_null(share: &Json, origins: &[&str]) -> Json {
    let fields = share.as_object().into_iter().flatten();
    let told = fields.filter(|(key, value)| !(value.is_null() && origins.contains(&key.as_str())));
    told.map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// Waits until a resize has taken effect, which neither a task nor a status may show at first.
async fn resized(job: &Job<'_>, id: &str, size: i64) -> Result<Json> {
    let poll = || async {
        let live = job.remote.get(id).await?;
        Ok(match job.remote.progress(&live)? {
            Progress::Pending(status) => Progress::Pending(status),
            Progress::Done(()) if live["size"] == size => Progress::Done(live),
            Progress::Done(()) => Progress::Pending(format!("{} GB", live["size"])),
        })
    };
    Ok(wait::until(&format!("the {} to have {size} GB", job.remote.noun()), poll).await?)
}
