//! `ovh_cloud_project_storage`.

use super::dialect::Storage;
use super::settings::{Destination, Encryption, ObjectLock, Replication, StoredObject, Versioning};
use super::{Place, order_rules, plan_rules_afresh};
use crate::engine::Errand;
use crate::providers::ovh::prelude::*;

/// An S3-compatible bucket. Destroying it deletes its objects first.
#[derive(Model)]
#[tf(camel_case)]
pub struct Bucket {
    #[tf(flatten)]
    place: Place,
    /// The bucket's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The id of the project's user who owns the bucket. It cannot change.
    #[tf(optional, computed)]
    owner_id: Field<i64>,
    /// The bucket's tags. Leaving it out keeps them, and `{}` removes them.
    #[tf(optional, computed)]
    tags: Field<Map>,
    /// How objects are encrypted at rest.
    #[tf(optional, computed)]
    encryption: Field<Encryption>,
    /// What happens to an object that is overwritten.
    #[tf(optional, computed)]
    versioning: Field<Versioning>,
    /// Protects objects from being deleted or overwritten. Leaving it out keeps what the bucket has.
    #[tf(optional, computed)]
    object_lock: Field<ObjectLock>,
    /// Copies new objects to other buckets. Leaving it out keeps the rules, and `rules = []` removes them.
    #[tf(optional, computed)]
    replication: Field<Replication>,
    /// Leaves `objects` out of state.
    #[tf(optional, local)]
    hide_objects: Field<bool>,
    /// The most entries that `objects` has, up to 1,000.
    #[tf(optional, computed_upstream, local)]
    limit: Field<i64>,
    /// Starts `objects` after this key.
    #[tf(optional, computed_upstream, local)]
    marker: Field<String>,
    /// Limits `objects` to keys that start with this.
    #[tf(optional, computed_upstream, local)]
    prefix: Field<String>,
    /// The first of the bucket's objects.
    #[tf(volatile)]
    objects: Field<Vec<StoredObject>>,
    /// How many objects it holds.
    #[tf(volatile)]
    objects_count: Field<i64>,
    /// Their size in bytes.
    #[tf(volatile)]
    objects_size: Field<i64>,
    /// The region, as OVHcloud spells it.
    region: Field<String>,
    /// The address at which S3 clients reach the bucket.
    virtual_host: Field<String>,
    /// When it was created.
    created_at: Field<String>,
}

impl Bucket {
    fn lock_status(&self) -> Option<&str> {
        self.object_lock.get()?.status.non_empty()
    }

    fn destinations(&self) -> impl Iterator<Item = &Destination> {
        let rules = self.replication.get().into_iter().flat_map(|it| it.rules.items());
        rules.filter_map(|rule| rule.destination.get())
    }

    /// The regions and names of the buckets that are deleted with this one.
    fn doomed_replicas(&self) -> impl Iterator<Item = (&str, &str)> {
        let doomed = self.destinations().filter(|it| it.remove_on_main_bucket_deletion.is_true());
        doomed.filter_map(|it| it.region.non_empty().zip(it.name.non_empty()))
    }

    /// What only state knows of a destination stays with the bucket that it was said of, wherever its rule now is.
    fn recall_destinations(&mut self, before: &Self) {
        let rules = self.replication.get_mut().and_then(|it| it.rules.get_mut()).into_iter().flatten();
        let mut known: Vec<_> = before.destinations().collect();
        for destination in rules.filter_map(|rule| rule.destination.get_mut()) {
            let region = destination.region.non_empty();
            let is_same = |it: &&Destination| {
                it.name.get() == destination.name.get()
                    && region.is_none_or(|region| it.region.text().eq_ignore_ascii_case(region))
            };
            let same = known.iter().position(is_same).map(|position| known.remove(position));
            destination.remove_on_main_bucket_deletion =
                same.map(|it| it.remove_on_main_bucket_deletion.clone()).unwrap_or_default();
            // The API may show no region.
            if let Some(same) = same {
                destination.region = same.region.clone();
            }
        }
    }

    async fn delete_replica(&self, (region, name): (&str, &str), call: &Call) -> Result<()> {
        let mut replica = self.to_value();
        replica.set("region_name", region);
        let errand = Errand { purpose: Purpose::Delete, object: &replica, prior: &Value::Null, call };
        let buckets = Storage::Buckets.open(errand).await?;
        let deleting = async {
            buckets.delete(name).await?;
            buckets.finish_delete(name).await
        };
        Ok(deleting.await.map_err(|error| error.context(format!("deleting the replica {name} in {region}")))?)
    }
}

impl Managed for Bucket {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_storage",
        Upstream::Framework,
        Loses::Data("every version of the bucket's objects"),
        "CloudProject/Storage",
    )
    .import_id("SERVICE_NAME/REGION_NAME/NAME")
    .timeouts(Timeouts { delete: Some(24 * 60), ..Timeouts::NONE })
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::object(&Storage::Buckets, Proof::Address("name"))
        .keyed_by("name")
        .id("{service_name}/{region_name}/{name}")
        .hooks_apply(&["hide_objects", "limit", "marker", "prefix"]);

    fn data_at_risk(&self) -> Option<String> {
        let replicas = self.doomed_replicas().map(|(region, name)| format!(" and the replica {name} in {region}"));
        Some(<Self as Managed>::ABOUT.data_at_risk()? + &replicas.collect::<String>())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        plan_rules_afresh(self, "replication", plan);
        let changes_lock = prior.lock_status().zip(self.lock_status()).is_some_and(|(from, to)| from != to);
        if changes_lock {
            plan.replace("object_lock");
        }
        let naming = |it: &Self| [PROJECT, "region_name", "name"].map(|name| it.to_value().get(name).clone());
        if let Some((from, to)) = prior.owner_id.get().zip(self.owner_id.get())
            && from != to
            && !changes_lock
            && naming(prior) == naming(self)
        {
            let message =
                format!("OVHcloud cannot give a bucket another owner. Set `owner_id` to {from}, or leave it out.");
            return Err(Error::new(message).at("owner_id"));
        }
        Ok(())
    }

    /// A setting that the configuration leaves out is not sent back: the API shows values that it does not take.
    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, call: &Call) {
        let Some(fields) = body.as_object_mut() else { return };
        let is_left_out = |it: &&Attribute| it.name == "owner_id" || call.config().get(&it.name).is_null();
        for field in Self::schema().attributes.iter().filter(is_left_out).filter_map(|it| it.sent_at.as_ref()) {
            fields.remove(field);
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let (before, mut object) = (self.to_value(), object.clone());
        order_rules(object.pointer_mut("/replication/rules"), before.get("replication").get("rules"));
        if let Some(objects) = object.get_mut("objects").filter(|_| self.hide_objects.is_true()) {
            *objects = Json::Null;
        }
        self.absorb(&object)?;
        self.recall_destinations(&Self::from_value(&before));
        Ok(())
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        // State from upstream's early releases has no id.
        self.place.identify(self.name.text());
        engine::read(self, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        engine::delete(self, cx).await?;
        for replica in self.doomed_replicas() {
            self.delete_replica(replica, cx).await?;
        }
        Ok(())
    }
}
