//! `ovh_cloud_project_kube_iprestrictions` and its data source.

use super::waiting::TIME_TO_BEGIN;
use super::{CLUSTERS_PATH, InCluster, TIMEOUTS};
use crate::providers::ovh::prelude::*;

const NAME: &str = "ovh_cloud_project_kube_iprestrictions";
const RESTRICTIONS: Flat = Flat::new(CLUSTERS_PATH, "id").document("ipRestrictions");

/// All the addresses that may reach a cluster's API server. Destroying it lets every address in.
#[derive(Model)]
pub struct Restrictions {
    #[tf(flatten)]
    cluster: InCluster,
    /// The ranges that are let in, in CIDR notation. An empty set lets every address in.
    #[tf(required, set, reads = "value", apply = spelling::address)]
    ips: Field<Vec<String>>,
}

impl Managed for Restrictions {
    type Client = Api;

    const ABOUT: About = About::resource(NAME, Upstream::Sdk, Loses::Nothing, "CloudProject/KubeIpRestrictions")
        .identity(&[PROJECT, "id"])
        .timeouts(Timeouts { update: Some(5), delete: Some(5), ..TIMEOUTS })
        .deleted_first();
    const REST: Rest = Rest::singleton(&RESTRICTIONS, "kube_id").id("{kube_id}");

    fn removal(&self, _live: &Json) -> Option<Json> {
        Some(json!({ "ips": [] }))
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        engine::create(self, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        engine::update(self, prior, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        engine::delete(self, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }
}

/// Reads the addresses that may reach a cluster's API server.
#[derive(Model)]
pub struct RestrictionsLookup {
    #[tf(flatten, computed, filters = ["service_name"], with = (["kube_id"], Attribute::required))]
    restrictions: Restrictions,
}

impl Lookup for RestrictionsLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getKubeIpRestrictions");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/kube/{kube_id}/ipRestrictions").id("{kube_id}");
}
