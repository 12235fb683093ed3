//! Objects inside a cluster, through Steve.

mod app;
mod catalog;
mod config_map;
mod lookups;
mod secret;
mod storage_class;

use super::metadata::Metadata;
use crate::clients::rancher2::Client;
use crate::framework::prelude::*;

pub fn register(registry: &mut Registry<Client>) {
    registry
        .resource::<app::App>()
        .resource::<catalog::Catalog>()
        .resource::<config_map::ConfigMap>()
        .resource::<secret::Secret>()
        .resource::<storage_class::StorageClass>()
        .data_source::<lookups::CatalogLookup>()
        .data_source::<lookups::ConfigMapLookup>()
        .data_source::<lookups::SecretLookup>()
        .data_source::<lookups::StorageClassLookup>();
}

/// What every object in a cluster has.
#[derive(Model)]
struct InCluster {
    /// The cluster's id, a dot, and the object's name, after its namespace and a slash if it has one.
    id: Field<String>,
    /// The cluster: `local`, a `rancher2_cluster`'s `id`, or a `rancher2_cluster_v2`'s `cluster_v1_id`.
    #[tf(required, non_empty, replace, local)]
    cluster_id: Field<String>,
    /// The object's name in Kubernetes.
    #[tf(required, non_empty, replace, wire = "metadata.name")]
    name: Field<String>,
    /// The Kubernetes revision of the object.
    #[tf(volatile, wire = "metadata.resourceVersion")]
    resource_version: Field<String>,
    #[tf(flatten, under = "metadata")]
    metadata: Metadata,
}

/// What secrets and config maps share.
#[derive(Model)]
struct Bundle {
    #[tf(flatten)]
    object: InCluster,
    /// The namespace, which must exist.
    #[tf(default = "default", non_empty, replace, wire = "metadata.namespace")]
    namespace: Field<String>,
    /// Has Kubernetes refuse changes to the data. Changing them then replaces the object, as does turning this off.
    #[tf(default = false)]
    immutable: Field<bool>,
}

impl Bundle {
    /// `changed` names the argument that changes the data, if one does.
    fn plan_replacement<R: Resource>(&self, prior: &Self, changed: Option<&str>, plan: &Plan<R>) {
        let thaws = (self.immutable.get() == Some(&false)).then_some("immutable");
        if let Some(attribute) = thaws.or(changed).filter(|_| prior.immutable.is_true()) {
            plan.replace(attribute);
        }
    }
}

const fn about(name: &'static str, loses: Loses, pulumi: &'static str, import_id: &'static str) -> About {
    About::resource(name, Upstream::Sdk, loses, pulumi)
        .import_id(import_id)
        .timeouts(Timeouts::minutes(10))
        .deleted_first()
}
