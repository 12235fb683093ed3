//! Copies of disks: an instance's snapshot, a volume's backup, and the workflow that takes snapshots on a schedule.

use super::catalogue::Image;
use crate::providers::ovh::cloud_network::parts::{InRegion, refuse_choosing, take_keeping, without_update};
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;

const SNAPSHOT_STATUS: Status = Status { field: "status", ready: &["active"], failed: &["killed"], gone: &["deleted"] };
const SNAPSHOTS: Indirect = Indirect::new(
    Flat::new("cloud/project/{service_name}/snapshot", "id").status(SNAPSHOT_STATUS),
    Answer::Id("snapshotId"),
)
.created_at("cloud/project/{service_name}/instance/{instance_id}/snapshot");
const BACKUPS: Flat = Flat::new("cloud/project/{service_name}/region/{region_name}/volumeBackup", "id")
    .status(Status { field: "status", ready: &["ok"], failed: &["error"], gone: &[] });
const WORKFLOWS: Flat = Flat::new("cloud/project/{service_name}/region/{region_name}/workflow/backup", "id");

/// An image of an instance's disk, from which other instances can be made.
#[derive(Model)]
pub struct Snapshot {
    #[tf(flatten)]
    project: InProject,
    /// The instance to copy.
    #[tf(required, replace, unsent, unreadable, non_empty)]
    instance_id: Field<String>,
    /// The snapshot's name. A change that is made outside is not followed.
    #[tf(required, replace, non_empty, sends = "snapshotName")]
    name: Field<String>,
    #[tf(flatten, except = ["id", "name"])]
    image: Image,
}

impl Managed for Snapshot {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_instance_snapshot",
        Upstream::Framework,
        Loses::Data("the copy of the disk that it holds"),
        "CloudProject/InstanceSnapshot",
    )
    .identity(&[PROJECT, "id"])
    .optional_upstream(&[PROJECT])
    .timeouts(without_update(120))
    .adds(&["timeouts"])
    .immutable();
    const REST: Rest = Rest::object(&SNAPSHOTS, Proof::None);

    fn take(&mut self, object: &Json) -> Result<()> {
        take_keeping(self, object, &["name"])
    }

    fn could_be(&self, object: &Json) -> bool {
        object["name"] == self.name.text()
    }
}

/// A copy of a volume, kept in object storage.
#[derive(Model)]
#[tf(camel_case)]
pub struct VolumeBackup {
    #[tf(flatten)]
    place: InRegion,
    /// The volume to copy.
    #[tf(required, replace, non_empty)]
    volume_id: Field<String>,
    /// The backup's name. A change that is made outside is not followed.
    #[tf(optional, computed, replace)]
    name: Field<String>,
    /// The region that it is in.
    region: Field<String>,
    /// Its size, in GB.
    size: Field<i64>,
    /// `ok`, `creating`, `restoring`, `deleting` or `error`.
    status: Field<String>,
    /// When it was made.
    creation_date: Field<String>,
}

impl Managed for VolumeBackup {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_volume_backup",
        Upstream::Framework,
        Loses::Data("the copy of the volume that it holds"),
        "CloudProject/VolumeBackup",
    )
    .identity(InRegion::IDENTITY)
    .optional_upstream(&[PROJECT])
    .timeouts(without_update(30))
    .adds(&["timeouts"])
    .immutable();
    const REST: Rest = Rest::object(&BACKUPS, Proof::None);

    fn take(&mut self, object: &Json) -> Result<()> {
        take_keeping(self, object, &["name"])
    }

    fn could_be(&self, object: &Json) -> bool {
        self.name.non_empty().is_none_or(|name| object["name"] == name)
    }
}

/// Takes snapshots of an instance on a schedule.
#[derive(Model)]
#[tf(camel_case)]
pub struct Workflow {
    #[tf(flatten)]
    place: InRegion,
    /// The instance to copy.
    #[tf(required, replace, non_empty)]
    instance_id: Field<String>,
    /// The workflow's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// When to take a snapshot, as a cron pattern.
    #[tf(required, replace, non_empty)]
    cron: Field<String>,
    /// How many snapshots to keep.
    #[tf(required, replace)]
    rotation: Field<i64>,
    /// Ends the workflow after so many runs. By default it never ends.
    #[tf(optional, replace, omit_empty, unreadable)]
    max_execution_count: Field<i64>,
    /// The name that OVHcloud gives the snapshots.
    #[tf(optional, computed, replace, unsent)]
    backup_name: Field<String>,
    /// When the workflow was created.
    created_at: Field<String>,
}

impl Managed for Workflow {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_workflow_backup",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProject/WorkflowBackup",
    )
    .identity(InRegion::IDENTITY)
    .immutable();
    const REST: Rest = Rest::object(&WORKFLOWS, Proof::None);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if self.backup_name.text() == self.name.text() { Ok(()) } else { refuse_choosing("backup_name", plan) }
    }
}
