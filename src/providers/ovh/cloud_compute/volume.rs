//! `ovh_cloud_project_volume` and its data sources.

use crate::engine::Remote;
use crate::providers::ovh::cloud_network::parts::{InRegion, Scope, refuse_choosing, take_keeping, until_shown};
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::parts::warn_of_shrinking;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::items;

const PATH: &str = "cloud/project/{service_name}/region/{region_name}/volume";
const STATUS: Status = Status {
    field: "status",
    ready: &["available", "in-use"],
    failed: &["error", "error_backing-up", "error_deleting", "error_extending", "error_restoring"],
    gone: &["deleted"],
};
const IN_PROJECT: Flat = Flat::new("cloud/project/{service_name}/volume", "id");
const VOLUMES: Indirect =
    Indirect::new(Flat::new(PATH, "id").status(STATUS), Answer::Operation).changed_at(IN_PROJECT, Some("description"));
const TYPES: [&str; 7] = [
    "classic",
    "classic-luks",
    "classic-multiattach",
    "high-speed",
    "high-speed-luks",
    "high-speed-gen2",
    "high-speed-gen2-luks",
];

/// A disk that outlives instances.
#[derive(Model)]
#[tf(camel_case)]
pub struct Volume {
    #[tf(flatten)]
    place: InRegion,
    /// The zone, which a region with several needs.
    #[tf(optional, computed, replace)]
    availability_zone: Field<String>,
    /// The volume's name.
    #[tf(optional, computed)]
    name: Field<String>,
    /// What the volume is for.
    #[tf(optional, computed, keep_if_absent)]
    description: Field<String>,
    /// Its size in GB, which can only grow.
    #[tf(optional, computed, range = 1..)]
    size: Field<i64>,
    /// Its class of storage. A change that is made outside is not followed.
    #[tf(optional, computed, replace, one_of = TYPES)]
    r#type: Field<String>,
    /// Encrypts the volume, which gives it the LUKS variant of its type.
    #[tf(optional, computed, replace, unreadable)]
    encryption: Field<Encryption>,
    /// The image that a new volume is filled from. A later change leaves the data as it is.
    #[tf(optional, computed, recorded, unreadable)]
    image_id: Field<String>,
    /// The snapshot that a new volume is filled from. A later change leaves the data as it is.
    #[tf(optional, computed, recorded, unreadable)]
    snapshot_id: Field<String>,
    /// The instance to attach the volume to. A change moves it, and `""` detaches it. Attachments that are made
    /// outside are not followed.
    #[tf(optional, computed, unreadable)]
    instance_id: Field<String>,
    /// The same as `id`.
    #[tf(optional, computed, replace, unsent, reads = "id")]
    volume_id: Field<String>,
    /// `available`, `in-use`, or another of OpenStack's statuses.
    #[tf(volatile)]
    status: Field<String>,
    #[tf(flatten, each = unfilled)]
    operation: Operation,
}

#[derive(Model)]
struct Encryption {
    /// Whether the volume is encrypted.
    #[tf(optional, computed)]
    encrypted: Field<bool>,
    /// A key of your own, in the regions that allow one. Without it OVHcloud keeps the key.
    #[tf(optional, computed)]
    kms: Field<CustomerKey>,
}

#[derive(Model)]
#[tf(camel_case)]
struct CustomerKey {
    /// The OKMS domain that holds the key.
    #[tf(optional, computed)]
    domain_id: Field<String>,
    /// The key's id.
    #[tf(optional, computed)]
    service_key_id: Field<String>,
}

/// Upstream's schema has the fields of the operation that makes a volume, and never fills them in.
#[derive(Model)]
struct Operation {
    action: Field<String>,
    created_at: Field<String>,
    started_at: Field<String>,
    completed_at: Field<String>,
    progress: Field<i64>,
    regions: Field<Vec<String>>,
    resource_id: Field<String>,
    sub_operations: Field<Vec<Step>>,
}

#[derive(Model)]
struct Step {
    /// What the step worked on.
    resource_id: Field<String>,
    /// What kind of thing that is.
    resource_type: Field<String>,
}

fn unfilled(mut attribute: Attribute) -> Attribute {
    attribute.description = "Always null.".to_owned();
    attribute
}

