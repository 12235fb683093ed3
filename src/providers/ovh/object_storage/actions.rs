//! `ovh_cloud_project_storage_replication_job` and `ovh_cloud_project_region_storage_presign`.

use super::Place;
use super::dialect::Storage;
use crate::providers::ovh::prelude::*;

const JOBS: Storage =
    Storage::Action("cloud/project/{service_name}/region/{region_name}/storage/{container_name}/job/replication", "id");
const SIGNING: Storage =
    Storage::Action("cloud/project/{service_name}/region/{region_name}/storage/{name}/presign", "url");

/// Starts copying the objects that a bucket held before it got its replication rules. It does not wait for the
/// copies, and destroying it does nothing.
#[derive(Model)]
pub struct ReplicationJob {
    #[tf(flatten)]
    place: Place,
    /// The name of the bucket to copy from.
    #[tf(required, replace, local, non_empty)]
    container_name: Field<String>,
}

impl Managed for ReplicationJob {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_storage_replication_job",
        Upstream::Framework,
        Loses::Nothing,
        "index/CloudProjectStorageReplicationJob",
    )
    .import_id("")
    .immutable();
    const REST: Rest = Rest::action(&JOBS);
}

/// A URL with which anyone can read or write one object for a time. It is not renewed when it expires, and destroying
/// it does not revoke it.
#[derive(Model)]
#[tf(camel_case)]
pub struct PresignedUrl {
    #[tf(flatten)]
    place: Place,
    /// The bucket's name.
    #[tf(required, replace, local, non_empty)]
    name: Field<String>,
    /// The object's key.
    #[tf(required, replace, unreadable)]
    object: Field<String>,
    /// The version to read, if not the newest.
    #[tf(optional, replace, unreadable, omit_empty)]
    version_id: Field<String>,
    /// `GET` to read the object, or `PUT` to write it.
    #[tf(required, replace, unreadable, one_of = ["GET", "PUT"])]
    method: Field<String>,
    /// For how many seconds the URL works.
    #[tf(required, replace, unreadable)]
    expire: Field<i64>,
    /// The URL, which is as secret as a password.
    #[tf(sensitive_in_full_schema)]
    url: Field<String>,
    /// The headers that a request to it must have.
    signed_headers: Field<Map>,
}

impl Managed for PresignedUrl {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_region_storage_presign",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProject/RegionStoragePresign",
    )
    .import_id("")
    .immutable();
    const REST: Rest = Rest::action(&SIGNING);

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        self.place.project.id.set(jiff::Timestamp::now().as_second().to_string());
        Ok(())
    }
}
