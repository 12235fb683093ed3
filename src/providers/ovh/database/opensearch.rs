//! `ovh_cloud_project_database_opensearch_pattern` and its data source.

use super::parts::{CREATE_AND_DELETE, IN_CLUSTER, InCluster, create_member, members};
use crate::providers::ovh::prelude::*;

const PATTERNS: Flat = members("cloud/project/{service_name}/database/opensearch/{cluster_id}/pattern");

/// A limit on how many indexes with like names an OpenSearch cluster keeps.
#[derive(Model)]
#[tf(camel_case)]
pub struct Pattern {
    #[tf(flatten)]
    cluster: InCluster,
    /// The indexes that count, such as `logs-*`.
    #[tf(required, replace, non_empty)]
    pattern: Field<String>,
    /// How many of them to keep. Beyond that number the oldest are deleted.
    #[tf(optional, replace, omit_empty)]
    max_index_count: Field<i64>,
}

impl Managed for Pattern {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_opensearch_pattern",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProjectDatabase/OpensearchPattern",
    )
    .identity(IN_CLUSTER)
    .timeouts(CREATE_AND_DELETE)
    .immutable()
    .deleted_first();
    const REST: Rest = Rest::object(&PATTERNS, Proof::None);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let (Some(prior), Some(&count @ 1..)) = (&plan.prior, self.max_index_count.get())
            && (prior.pattern != self.pattern || !(1..=count).contains(&prior.max_index_count.or_default()))
        {
            let detail = format!("OpenSearch will delete all but the newest {count} of the indexes that match.");
            plan.loses("max_index_count", "The new pattern may lose data", detail);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        create_member(self, cx).await
    }
}

/// Reads an index pattern of an OpenSearch cluster.
#[derive(Model)]
pub struct PatternLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["cluster_id", "id"], Attribute::required))]
    pattern: Pattern,
}

impl Lookup for PatternLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_opensearch_pattern",
        Upstream::Sdk,
        "CloudProject/getOpenSearchPattern",
    );
    const DIALECT: &'static dyn Dialect = &PATTERNS;
    const KEY: Option<&'static str> = Some("id");
}
