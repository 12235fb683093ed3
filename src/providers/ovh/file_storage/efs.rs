//! The shares of Enterprise File Storage, with their access rules, snapshots and paths.

use super::{Labels, PATIENCE, PATIENCE_WITHOUT_UPDATES, SHARE_STATUS, resized, without_null};
use crate::planning::consequences;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const SHARES: Flat = Flat::new("storage/netapp/{service_name}/share", "id").status(SHARE_STATUS);
const SNAPSHOTS: Flat = Flat::new("storage/netapp/{service_name}/share/{share_id}/snapshot", "id").status(SHARE_STATUS);
const ACLS: Flat = Flat::new("storage/netapp/{service_name}/share/{share_id}/acl", "id").status(Status {
    field: "status",
    ready: &["active"],
    failed: &["error"],
    gone: &[],
});

#[derive(Model)]
#[tf(camel_case)]
struct InService {
    /// The id of the Enterprise File Storage service.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
    /// The id that OVHcloud gave it.
    id: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// `available` or, for an access rule, `active`, unless work on it is under way or has failed.
    #[tf(volatile)]
    status: Field<String>,
}

#[derive(Model)]
struct InShare {
    #[tf(flatten)]
    service: InService,
    /// The share's id.
    #[tf(required, replace, local, non_empty)]
    share_id: Field<String>,
}

/// Upstream plans an update for every change, so its users do not expect to lose anything by one.
fn require_acceptance_of_loss<T: Resource>(planned: &T, plan: &Plan<T>, expected: &[&str]) {
    let Some(prior) = &plan.prior else { return };
    let replacing = consequences::of(T::schema(), &prior.to_value(), &planned.to_value(), false).replacing;
    for name in replacing.into_iter().filter(|name| !expected.contains(name)) {
        let what = format!(
            "`{name}` differs from what the object was made with, so this plan replaces it and loses its files. \
             Upstream never applied such a change. To keep the object, configure the value that is in state."
        );
        plan.require_acceptance(name, what);
    }
}

/// A share of Enterprise File Storage: a volume that hosts mount over NFS.
#[derive(Model)]
#[tf(camel_case)]
pub struct Share {
    #[tf(flatten)]
    service: InService,
    #[tf(flatten)]
    labels: Labels,
    /// The protocol by which it is mounted.
    #[tf(required, replace, one_of = ["NFS"])]
    protocol: Field<String>,
    /// The size in GB. It can grow, and shrink as far as its files allow.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// The last part of the paths from which it is mounted.
    #[tf(optional, computed, replace)]
    mount_point_name: Field<String>,
    /// The snapshot whose files it starts with.
    #[tf(optional, computed, replace, wire = "snapshotID")]
    snapshot_id: Field<String>,
}

impl Managed for Share {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_storage_efs_share",
        Upstream::Framework,
        Loses::Data("the share's files"),
        "index/StorageEfsShare",
    )
    .identity(&["service_name", "id"])
    .timeouts(PATIENCE)
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&SHARES, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        body.as_object_mut().and_then(|fields| fields.remove("size"));
        self.labels.send_emptied(body, live);
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        Ok(self.absorb(&without_null(object, &["mountPointName", "protocol", "snapshotID"]))?)
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        require_acceptance_of_loss(self, plan, &["service_name"]);
        Ok(())
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open_update(self, prior, cx).await?;
        job.send_update(self, prior).await?;
        let (id, size) = (job.id(self), self.size.or_default());
        let live = job.remote.get(&id).await?;
        if self.size == prior.size {
            return job.take(self, &live);
        }
        // A resize that an earlier run started must end first, and may be this very one.
        let live = if live["status"].as_str().is_some_and(|it| ["extending", "shrinking"].contains(&it)) {
            job.remote.ready(&id, live).await?
        } else {
            live
        };
        if let Some(current) = live["size"].as_i64().filter(|current| *current != size) {
            let action = if size < current { "shrink" } else { "extend" };
            SHARES.of(self, cx)?.act(Method::POST, &[&id, action], &json!({ "size": size })).await.at("size")?;
        }
        let live = resized(&job, &id, size).await?;
        job.take(self, &live)
    }
}

/// Lets hosts mount a share of Enterprise File Storage.
#[derive(Model)]
#[tf(camel_case)]
pub struct Acl {
    #[tf(flatten)]
    share: InShare,
    /// The hosts: an address, or a network in CIDR notation.
    #[tf(required, replace, non_empty, apply = spelling::address)]
    access_to: Field<String>,
    /// Whether they may only read, or write too.
    #[tf(required, replace, one_of = ["ro", "rw"])]
    access_level: Field<String>,
    /// What `access_to` is. Always `ip`.
    access_type: Field<String>,
}

impl Managed for Acl {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_storage_efs_share_acl", Upstream::Framework, Loses::Nothing, "index/StorageEfsShareAcl")
            .identity(&["service_name", "share_id", "id"])
            .timeouts(PATIENCE_WITHOUT_UPDATES)
            .adds(&["timeouts"])
            .deleted_first();
    const REST: Rest = Rest::object(&ACLS, Proof::None);
}

/// A snapshot of a share of Enterprise File Storage.
#[derive(Model)]
pub struct Snapshot {
    #[tf(flatten)]
    share: InShare,
    #[tf(flatten)]
    labels: Labels,
    /// Where its files can be read, within the mounted share.
    path: Field<String>,
    /// Who took it: `manual`, `automatic` or `system`.
    r#type: Field<String>,
}

impl Managed for Snapshot {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_storage_efs_share_snapshot",
        Upstream::Framework,
        Loses::Data("the files as they were when it was taken"),
        "index/StorageEfsShareSnapshot",
    )
    .identity(&["service_name", "share_id", "id"])
    .timeouts(PATIENCE)
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&SNAPSHOTS, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        self.labels.send_emptied(body, live);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        require_acceptance_of_loss(self, plan, &[]);
        Ok(())
    }
}

#[derive(Model)]
struct AccessPath {
    /// The path's id.
    id: Field<String>,
    /// What to mount, as `HOST:/PATH`.
    path: Field<String>,
    /// Whether OVHcloud recommends this path over the share's others.
    preferred: Field<bool>,
}

/// Reads one of the paths from which a share of Enterprise File Storage is mounted.
#[derive(Model)]
pub struct AccessPathLookup {
    #[tf(flatten, only = ["service_name", "share_id"])]
    share: InShare,
    #[tf(flatten, with = (["id"], Attribute::required))]
    access_path: AccessPath,
}

impl Lookup for AccessPathLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_storage_efs_share_access_path",
        Upstream::Framework,
        "index/getStorageEfsShareAccessPath",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("storage/netapp/{service_name}/share/{share_id}/accessPath/{id}");
}

/// Lists the paths from which a share of Enterprise File Storage is mounted.
#[derive(Model)]
pub struct AccessPathList {
    #[tf(flatten, only = ["service_name", "share_id"])]
    share: InShare,
    /// The paths.
    #[tf(set, reads = "items")]
    access_paths: Field<Vec<AccessPath>>,
}

impl Lookup for AccessPathList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_storage_efs_share_access_paths",
        Upstream::Framework,
        "index/getStorageEfsShareAccessPaths",
    );
    const DIALECT: &'static dyn Dialect = &Reading::list("storage/netapp/{service_name}/share/{share_id}/accessPath");
}
