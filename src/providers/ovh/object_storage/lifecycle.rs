//! `ovh_cloud_project_storage_object_bucket_lifecycle_configuration` and its data source.

use super::dialect::Storage;
use super::settings::SWITCH;
use super::{Place, plan_rules_afresh};
use crate::providers::ovh::prelude::*;

const NAME: &str = "ovh_cloud_project_storage_object_bucket_lifecycle_configuration";

/// All the rules by which a bucket deletes its objects, or moves them to cheaper storage, as they age.
#[derive(Model)]
pub struct Lifecycle {
    #[tf(flatten)]
    place: Place,
    /// The bucket's name.
    #[tf(required, replace, local, non_empty)]
    container_name: Field<String>,
    /// The rules. Any other that the bucket has is removed.
    #[tf(required, unordered)]
    rules: Field<Vec<Rule>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Rule {
    /// The rule's name.
    #[tf(optional, computed)]
    id: Field<String>,
    /// Whether the rule is in force.
    #[tf(required, one_of = SWITCH)]
    status: Field<String>,
    /// Limits the rule to some objects.
    #[tf(optional)]
    filter: Field<Selection>,
    /// When objects are deleted.
    #[tf(optional)]
    expiration: Field<Expiration>,
    /// When objects move to other storage classes.
    #[tf(optional)]
    transitions: Field<Vec<Transition>>,
    /// When versions that have been overwritten are deleted.
    #[tf(optional)]
    noncurrent_version_expiration: Field<VersionAge>,
    /// When versions that have been overwritten move to other storage classes.
    #[tf(optional)]
    noncurrent_version_transitions: Field<Vec<VersionTransition>>,
    /// When the parts of unfinished uploads are deleted.
    #[tf(optional)]
    abort_incomplete_multipart_upload: Field<UploadAge>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Selection {
    /// What their keys start with.
    #[tf(optional)]
    prefix: Field<String>,
    /// Tags that they all have.
    #[tf(optional)]
    tags: Field<Map>,
    /// A size in bytes that they exceed.
    #[tf(optional)]
    object_size_greater_than: Field<i64>,
    /// A size in bytes that they stay below.
    #[tf(optional)]
    object_size_less_than: Field<i64>,
}

#[derive(Model)]
struct Age {
    /// This many days after an object was written.
    #[tf(optional)]
    days: Field<i64>,
    /// From this day on, written as `2030-01-31`.
    #[tf(optional, check = check::text(day))]
    date: Field<String>,
}

fn day(text: &str) -> Result<(), String> {
    let is_day = text.parse::<jiff::civil::Date>().is_ok_and(|day| day.to_string() == text);
    if is_day { Ok(()) } else { Err("is not a day such as 2030-01-31".to_owned()) }
}

#[derive(Model)]
#[tf(camel_case)]
struct Expiration {
    #[tf(flatten)]
    age: Age,
    /// Whether a delete marker goes once no version is left behind it.
    #[tf(optional)]
    expired_object_delete_marker: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Transition {
    #[tf(flatten)]
    age: Age,
    /// The class that they move to.
    #[tf(required, one_of = ["STANDARD", "STANDARD_IA", "GLACIER_IR", "DEEP_ARCHIVE"])]
    storage_class: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct VersionAge {
    /// This many days after a version was overwritten.
    #[tf(optional)]
    noncurrent_days: Field<i64>,
    /// How many of the newest such versions are spared.
    #[tf(optional)]
    newer_noncurrent_versions: Field<i64>,
}

#[derive(Model)]
#[tf(camel_case)]
struct VersionTransition {
    #[tf(flatten)]
    age: VersionAge,
    /// The class that they move to, such as `STANDARD_IA`.
    #[tf(optional)]
    storage_class: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct UploadAge {
    /// This many days after the upload began.
    #[tf(optional)]
    days_after_initiation: Field<i64>,
}

impl Managed for Lifecycle {
    type Client = Api;

    const ABOUT: About = About::resource(
        NAME,
        Upstream::Framework,
        Loses::Nothing,
        "index/CloudProjectStorageObjectBucketLifecycleConfiguration",
    )
    .import_id("SERVICE_NAME/REGION_NAME/CONTAINER_NAME")
    .deleted_first();
    const REST: Rest =
        Rest::singleton(&Storage::Lifecycles, "container_name").id("{service_name}/{region_name}/{container_name}");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        plan_rules_afresh(self, "rules", plan);
        Ok(())
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let should_have_rules = !self.rules.items().is_empty() || cx.is_importing();
        let presence = engine::read(self, cx).await?;
        Ok(if should_have_rules && self.rules.items().is_empty() { Presence::Gone } else { presence })
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        let (job, bucket) = (Job::open(self, Purpose::Delete, cx).await?, self.container_name.text());
        job.remote.delete(bucket).await?;
        match job.remote.get(bucket).await.or_absent()? {
            Some(left) if left["rules"] != json!([]) => {
                Err(Error::new(format!("The bucket {bucket} still has lifecycle rules. Destroy again.")))
            }
            _ => Ok(()),
        }
    }
}

/// Reads a bucket's lifecycle rules.
#[derive(Model)]
pub struct LifecycleLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["region_name", "container_name"], Attribute::required))]
    lifecycle: Lifecycle,
}

impl Lookup for LifecycleLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source(NAME, Upstream::Framework, "index/getCloudProjectStorageObjectBucketLifecycleConfiguration");
    const DIALECT: &'static dyn Dialect = &Storage::Lifecycles;
    const KEY: Option<&'static str> = Some("container_name");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        self.lifecycle.place.identify(self.lifecycle.container_name.text());
        Ok(())
    }
}
