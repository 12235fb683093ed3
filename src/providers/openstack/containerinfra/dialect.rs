//! Magnum, for the engine. Its API answers before the conductor has done anything, even stored a new object.

use std::time::Duration;

use async_trait::async_trait;
use tokio::time::Instant;

use crate::engine::{Errand, Refusal, Remote};
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::text;

/// How long the conductor may take to store what the API has accepted.
const TIME_TO_APPEAR: Duration = Duration::from_mins(2);
const NODE_GROUPS_SINCE: Microversion = Microversion(1, 9);
const NO_NODES_SINCE: Microversion = Microversion(1, 10);

pub const TEMPLATES: Refined = Refined(kind("clustertemplates", "cluster_template", "clustertemplates"), Objects::open);
pub const CLUSTERS: Refined = Refined(kind("clusters", "cluster", "clusters").detailed(), Objects::open);
pub const NODE_GROUPS: Refined =
    Refined(kind("clusters/{cluster_id}/nodegroups", "node_group", "nodegroups"), Objects::open);

const fn kind(path: &'static str, singular: &'static str, plural: &'static str) -> Kind {
    Kind::new(ServiceType::ContainerInfra, path, singular, plural).unwrapped().identified_by("uuid")
}

/// A cluster is stored before its node groups and removed after them, and Magnum cannot show it without them.
async fn once_whole<T, F>(read: impl Fn() -> F + Send + Sync) -> transport::Result<T>
where
    T: Send,
    F: Future<Output = transport::Result<T>> + Send,
{
    let deadline = Instant::now() + TIME_TO_APPEAR;
    let is_partial = |error: &transport::Error| {
        error.status == Some(400) && error.message.contains("master_count") && Instant::now() < deadline
    };
    wait::while_busy("Magnum to show the cluster", is_partial, read).await
}

struct Objects {
    all: Collection,
    /// For a node group.
    cluster_id: Option<String>,
}

impl Objects {
    fn open(all: Collection, errand: Errand<'_>) -> Box<dyn Remote> {
        let cluster_id = all.kind().parents().next().map(|parent| errand.object.get(parent).as_id_part());
        let is_emptied = errand.purpose != Purpose::Read && errand.object.get("node_count").as_integer() == Some(0);
        let all = match (is_emptied, &cluster_id) {
            (true, _) => all.at(NO_NODES_SINCE),
            (false, Some(_)) => all.at(NODE_GROUPS_SINCE),
            (false, None) => all,
        };
        Box::new(Self { all, cluster_id })
    }

    fn is_cluster(&self) -> bool {
        self.all.kind().path == CLUSTERS.0.path
    }

    /// A cluster's own `node_count` is that of all its groups, and the argument is about the default one.
    async fn default_group(&self, id: &str) -> transport::Result<Option<Json>> {
        let groups =
            match self.all.service().at(NODE_GROUPS_SINCE).collection(NODE_GROUPS.0).under(id).list(NO_FILTER).await {
                Err(refusal) if refusal.status == Some(406) => Vec::new(),
                groups => groups?,
            };
        Ok(groups.into_iter().find(|group| group["is_default"] == true && group["role"] != "master"))
    }

    async fn act(&self, cluster_id: &str, action: &str, body: &Json) -> transport::Result<()> {
        let service = self.all.service();
        let service = service.at(service.microversion().unwrap_or(NODE_GROUPS_SINCE));
        let request = service.request(Method::POST, &[CLUSTERS.0.path, cluster_id, "actions", action])?;
        service.send(request.json(body)).await?.json::<Json>().map(drop)
    }

    /// Values travel as text or whole numbers, and null removes one.
    async fn patch(&self, id: &str, changes: &Json) -> transport::Result<Json> {
        let operation = |(key, value): (&String, &Json)| match value {
            Json::Null => json!({"op": "remove", "path": format!("/{key}")}),
            Json::String(_) | Json::Number(_) => json!({"op": "replace", "path": format!("/{key}"), "value": value}),
            other => json!({"op": "replace", "path": format!("/{key}"), "value": other.to_string()}),
        };
        let operations: Json = changes.as_object().into_iter().flatten().map(operation).collect();
        self.all.call(self.all.request(Method::PATCH, &[id])?.json(&operations).repeatable(true)).await
    }

    /// Waits until the object shows the `changes` and is at rest, or has failed since it was as `before`.
    async fn showing(&self, id: &str, changes: &Json, before: &Json) -> transport::Result<Json> {
        let poll = || async {
            let object = self.get(id).await?;
            let is_shown = changes.as_object().into_iter().flatten().all(|(key, value)| object[key] == *value);
            let is_unchanged = ["status", "updated_at"].iter().all(|key| object[key] == before[key]);
            Ok(match self.progress(&object) {
                Ok(Progress::Done(())) if is_shown => Progress::Done(object),
                Err(failure) if !is_unchanged => return Err(failure),
                _ => Progress::Pending(text(&object["status"]).to_owned()),
            })
        };
        wait::until(&format!("the {} to finish its change", self.noun()), poll).await
    }

    /// The conductor silently drops a change to an object that is at work. One that has failed may take it.
    async fn at_rest(&self, id: &str, live: &Json) -> transport::Result<Json> {
        if self.progress(live).is_ok() { self.ready(id, live.clone()).await } else { Ok(live.clone()) }
    }

