//! `rancher2_storage_class_v2`.

use super::{InCluster, about};
use crate::clients::rancher2::Client;
use crate::clients::rancher2::steve::Kind;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::Steve;

/// A Kubernetes storage class in a cluster that Rancher manages. Volumes outlive the class that they were made from.
#[derive(Model)]
#[tf(camel_case)]
pub struct StorageClass {
    #[tf(flatten)]
    object: InCluster,
    /// The driver that makes the volumes, such as `driver.longhorn.io`.
    #[tf(required, non_empty, replace, wire = "provisioner")]
    k8s_provisioner: Field<String>,
    /// Settings for that driver.
    #[tf(optional, replace)]
    parameters: Field<Map>,
    /// What becomes of a volume when its claim is deleted.
    #[tf(default = "Delete", one_of = ["Delete", "Retain"], replace)]
    reclaim_policy: Field<String>,
    /// Whether a volume is made at once, or only when a pod needs it.
    #[tf(default = "Immediate", one_of = ["Immediate", "WaitForFirstConsumer"], replace)]
    volume_binding_mode: Field<String>,
    /// Lets a claim be enlarged.
    #[tf(optional, computed)]
    allow_volume_expansion: Field<bool>,
    /// The options with which new volumes are mounted, such as `noatime`.
    #[tf(optional, computed, unordered)]
    mount_options: Field<Vec<String>>,
}

pub const STORAGE_CLASSES: Steve = Steve::in_cluster::<StorageClass>(|_| {
    Kind::global("storage.k8s.io/v1", "StorageClass", "storageclasses", "storage class")
});

impl Managed for StorageClass {
    type Client = Client;
    const ABOUT: About = about("rancher2_storage_class_v2", Loses::Nothing, "index/StorageClassV2", "CLUSTER_ID.NAME");
    const REST: Rest = Rest::object(&STORAGE_CLASSES, Proof::Unique(&["name"]));

    /// Kubernetes leaves out an empty map.
    fn take(&mut self, object: &Json) -> Result<()> {
        self.parameters = Field::Null;
        Ok(self.absorb(object)?)
    }
}
