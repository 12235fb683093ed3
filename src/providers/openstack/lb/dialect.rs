//! Octavia, for the engine: one change at a time to a load balancer and its parts.

use std::collections::BTreeSet;

use async_trait::async_trait;

use crate::clients::openstack::octavia::{self, Shift};
use crate::engine::{Errand, Refusal, Remote};
use crate::model::Object;
use crate::providers::openstack::shared::dialect::{collection, tags_filter, texts};
use crate::providers::openstack::shared::prelude::*;

/// Lists that cannot be empty: clearing one gives it the operator's default. What that was is kept in private state.
const DEFAULTED: [&str; 2] = ["tls_versions", "alpn_protocols"];

/// Those of [`DEFAULTED`] that the configuration gives as `[]`.
fn cleared(call: &Call) -> impl Iterator<Item = &'static str> {
    DEFAULTED.into_iter().filter(|name| matches!(call.config().get(name), Value::List(items) if items.is_empty()))
}

pub struct Octavia {
    pub kind: Kind,
    /// Attributes that name the load balancer, or a listener or pool of it. The first with a value is followed.
    pub anchors: &'static [(&'static str, Kind)],
}

impl Octavia {
    /// For a data source, or for what is no part of a load balancer.
    pub const fn unanchored(kind: Kind) -> Self {
        Self { kind, anchors: &[] }
    }

    /// Queues for the load balancer if the errand is to change it.
    pub async fn begin_shift(&self, service: &Service, errand: Errand<'_>) -> transport::Result<Option<Shift>> {
        // A load balancer in ERROR can be deleted, and its parts need their turns to go first.
        let is_whole = self.kind.path == octavia::LOAD_BALANCERS.path;
        if errand.purpose == Purpose::Read || errand.purpose == Purpose::Delete && is_whole {
            return Ok(None);
        }
        let mut anchors = self.anchors.iter().map(|(name, kind)| (errand.object.get(name).as_id_part(), *kind));
        let Some((id, kind)) = anchors.find(|(id, _)| !id.is_empty()) else { return Ok(None) };
        Shift::begin(service.clone(), kind, &id).await.map(Some)
    }
}

#[async_trait]
impl Dialect for Octavia {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let all = collection(self.kind, errand).await?;
        let shift = self.begin_shift(all.service(), errand).await?;
        Ok(Box::new(Parts { all, shift, tags: texts(errand.object.get("tags")) }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.kind.locate(object, call)
    }

    fn plan(&self, _: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        for name in cleared(call).filter(|name| !prior.get(name).is_empty()) {
            let (default, stored) = (call.recall::<BTreeSet<String>>(name), texts(prior.get(name)));
            if default == Some(stored.into_iter().collect()) {
                planned.set(name, prior.get(name).clone());
            }
        }
        Ok(())
    }

    fn tidy(&self, _: &Object, object: &mut Value, call: &Call) {
        cleared(call).for_each(|name| call.remember(name, texts(object.get(name))));
    }

    fn needs(&self) -> Vec<&'static str> {
        self.kind.parents().chain(self.anchors.iter().map(|(name, _)| *name)).collect()
    }
}

struct Parts {
    all: Collection,
    shift: Option<Shift>,
    tags: Vec<String>,
}

pub fn classify(error: &transport::Error) -> Refusal {
    if octavia::is_busy(error) {
        Refusal::Busy
    } else if error.is(ErrorKind::Conflict) || octavia::has_children(error) {
        Refusal::InUse
    } else {
        Refusal::Final
    }
}

#[async_trait]
impl Remote for Parts {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let object = self.all.get(id).await?;
        if object["provisioning_status"] == "DELETED" {
            return Err(transport::Error::new(ErrorKind::NotFound, format!("the {} {id} is deleted", self.noun())));
        }
        Ok(object)
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        classify(error)
    }

    fn amend_query(&self, query: &mut Query) {
        query.extend(tags_filter("tags", &self.tags));
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        octavia::progress(object)
    }

    /// The reply to a write may still show the old values, so the object is read again.
    async fn finish(&self, id: &str, mut latest: Json) -> transport::Result<Json> {
        if let Some(shift) = &self.shift {
            shift.wait_until_idle().await?;
            latest = self.get(id).await?;
        }
        self.ready(id, latest).await
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        self.gone(id).await?;
        match &self.shift {
            Some(shift) => shift.wait_until_idle().await,
            None => Ok(()),
        }
    }
}