    async fn resize(&self, id: &str, count: &Json, live: &Json) -> transport::Result<Json> {
        let (live, mut body) = (self.at_rest(id, live).await?, json!({"node_count": count}));
        if live["node_count"] == *count {
            return Ok(live);
        }
        let changes = body.clone();
        if self.cluster_id.is_some() {
            body["nodegroup"] = id.into();
        }
        self.act(self.cluster_id.as_deref().unwrap_or(id), "resize", &body).await?;
        self.showing(id, &changes, &live).await?;
        // A cluster's status was read before its count, so it may be from before the resize.
        self.ready(id, self.get(id).await?).await
    }

    async fn upgrade(&self, id: &str, template: &Json, live: &Json) -> transport::Result<Json> {
        let live = self.at_rest(id, live).await?;
        if live["cluster_template_id"] == *template {
            return Ok(live);
        }
        // The API waits for the conductor here, so the status has changed by its reply. The batch size is
        // the default, but some releases fail without it.
        self.act(id, "upgrade", &json!({"cluster_template": template, "max_batch_size": 1})).await?;
        self.ready(id, self.get(id).await?).await
    }

    async fn bound(&self, id: &str, bounds: Json, live: Json) -> transport::Result<Json> {
        if bounds.as_object().into_iter().flatten().all(|(key, value)| live[key] == *value) {
            return Ok(live);
        }
        let live = self.at_rest(id, &live).await?;
        self.patch(id, &bounds).await?;
        self.showing(id, &bounds, &live).await
    }
}

#[async_trait]
impl Remote for Objects {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let mut object = time::with_go_zeros(once_whole(|| self.all.get(id)).await?, &["updated_at"]);
        if self.is_cluster()
            && let Some(group) = self.default_group(text(&object["uuid"])).await?
        {
            object["node_count"] = group["node_count"].clone();
            // A resize shows in the group before it does in the cluster.
            if group["status"] == "UPDATE_IN_PROGRESS" && text(&object["status"]).ends_with("_COMPLETE") {
                object["status"] = group["status"].clone();
            }
        }
        Ok(object)
    }

    /// Magnum takes no filters, and lists only a summary of each node group.
    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        let mut found = once_whole(|| self.all.list(NO_FILTER)).await?;
        found.retain(|object| query.iter().all(|(key, value)| object[key] == *value));
        for object in found.iter_mut().filter(|_| self.cluster_id.is_some()) {
            *object = self.get(text(&object["uuid"])).await?;
        }
        Ok(found)
    }

    /// A node group's count must be within its bounds at every step, so they widen first and narrow last.
    async fn update(&self, id: &str, live: &Json, body: Json) -> transport::Result<Json> {
        if self.all.kind().path == TEMPLATES.0.path {
            // The reply to a patch has the time of the change before it.
            self.patch(id, &body).await?;
            return self.get(id).await;
        }
        let mut live = live.clone();
        if let Some(template) = body.get("cluster_template_id") {
            live = self.upgrade(id, template, &live).await?;
        }
        let count = live["node_count"].as_i64();
        let bounds = |is_widening: bool| -> Json {
            let widens = |key: &str, bound: &Json| match key {
                "min_node_count" => Some(bound.as_i64() <= count),
                "max_node_count" => Some(bound.is_null() || bound.as_i64() >= count),
                _ => None,
            };
            let changes = body.as_object().into_iter().flatten();
            changes
                .filter(|(key, bound)| widens(key, bound) == Some(is_widening))
                .map(|(key, it)| (key, it.clone()))
                .collect()
        };
        live = self.bound(id, bounds(true), live).await?;
        if let Some(count) = body.get("node_count") {
            live = self.resize(id, count, &live).await?;
        }
        self.bound(id, bounds(false), live).await
    }

    /// A template is refused with 400 while a cluster has it.
    fn refusal(&self, error: &transport::Error) -> Refusal {
        if error.message.contains("is referenced by") { Refusal::InUse } else { Refusal::Final }
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        match text(&object["status"]) {
            status if status.ends_with("_FAILED") => {
                let message = format!("Magnum reports the status {status}: {}", text(&object["status_reason"]));
                Err(transport::Error::new(ErrorKind::Other, message))
            }
            status if status.ends_with("_IN_PROGRESS") => Ok(Progress::Pending(status.to_owned())),
            _ => Ok(Progress::Done(())),
        }
    }

    async fn finish(&self, id: &str, mut latest: Json) -> transport::Result<Json> {
        if latest["created_at"].is_null() {
            let deadline = Instant::now() + TIME_TO_APPEAR;
            let is_early = |error: &transport::Error| error.is(ErrorKind::NotFound) && Instant::now() < deadline;
            latest =
                wait::while_busy(&format!("Magnum to store the {}", self.noun()), is_early, || self.get(id)).await?;
        }
        self.ready(id, time::with_go_zeros(latest, &["updated_at"])).await
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        let failure = |object: &Json| self.progress(object).err().filter(|_| object["status"] == "DELETE_FAILED");
        self.gone_unless(id, &failure).await
    }
}
