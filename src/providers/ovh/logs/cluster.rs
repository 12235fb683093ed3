//! `ovh_dbaas_logs_cluster`, and the data sources of clusters and their retentions.

use super::{InService, TIMEOUTS, operated};
use crate::engine::Remote;
use crate::providers::ovh::prelude::*;

const PATH: &str = "dbaas/logs/{service_name}/cluster";
const CLUSTERS: Flat = operated(PATH, "clusterId");
/// Stands for the cluster in an import id that names only the service.
const DEFAULT: &str = "default";

/// The networks that may reach a dedicated cluster. Destroying it puts back those that it found.
#[derive(Model)]
#[tf(camel_case)]
pub struct Cluster {
    /// The service's name and the cluster's id, joined by `_`.
    #[tf(local)]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The cluster's id. Defaults to the service's default cluster.
    #[tf(optional, computed, optional_upstream, replace, unsent)]
    cluster_id: Field<String>,
    /// The networks that may download archives.
    #[tf(optional, set, apply = spelling::address)]
    archive_allowed_networks: Field<Vec<String>>,
    /// The networks that may send logs straight to the cluster.
    #[tf(optional, set, apply = spelling::address)]
    direct_input_allowed_networks: Field<Vec<String>>,
    /// The networks that may search the logs.
    #[tf(optional, set, apply = spelling::address)]
    query_allowed_networks: Field<Vec<String>>,
    /// `DEDICATED` or `SHARED`.
    cluster_type: Field<String>,
    /// The certificate of the dedicated inputs.
    #[tf(sensitive, wire = "dedicatedInputPEM")]
    dedicated_input_pem: Field<String>,
    /// The certificate of the cluster's own input.
    #[tf(sensitive, wire = "directInputPEM")]
    direct_input_pem: Field<String>,
    /// The name at which the cluster is reached.
    hostname: Field<String>,
    /// Whether the service's objects go to this cluster unless they name another.
    is_default: Field<bool>,
    /// Whether the account may change the cluster's settings.
    is_unlocked: Field<bool>,
    /// Where the cluster is, such as `GRA`.
    region: Field<String>,
    #[tf(flatten)]
    initial: Initial,
}

#[derive(Model)]
struct Initial {
    /// What `archive_allowed_networks` was before the first apply, or at the import.
    #[tf(set, sensitive, local)]
    initial_archive_allowed_networks: Field<Vec<String>>,
    /// The same for `direct_input_allowed_networks`.
    #[tf(set, sensitive, local)]
    initial_direct_input_allowed_networks: Field<Vec<String>>,
    /// The same for `query_allowed_networks`.
    #[tf(set, sensitive, local)]
    initial_query_allowed_networks: Field<Vec<String>>,
}

/// A list that a write leaves out would keep its networks.
fn networks([archive, direct_input, query]: [&Field<Vec<String>>; 3]) -> Json {
    json!({
        "archiveAllowedNetworks": archive.items(),
        "directInputAllowedNetworks": direct_input.items(),
        "queryAllowedNetworks": query.items(),
    })
}

impl Cluster {
    /// The one that is named, or the service's only one, or its default.
    async fn find(&self, call: &Call) -> Result<Json> {
        let clusters = CLUSTERS.of(self, call)?;
        if let Some(id) = self.cluster_id.non_empty().filter(|id| *id != DEFAULT) {
            return clusters.get(id).await.at("cluster_id");
        }
        let all = clusters.list(&Query::new()).await?;
        let chosen = all.iter().find(|cluster| all.len() == 1 || cluster["isDefault"] == true).cloned();
        chosen.ok_or_else(|| Error::new("The service has no default cluster. Set `cluster_id`.").at("cluster_id"))
    }

    /// Notes which cluster is meant, and the networks that it has now.
    async fn survey(&mut self, call: &Call) -> Result<()> {
        let found = Self::from_json(&self.find(call).await?)?;
        self.cluster_id = found.cluster_id;
        self.initial = Initial {
            initial_archive_allowed_networks: found.archive_allowed_networks,
            initial_direct_input_allowed_networks: found.direct_input_allowed_networks,
            initial_query_allowed_networks: found.query_allowed_networks,
        };
        Ok(())
    }
}

