//! Public Cloud's S3-compatible Object Storage.

mod actions;
mod bucket;
mod dialect;
mod lifecycle;
mod lookups;
mod settings;

use super::prelude::*;
use crate::planning::proposal::propose;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<bucket::Bucket>().resource::<lifecycle::Lifecycle>();
    registry.resource::<actions::ReplicationJob>().resource::<actions::PresignedUrl>();
    registry.data_source::<lookups::BucketLookup>().data_source::<lookups::BucketList>();
    registry.data_source::<lookups::ObjectLookup>().data_source::<lookups::ObjectList>();
    registry.data_source::<lifecycle::LifecycleLookup>();
}

#[derive(Model)]
struct Place {
    #[tf(flatten)]
    project: InProject,
    /// The bucket's region, such as `GRA` or `EU-WEST-PAR`.
    #[tf(required, replace, local, non_empty, same_as = str::eq_ignore_ascii_case)]
    region_name: Field<String>,
}

impl Place {
    /// Gives it the id of a bucket, or of a bucket's setting.
    fn identify(&mut self, bucket: &str) {
        self.project.id.set(format!("{}/{}/{bucket}", self.project.service_name.text(), self.region_name.text()));
    }
}

/// Rules pair with those in state by position, so one that moves up would take over what another left to the
/// server, such as its id or filter. So rules that change are planned from the configuration alone.
fn plan_rules_afresh<T: Resource>(planned: &mut T, attribute: &str, plan: &Plan<T>) {
    let (mut value, config) = (planned.to_value(), Call::config(plan));
    if plan.prior.as_ref().is_some_and(|prior| prior.to_value().get(attribute) != value.get(attribute)) {
        value.set(attribute, propose(T::schema(), config, &Value::Null).get(attribute).clone());
        *planned = T::from_value(&value);
    }
}

/// The API keeps rules in an order of its own. This puts them back into that of `known`.
fn order_rules(rules: Option<&mut Json>, known: &Value) {
    let Some(Json::Array(rules)) = rules else { return };
    let mut unplaced = std::mem::take(rules);
    let mut claim = |rule: &Value| {
        let id = rule.get("id").as_str()?;
        let position = unplaced.iter().position(|it| it["id"] == id)?;
        Some(unplaced.remove(position))
    };
    let places: Vec<_> = known.items().iter().map(&mut claim).collect();
    let mut unplaced = unplaced.into_iter();
    rules.extend(places.into_iter().filter_map(|rule| rule.or_else(|| unplaced.next())));
    rules.extend(unplaced);
}
