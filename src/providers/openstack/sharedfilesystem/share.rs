//! `openstack_sharedfilesystem_share_v2`

use crate::providers::openstack::shared::holders::Users;
use async_trait::async_trait;

use super::{Common, MARKED, SNAPSHOTS, kind};
use crate::engine::{Refusal, Remote};
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::metadata::Claimed;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::text;

pub(super) const SHARES: Refined =
    Refined(kind("shares", "share", "shares").detailed().vague_when_gone(), |all, _| Box::new(Shares(all)));

/// A file system that several instances can mount.
#[derive(Model)]
pub struct Share {
    #[tf(flatten, with = (["name"], Attribute::required))]
    common: Common,
    /// The protocol by which it is mounted.
    #[tf(required, replace, one_of_any_case = ["CEPHFS", "CIFS", "GLUSTERFS", "HDFS", "MAPRFS", "NFS"])]
    share_proto: Field<String>,
    /// Its size, in GiB. Manila refuses to shrink it below what it holds.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// The name or id of its share type. By default the cloud's.
    #[tf(optional, computed, replace, reads = "share_type_name")]
    share_type: Field<String>,
    /// The snapshot that it starts as.
    #[tf(optional, replace, omit_empty)]
    snapshot_id: Field<String>,
    /// The share network, for a type whose back end starts share servers.
    #[tf(optional, computed, replace)]
    share_network_id: Field<String>,
    /// Its availability zone.
    #[tf(optional, computed, replace)]
    availability_zone: Field<String>,
    /// Whether all projects can see it. Usually needs an administrator.
    #[tf(default = false)]
    is_public: Field<bool>,
    #[tf(flatten)]
    metadata: Claimed,
    /// The addresses at which it can be mounted.
    export_locations: Field<Vec<ExportLocation>>,
    /// Whether it has replicas.
    has_replicas: Field<bool>,
    /// How it can be replicated, if at all.
    replication_type: Field<String>,
    /// The back end that holds it. Only an administrator sees this.
    host: Field<String>,
    /// The share server that exports it. Only an administrator sees this.
    share_server_id: Field<String>,
}

#[derive(Model)]
struct ExportLocation {
    /// What to mount.
    path: Field<String>,
    /// `"true"` for the addresses that the back end recommends.
    preferred: Field<String>,
}

impl Managed for Share {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_sharedfilesystem_share_v2",
        Upstream::Sdk,
        Loses::Data("all files on the share"),
        "sharedfilesystem/Share",
    )
    .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&SHARES, MARKED).held(
        Held::by(&[&Users::by(SNAPSHOTS, "share_id")])
            .refused(|it| it.message.contains("dependent snapshots"))
            .unmanaged(),
    );

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        Claimed::plan(self, plan);
        Ok(())
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        self.metadata.amend_update(body, &prior.metadata);
    }

    fn take(&mut self, share: &Json) -> Result<()> {
        let type_id = self.share_type.non_empty().filter(|given| share["share_type"] == *given).map(str::to_owned);
        self.absorb(share)?;
        self.share_type = type_id.map_or(self.share_type.clone(), Field::Known);
        self.metadata.refresh();
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        self.metadata.note_import(cx);
        Ok(presence)
    }
}

struct Shares(Collection);

/// Adds to a failure that a status showed what Manila last told the user about the share.
pub(super) async fn explained<T>(
    manila: &Service,
    share_id: &str,
    outcome: transport::Result<T>,
) -> transport::Result<T> {
    match outcome {
        Err(mut failure) if failure.is(ErrorKind::Other) && failure.status.is_none() => {
            let query = [("resource_id", share_id), ("sort_key", "created_at"), ("sort_dir", "desc")];
            let messages = manila.list(&["messages"], "messages", &query).await.unwrap_or_default();
            failure.hint =
                messages.first().map(|latest| format!("Manila's latest message: {}", text(&latest["user_message"])));
            Err(failure)
        }
        outcome => outcome,
    }
}