impl Managed for Cluster {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_dbaas_logs_cluster", Upstream::Sdk, Loses::Nothing, "Dbaas/LogsCluster")
        .identity(&["service_name", "cluster_id"])
        .also_imports(|id| (!id.contains('/')).then(|| format!("{id}/{DEFAULT}")))
        .timeouts(TIMEOUTS)
        .adds(&["timeouts"])
        .deleted_first();
    const REST: Rest = Rest::singleton(&CLUSTERS, "cluster_id").id("{service_name}_{cluster_id}");

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        if prior.id.is_null() || *body != json!({}) {
            *body = networks([
                &self.archive_allowed_networks,
                &self.direct_input_allowed_networks,
                &self.query_allowed_networks,
            ]);
        }
    }

    fn removal(&self, _live: &Json) -> Option<Json> {
        Some(networks([
            &self.initial.initial_archive_allowed_networks,
            &self.initial.initial_direct_input_allowed_networks,
            &self.initial.initial_query_allowed_networks,
        ]))
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        self.survey(cx).await?;
        engine::create(self, cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        if cx.is_importing() {
            self.survey(cx).await?;
        }
        engine::read(self, cx).await
    }
}

fn service_urn(service: &InService, api: &Api) -> Result<String> {
    Ok(format!("urn:v1:{}:resource:ldp:{}", api.0.clone()?.plate(), service.service_name.text()))
}

/// Reads a cluster of a Logs Data Platform service.
#[derive(Model)]
pub struct ClusterLookup {
    #[tf(flatten, computed, filters = ["cluster_id"], with = (["service_name"], Attribute::required))]
    #[tf(except = [
        "initial_archive_allowed_networks",
        "initial_direct_input_allowed_networks",
        "initial_query_allowed_networks",
    ])]
    cluster: Cluster,
    /// The name by which policies refer to the service.
    urn: Field<String>,
}

impl DataSource for ClusterLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dbaas_logs_cluster", Upstream::Sdk, "Dbaas/getLogsCluster");

    async fn read(&mut self, cx: &Context<Api>) -> Result<()> {
        let found = self.cluster.find(cx).await?;
        self.cluster.absorb(&found)?;
        let Cluster { id, service, cluster_id, .. } = &mut self.cluster;
        id.set(format!("{}_{}", service.service_name.text(), cluster_id.text()));
        self.urn.set(service_urn(service, &cx.client)?);
        Ok(())
    }
}

/// Lists the clusters of a Logs Data Platform service.
#[derive(Model)]
pub struct ClusterList {
    /// The service's name.
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The name by which policies refer to the service.
    urn: Field<String>,
    /// The clusters' ids.
    #[tf(set, reads = "items")]
    uuids: Field<Vec<String>>,
}

impl Lookup for ClusterList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dbaas_logs_clusters", Upstream::Sdk, "Dbaas/getLogsClusters");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH).id("{service_name}");

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let (mut found, urn) = (engine::search(self, cx).await?, service_urn(&self.service, &cx.client)?);
        found.objects.iter_mut().for_each(|list| list["urn"] = urn.as_str().into());
        Ok(found)
    }
}

/// Finds one of the periods for which a cluster can keep logs.
#[derive(Model)]
#[tf(camel_case, exactly_one_of = ["retention_id", "duration"])]
pub struct RetentionLookup {
    #[tf(flatten)]
    service: InService,
    /// The cluster's id.
    #[tf(required, local)]
    cluster_id: Field<String>,
    /// The retention's id.
    #[tf(optional, computed)]
    retention_id: Field<String>,
    /// The period in ISO 8601 form, such as `P14D`. Only retentions that are still offered are found by it.
    #[tf(optional, computed)]
    duration: Field<String>,
    /// What is kept for that long. Defaults to `LOGS_INDEXING`.
    #[tf(optional, computed, conflicts_with = ["retention_id"])]
    #[tf(one_of = ["LOGS_COLD_STORAGE", "LOGS_INDEXING", "METRICS_TENANT"])]
    retention_type: Field<String>,
    /// Whether it is still offered.
    is_supported: Field<bool>,
}

impl Lookup for RetentionLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_dbaas_logs_cluster_retention", Upstream::Framework, "Dbaas/getLogsClustersRetention");
    const DIALECT: &'static dyn Dialect =
        &Flat::new("dbaas/logs/{service_name}/cluster/{cluster_id}/retention", "retentionId");
    const KEY: Option<&'static str> = Some("retention_id");

    fn matches(&self, retention: &Json) -> bool {
        retention["isSupported"] == true
            && retention["retentionType"] == self.retention_type.non_empty().unwrap_or("LOGS_INDEXING")
    }
}
