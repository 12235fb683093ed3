//! `rancher2_config_map_v2`.

use super::{Bundle, about};
use crate::clients::rancher2::Client;
use crate::clients::rancher2::steve::Kind;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::Steve;

/// A Kubernetes config map in a cluster that Rancher manages.
#[derive(Model)]
pub struct ConfigMap {
    #[tf(flatten)]
    bundle: Bundle,
    /// The texts, by key. Binary entries that others have added are neither shown nor removed.
    #[tf(required)]
    data: Field<Map>,
}

pub const CONFIG_MAPS: Steve =
    Steve::in_cluster::<ConfigMap>(|_| Kind::namespaced("v1", "ConfigMap", "configmaps", "config map"));

impl Managed for ConfigMap {
    type Client = Client;
    const ABOUT: About =
        about("rancher2_config_map_v2", Loses::Nothing, "index/ConfigMapV2", "CLUSTER_ID.NAMESPACE/NAME");
    const REST: Rest = Rest::object(&CONFIG_MAPS, Proof::Unique(&["name", "namespace"]));

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = &plan.prior {
            let is_changed = self.data.is_unknown() || self.data.or_default() != prior.data.or_default();
            self.bundle.plan_replacement(&prior.bundle, is_changed.then_some("data"), plan);
        }
        Ok(())
    }
}
