//! The data sources. Each reads one object by its name, and gives nulls if there is none, as upstream does.

use super::catalog::{CATALOGS, Catalog};
use super::config_map::{CONFIG_MAPS, ConfigMap};
use super::secret::{SECRETS, Secret};
use super::storage_class::{STORAGE_CLASSES, StorageClass};
use crate::clients::rancher2::Client;
use crate::engine::prelude::*;

const ADDRESS: [&str; 3] = ["cluster_id", "namespace", "name"];

/// The address stays an argument, and every other attribute can say "not found".
fn found_by_name(attribute: Attribute) -> Attribute {
    match attribute.name.as_str() {
        "cluster_id" | "name" => attribute.required(),
        "namespace" => attribute.default("default"),
        _ => attribute.nullable(),
    }
}

/// Reads a Kubernetes secret. If there is none, it warns, and its outputs are null.
#[derive(Model)]
pub struct SecretLookup {
    #[tf(flatten, except = ["data_wo_version"], computed, each = found_by_name,
        with = (["data"], Attribute::sensitive_in_full_schema))]
    found: Secret,
}

/// Reads a Kubernetes config map. If there is none, it warns, and its outputs are null.
#[derive(Model)]
pub struct ConfigMapLookup {
    #[tf(flatten, computed, each = found_by_name)]
    found: ConfigMap,
}

/// Reads a Kubernetes storage class. If there is none, it warns, and its outputs are null.
#[derive(Model)]
pub struct StorageClassLookup {
    #[tf(flatten, computed, each = found_by_name)]
    found: StorageClass,
}

/// Reads a repository of Helm charts. If there is none, it warns, and its outputs are null.
///
/// Only the cluster and the name select it: what is given for another argument is replaced by the repository's value.
#[derive(Model)]
pub struct CatalogLookup {
    #[tf(flatten, computed, each = found_by_name, filters = [
        "exponential_backoff_min_wait", "exponential_backoff_max_wait", "exponential_backoff_max_retries",
        "insecure_plain_http",
    ], with = (["insecure_plain_http"], Attribute::optional_upstream))]
    found: Catalog,
}

async fn search_by_name<L: Lookup>(lookup: &L, call: &Call) -> Result<Found> {
    let (given, mut address) = (lookup.to_value(), L::schema().blank());
    ADDRESS.into_iter().for_each(|name| address.set(name, given.get(name).clone()));
    let found = engine::search(&L::from_value(&address), call).await?;
    if found.objects.is_empty() {
        let [cluster, _, name] = ADDRESS.map(|name| given.get(name).as_id_part());
        let detail = "The outputs of this data source are null. Check the arguments, or add `depends_on`.";
        call.warn("name", format!("{} finds no {name:?} in cluster {cluster:?}", L::ABOUT.name), detail);
    }
    Ok(found)
}

/// Kubernetes leaves out what is empty, which in an object that exists is not null.
fn take_if_any<M: Managed>(resource: &mut M, found: &Found) -> Result<()> {
    let Some(object) = found.objects.first() else { return Ok(()) };
    resource.take(object)?;
    let mut value = resource.to_value();
    for attribute in &M::schema().attributes {
        if value.get(&attribute.name).is_null() {
            value.set(&attribute.name, attribute.ty.zero());
        }
    }
    *resource = M::from_value(&value);
    Ok(())
}

macro_rules! lookups {
    ($($lookup:ty: $dialect:expr, $name:literal, $pulumi:literal;)*) => {$(
        impl Lookup for $lookup {
            type Client = Client;
            const ABOUT: About = About::data_source($name, Upstream::Sdk, $pulumi);
            const DIALECT: &'static dyn Dialect = &$dialect;

            async fn search(&self, cx: &Context<Client>) -> Result<Found> {
                search_by_name(self, cx).await
            }

            fn take(&mut self, found: Found) -> Result<()> {
                take_if_any(&mut self.found, &found)
            }
        }
    )*};
}

lookups! {
    CatalogLookup: CATALOGS, "rancher2_catalog_v2", "index/getCatalogV2";
    ConfigMapLookup: CONFIG_MAPS, "rancher2_config_map_v2", "index/getConfigMapV2";
    SecretLookup: SECRETS, "rancher2_secret_v2", "index/getSecretV2";
    StorageClassLookup: STORAGE_CLASSES, "rancher2_storage_class_v2", "index/getStorageClassV2";
}
