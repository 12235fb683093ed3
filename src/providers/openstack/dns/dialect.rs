//! Designate, for the engine: working in another project, and waiting for the name servers.

use async_trait::async_trait;

use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::dialect::collection;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

pub struct Designate {
    pub kind: Kind,
    /// An object is created at `zones/ZONE_ID/REST` and then lives at `zones/REST`.
    is_task: bool,
}

pub const ZONES: Designate = Designate::of(kind("zones", "zone", "zones").patched().listed_in_full());
pub const RECORD_SETS: Designate =
    Designate::of(kind("zones/{zone_id}/recordsets", "record_set", "recordsets").listed_in_full());
pub const SHARES: Designate = Designate::of(kind("zones/{zone_id}/shares", "zone_share", "shared_zones"));
pub const QUOTAS: Designate = Designate::of(kind("quotas", "quota", "quotas").patched());
pub const TRANSFER_REQUESTS: Designate = Designate {
    kind: kind("zones/tasks/transfer_requests", "transfer_request", "transfer_requests").patched(),
    is_task: true,
};
pub const TRANSFER_ACCEPTS: Designate =
    Designate::of(kind("zones/tasks/transfer_accepts", "accepted_transfer", "transfer_accepts"));

const fn kind(path: &'static str, singular: &'static str, plural: &'static str) -> Kind {
    Kind::new(ServiceType::Dns, path, singular, plural).unwrapped()
}

impl Designate {
    const fn of(kind: Kind) -> Self {
        Self { kind, is_task: false }
    }
}

#[async_trait]
impl Dialect for Designate {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let (mut all, object) = (collection(self.kind, errand).await?, errand.object);
        let project = object.get("project_id").as_id_part();
        if !project.is_empty() && all.service().session().token().await?.project_id() != Some(&project) {
            all = all.with_header("x-auth-sudo-tenant-id", project);
        }
        if !object.get("all_projects").is_empty() {
            all = all.with_header("x-auth-all-projects", object.get("all_projects").as_id_part());
        }
        Ok(Box::new(Objects {
            all,
            zone_of_task: self.is_task.then(|| object.get("zone_id").as_id_part()),
            specs: ValueSpecs::from_value(object),
            waits: *object.get("disable_status_check") != Value::Bool(true),
        }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.kind.locate(object, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        self.kind.needs()
    }
}

struct Objects {
    all: Collection,
    zone_of_task: Option<String>,
    specs: ValueSpecs,
    waits: bool,
}

#[async_trait]
impl Remote for Objects {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let body = self.specs.added_to(body.clone());
        let Some(zone) = &self.zone_of_task else { return self.all.create(body).await };
        let request = self.all.service().request(Method::POST, &["zones", zone, "tasks", self.all.kind().plural])?;
        self.all.call(request.json(&body)).await
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        match object["status"].as_str().filter(|_| self.waits) {
            Some("PENDING") => Ok(Progress::Pending("PENDING".into())),
            Some("ERROR") => Err(transport::Error::new(ErrorKind::Other, "Designate reports the status ERROR")
                .with_hint("Its name servers have not taken the change. Designate tries again by itself.")),
            _ => Ok(Progress::Done(())),
        }
    }

    /// Without the wait, the object must at least be on its way out.
    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        if !self.waits && self.get(id).await.or_absent()?.is_none_or(|object| object["action"] == "DELETE") {
            return Ok(());
        }
        self.gone(id).await
    }
}
