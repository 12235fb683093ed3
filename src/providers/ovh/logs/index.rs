//! `ovh_dbaas_logs_output_opensearch_index` and its data source.

use super::{Dates, IDENTITY, InService, TIMEOUTS, guard_replacement, operated, take_suffix};
use crate::providers::ovh::prelude::*;
use crate::transport::json::text;

const INDEXES: Flat = operated("dbaas/logs/{service_name}/output/opensearch/index", "indexId");

/// An OpenSearch index, for documents of your own.
#[derive(Model)]
#[tf(camel_case)]
pub struct Index {
    /// The same as `index_id`.
    #[tf(reads = "indexId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The index's id.
    index_id: Field<String>,
    /// What the index's name ends in.
    #[tf(required, replace, non_empty, unreadable)]
    suffix: Field<String>,
    /// What the index is for.
    #[tf(required)]
    description: Field<String>,
    /// Into how many shards it is split.
    #[tf(required, replace)]
    nb_shard: Field<i64>,
    /// The index's name in OpenSearch.
    name: Field<String>,
    /// Whether OVHcloud sends a mail when it is nearly full.
    alert_notify_enabled: Field<bool>,
    /// How many bytes it holds.
    #[tf(volatile)]
    current_size: Field<i64>,
    /// How many bytes it can hold.
    max_size: Field<i64>,
    /// Whether the account may change it.
    is_editable: Field<bool>,
    #[tf(flatten)]
    dates: Dates,
}

impl Managed for Index {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dbaas_logs_output_opensearch_index",
        Upstream::Sdk,
        Loses::Data("the index's documents"),
        "Dbaas/LogsOutputOpenSearchIndex",
    )
    .identity(IDENTITY)
    .timeouts(TIMEOUTS)
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::object(&INDEXES, Proof::None);

    /// No argument sets the alert, so it stays as it is.
    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        if *body != json!({}) {
            body["alertNotifyEnabled"] = live["alertNotifyEnabled"].clone();
        }
    }

    fn take(&mut self, index: &Json) -> Result<()> {
        self.absorb(index)?;
        take_suffix(&mut self.suffix, &self.name, "-i-");
        Ok(())
    }

    fn could_be(&self, index: &Json) -> bool {
        text(&index["name"]).ends_with(self.suffix.text())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        guard_replacement(self, plan, &["suffix", "nb_shard"]);
        Ok(())
    }
}

/// Finds an OpenSearch index by its whole name.
#[derive(Model)]
pub struct IndexLookup {
    #[tf(flatten, computed, except = ["suffix"], filters = ["nb_shard"])]
    #[tf(with = (["service_name", "name"], Attribute::required))]
    index: Index,
}

impl Lookup for IndexLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_dbaas_logs_output_opensearch_index",
        Upstream::Sdk,
        "Dbaas/getLogsOutputOpenSearchIndex",
    );
    const DIALECT: &'static dyn Dialect = &INDEXES;
}
