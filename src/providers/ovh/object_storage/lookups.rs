//! The data sources of buckets and their objects.

use super::Place;
use super::bucket::Bucket;
use super::dialect::{PATH, Storage};
use super::settings::StoredObject;
use crate::providers::ovh::prelude::*;

const OBJECTS: Flat = Flat::new("cloud/project/{service_name}/region/{region_name}/storage/{name}/object", "key");
/// The most objects that the API lists at once.
const PAGE_SIZE: usize = 1000;

/// For `with` on `replication`: takes out what only steers the resource.
fn as_shown(mut attribute: Attribute) -> Attribute {
    if let Some(nested) = attribute.ty.object_mut() {
        nested.attributes.retain(|it| it.read_at.is_some());
        *nested = nested.clone().each(as_shown);
    }
    attribute
}

#[derive(Model)]
struct InRegion {
    #[tf(flatten, except = ["id"])]
    place: Place,
}

/// Reads a bucket.
#[derive(Model)]
pub struct BucketLookup {
    #[tf(flatten, except = ["id", "object_lock"], computed, with = (["replication"], as_shown))]
    #[tf(with = (["region_name", "name"], Attribute::required))]
    #[tf(filters = [PROJECT, "hide_objects", "limit", "marker", "prefix"], with = (["hide_objects"], only_optional))]
    bucket: Bucket,
}

fn only_optional(attribute: Attribute) -> Attribute {
    attribute.required().optional()
}

impl Lookup for BucketLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_project_storage", "CloudProject/getStorage");
    const DIALECT: &'static dyn Dialect = &Storage::Buckets;
    const KEY: Option<&'static str> = Some("name");

    fn take(&mut self, found: Found) -> Result<()> {
        self.bucket.take(&found.only()?)
    }
}

/// Lists the buckets in a region.
#[derive(Model)]
pub struct BucketList {
    #[tf(flatten)]
    region: InRegion,
    /// The buckets. A list leaves out their settings, which `ovh_cloud_project_storage` reads.
    #[tf(set, reads = "items")]
    containers: Field<Vec<ListedBucket>>,
}

#[derive(Model)]
struct ListedBucket {
    #[tf(flatten, computed, with = (["replication"], as_shown))]
    #[tf(except = ["id", PROJECT, "region_name", "object_lock", "hide_objects", "limit", "marker", "prefix"])]
    bucket: Bucket,
}

impl Lookup for BucketList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_project_storages", "CloudProject/getStorages");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH);
}

/// Reads what a bucket knows of one object, but not its content.
#[derive(Model)]
pub struct ObjectLookup {
    #[tf(flatten)]
    region: InRegion,
    /// The bucket's name.
    #[tf(required, local, non_empty)]
    name: Field<String>,
    #[tf(flatten, with = (["key"], |key: Attribute| key.required().non_empty()))]
    object: StoredObject,
}

impl Lookup for ObjectLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_project_storage_object", "CloudProject/getStorageObject");
    const DIALECT: &'static dyn Dialect = &OBJECTS;
    const KEY: Option<&'static str> = Some("key");
}

/// Lists the objects in a bucket.
#[derive(Model)]
#[tf(camel_case)]
pub struct ObjectList {
    #[tf(flatten)]
    region: InRegion,
    /// The bucket's name.
    #[tf(required, local, non_empty)]
    name: Field<String>,
    /// Lists only keys that start with this.
    #[tf(optional, unreadable)]
    prefix: Field<String>,
    /// Lists every version of an object, and delete markers.
    #[tf(optional, unreadable)]
    with_versions: Field<bool>,
    /// Starts after this key.
    #[tf(optional, unreadable)]
    key_marker: Field<String>,
    /// Starts after this version of `key_marker`.
    #[tf(optional, unreadable)]
    version_id_marker: Field<String>,
    /// The most objects to list, up to 1,000. Without it all are listed.
    #[tf(optional, unreadable)]
    limit: Field<i64>,
    /// The objects.
    #[tf(set)]
    objects: Field<Vec<StoredObject>>,
}

impl Lookup for ObjectList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_project_storage_objects", "CloudProject/getStorageObjects");
    const DIALECT: &'static dyn Dialect = &OBJECTS;

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let (route, mut parameters, mut objects) = (OBJECTS.of(self, cx)?.objects, self.to_json(), Vec::new());
        loop {
            let query: Query = scalars(&parameters).collect();
            let page = route.list(&query.iter().collect::<Vec<_>>()).await?;
            let is_full = self.limit.is_null() && page.len() >= PAGE_SIZE;
            if is_full && page.last() == objects.last() {
                return Err(Error::new("The API gave the same page of objects twice. Set `limit` or `prefix`."));
            }
            objects.extend(page);
            let Some(last) = objects.last().filter(|_| is_full) else {
                return Ok(Found::new("object", query, objects));
            };
            parameters["keyMarker"] = last["key"].clone();
            if self.with_versions.is_true() {
                parameters["versionIdMarker"] = last["versionId"].clone();
            }
        }
    }

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&json!({ "objects": found.objects }))?)
    }
}