impl Volume {
    /// Attaches the volume to an instance or detaches it, unless that is how it is already.
    async fn connect(&self, remote: &dyn Remote, instance: &str, is_wanted: bool, call: &Call) -> Result<()> {
        let id = self.place.project.id.text();
        let is_done = |volume: &Json| items(&volume["attachedTo"]).iter().any(|it| it["id"] == instance) == is_wanted;
        if instance.is_empty() || remote.get(id).await.or_absent()?.as_ref().is_none_or(is_done) {
            return Ok(());
        }
        let (action, body) = (if is_wanted { "attach" } else { "detach" }, json!({ "instanceId": instance }));
        IN_PROJECT.of(self, call)?.act(Method::POST, &[id, action], &body).await.at("instance_id")?;
        until_shown(remote, id, &format!("that it is {action}ed"), is_done).await?;
        Ok(())
    }
}

impl Managed for Volume {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_volume",
        Upstream::Framework,
        Loses::Data("its data"),
        "CloudProject/Volume",
    )
    .identity(InRegion::IDENTITY)
    .optional_upstream(&[PROJECT])
    .timeouts(Timeouts::minutes(20))
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&VOLUMES, Proof::None);

    /// The rest has calls of its own.
    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|name, _| name == "name" || name == "description");
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        take_keeping(self, object, &["type", "availability_zone"])
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        warn_of_shrinking(self, plan);
        let Some(prior) = &plan.prior else { return refuse_choosing("volume_id", plan) };
        let (before, planned) = (prior.to_value(), self.to_value());
        for source in ["image_id", "snapshot_id"].into_iter().filter(|it| before.get(it) != planned.get(it)) {
            let detail = "An existing volume keeps its data. To start again from this source, use `-replace`.";
            plan.warn(source, format!("`{source}` only fills a new volume"), detail);
        }
        let wanted = &plan.config.instance_id;
        if wanted.is_unknown() || wanted.get().is_some_and(|it| it != prior.instance_id.text()) {
            let what = "This plan attaches the volume as `instance_id` says, and detaches it from the instance that it \
                        named before. To leave it where it is, remove `instance_id`.";
            plan.require_acceptance("instance_id", what);
        }
        Ok(())
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let (latest, id) = (job.send_update(self, prior).await?, job.id(self));
        if let Some(&size) = self.size.get().filter(|size| prior.size.get() != Some(size)) {
            let has_size = |volume: &Json| volume["size"] == size;
            if !has_size(&job.remote.get(&id).await?) {
                let volumes = IN_PROJECT.of(self, cx)?;
                volumes.act(Method::POST, &[&id, "upsize"], &json!({ "size": size })).await.at("size")?;
                until_shown(&*job.remote, &id, "its new size", has_size).await?;
            }
        }
        if self.instance_id.is_known() && self.instance_id.text() != prior.instance_id.text() {
            self.connect(&*job.remote, prior.instance_id.text(), false, cx).await?;
            self.connect(&*job.remote, self.instance_id.text(), true, cx).await?;
        }
        job.finish(self, latest).await
    }

    /// An attached volume cannot be deleted. Only the attachment that this resource made is undone.
    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open(self, Purpose::Delete, cx).await?;
        self.connect(&*job.remote, self.instance_id.text(), false, cx).await?;
        job.remove(self).await
    }
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, computed, only = ["id", "name", "size"])]
    volume: Volume,
}

/// Reads a volume.
#[derive(Model)]
pub struct VolumeLookup {
    #[tf(flatten)]
    scope: Scope,
    /// The id of the volume to read.
    #[tf(required, local, non_empty)]
    volume_id: Field<String>,
    #[tf(flatten)]
    volume: Listed,
}

impl Lookup for VolumeLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_volume", Upstream::Framework, "CloudProject/getVolume");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/region/{region_name}/volume/{volume_id}");
}

/// Lists the volumes of a region.
#[derive(Model)]
pub struct VolumeList {
    #[tf(flatten)]
    scope: Scope,
    /// The volumes.
    #[tf(set, reads = "items")]
    volumes: Field<Vec<Listed>>,
}

impl Lookup for VolumeList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_volumes", Upstream::Framework, "CloudProject/getVolumes");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH);
}
