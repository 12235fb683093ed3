//! `openstack_compute_aggregate_v2`

use async_trait::async_trait;

use crate::clients::openstack::nova::AGGREGATES;
use crate::engine::Remote;
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Changes, Roster};
use crate::transport::http::Method;
use crate::transport::json::items;

/// Nova keeps an aggregate's zone among its metadata, under this key.
const ZONE: &str = "availability_zone";

/// A group of compute hosts, by which the scheduler places instances. Needs an administrator.
#[derive(Model)]
pub struct Aggregate {
    #[tf(flatten)]
    base: Base,
    /// The aggregate's name, unique in the cloud.
    #[tf(required, non_empty, same_as = same_trimmed)]
    name: Field<String>,
    /// The availability zone that the hosts form. Nova can change it, but not remove it.
    #[tf(optional, computed, optional_upstream, wire = ZONE)]
    zone: Field<String>,
    /// What the scheduler's filters can match, such as `ssd = "true"`.
    #[tf(optional, omit_empty, convert = WITHOUT_ZONE)]
    metadata: Field<Map>,
    /// The names of the hosts.
    #[tf(optional, set, omit_empty)]
    hosts: Field<Vec<String>>,
}

const WITHOUT_ZONE: Conversion = Conversion {
    to_wire: |metadata| metadata,
    from_wire: |mut metadata| {
        metadata.as_object_mut().map(|entries| entries.remove(ZONE));
        metadata
    },
};

impl Managed for Aggregate {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_compute_aggregate_v2", Upstream::Sdk, Loses::Nothing, "compute/AggregateV2")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&Refined(AGGREGATES, |all, _| Box::new(Aggregates(all))), Proof::Unique(&["name"]))
        .found_by(&[])
        .set_later(&["metadata", "hosts"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.metadata.get().is_some_and(|metadata| metadata.contains_key(ZONE)) {
            diagnostics.invalid("metadata", format!("Give the zone as `zone`, and not as the key `{ZONE}`."));
        }
    }

    /// Nova refuses to delete an aggregate that has hosts.
    async fn delete(&self, cx: &Cx) -> Result<()> {
        let job = Job::open(self, Purpose::Delete, cx).await?;
        let release = |aggregate: &Json| Ok((!items(&aggregate["hosts"]).is_empty()).then(|| json!({"hosts": []})));
        job.remote.edit(&job.id(self), &release).await?;
        job.remove(self).await
    }
}

struct Aggregates(Collection);

const HOSTS: Roster = Roster::new("hosts", |aggregates, id, step, hosts| {
    let action = aggregates.request(Method::POST, &[id, "action"])?;
    Ok(hosts
        .iter()
        .map(|host| action.clone().json(&json!({format!("{}_host", step.verb()): {"host": host}})))
        .collect())
});

#[async_trait]
impl Remote for Aggregates {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.0)
    }

    async fn update(&self, id: &str, live: &Json, mut body: Json) -> transport::Result<Json> {
        let hosts = Changes::take(&[HOSTS], &self.0, id, live, &mut body)?;
        let metadata = body.as_object_mut().and_then(|fields| fields.remove("metadata"));
        if body != json!({}) {
            self.0.update(id, body).await?;
        }
        if let Some(Json::Object(wanted)) = metadata {
            let old = live["metadata"].as_object().into_iter().flat_map(|entries| entries.keys());
            let old = old.filter(|key| *key != ZONE).map(|key| (key.clone(), Json::Null));
            self.0.action(id, "set_metadata", json!({"metadata": old.chain(wanted).collect::<Json>()})).await?;
        }
        hosts.send(&self.0).await?;
        self.0.get(id).await
    }
}

/// Finds a host aggregate by its name. Needs an administrator.
#[derive(Model)]
pub struct AggregateLookup {
    #[tf(flatten, computed, filters = ["region", "metadata", "hosts"], with = (["name"], Attribute::required))]
    #[tf(each = Attribute::unsent)]
    aggregate: Aggregate,
}

impl Lookup for AggregateLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_compute_aggregate_v2", Upstream::Sdk, "compute/getAggregateV2");
    const DIALECT: &'static dyn Dialect = &AGGREGATES;
}