fn failure(message: String) -> transport::Error {
    transport::Error::new(ErrorKind::Other, message)
}

impl Shares {
    async fn resize(&self, id: &str, live: &Json, size: i64) -> transport::Result<()> {
        // The reply to an earlier attempt may have been lost.
        let idle = if matches!(self.progress(live), Ok(Progress::Pending(_))) {
            &self.ready(id, live.clone()).await?
        } else {
            live
        };
        let Some(old) = idle["size"].as_i64().filter(|old| *old != size) else { return Ok(()) };
        self.0.action(id, if size > old { "extend" } else { "shrink" }, json!({"new_size": size})).await?;
        let done = self.ready(id, self.get(id).await?).await?;
        // Manila reads the size before the status, so without snapshot isolation that may be from before the resize.
        // A back end without room leaves the share available, and as it was.
        match done["size"] == size || self.get(id).await?["size"] == size {
            true => Ok(()),
            false => Err(failure(format!("Manila has left the share at {old} GiB"))),
        }
    }

    async fn change_metadata(&self, id: &str, live: &Json, changes: Map<Json>) -> transport::Result<()> {
        let (removed, set): (Map<Json>, Map<Json>) = changes.into_iter().partition(|(_, value)| value.is_null());
        for key in removed.keys().filter(|key| live["metadata"].get(key).is_some()) {
            self.0.service().send(self.0.request(Method::DELETE, &[id, "metadata", key])?).await?.json::<Json>()?;
        }
        if !set.is_empty() {
            let request = self.0.request(Method::POST, &[id, "metadata"])?.json(&json!({"metadata": set}));
            self.0.service().send(request.repeatable(true)).await?.json::<Json>()?;
        }
        Ok(())
    }
}

#[async_trait]
impl Remote for Shares {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.0)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let mut share = self.0.get(id).await?;
        if !matches!(text(&share["status"]), "creating" | "deleting") {
            let locations =
                self.0.service().list(&["shares", id, "export_locations"], "export_locations", NO_FILTER).await;
            share["export_locations"] = locations?.into();
        }
        Ok(share)
    }

    async fn update(&self, id: &str, live: &Json, body: Json) -> transport::Result<Json> {
        let names = [("name", "display_name"), ("description", "display_description"), ("is_public", "is_public")];
        let fields: Json = names.iter().filter_map(|(ours, theirs)| Some((*theirs, body.get(ours)?.clone()))).collect();
        if fields != json!({}) {
            self.0.update(id, fields).await?;
        }
        if let Some(changes) = body["metadata"].as_object() {
            self.change_metadata(id, live, changes.clone().into_iter().collect()).await?;
        }
        if let Some(size) = body["size"].as_i64() {
            explained(self.0.service(), id, self.resize(id, live, size).await).await?;
        }
        self.get(id).await
    }

    /// Manila answers 403 while a share is busy.
    fn refusal(&self, error: &transport::Error) -> Refusal {
        if error.message.contains("status must be one of") { Refusal::Busy } else { self.0.refusal(error) }
    }

    fn progress(&self, share: &Json) -> transport::Result<Progress<()>> {
        match text(&share["status"]) {
            "available" => Ok(Progress::Done(())),
            status if status.contains("error") => Err(failure(format!("Manila reports the status {status}"))),
            status => Ok(Progress::Pending(status.to_owned())),
        }
    }

    async fn finish(&self, id: &str, latest: Json) -> transport::Result<Json> {
        let share = explained(self.0.service(), id, self.ready(id, latest).await).await?;
        if share.get("export_locations").is_some() { Ok(share) } else { self.get(id).await }
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        let has_failed = |share: &Json| self.progress(share).err().filter(|_| share["status"] == "error_deleting");
        explained(self.0.service(), id, self.gone_unless(id, &has_failed).await).await
    }
}
