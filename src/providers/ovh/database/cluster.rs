//! `ovh_cloud_project_database` and its data source.

use super::cluster_plan;
use super::parts::{ENGINES, STATUS};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

pub const CLUSTERS: Flat = Flat::new("cloud/project/{service_name}/database/{engine}", "id").status(STATUS);

/// The switches that only one engine has: the attribute, its name in the API, and the engine.
pub const SWITCHES: [(&str, &str, &str); 3] = [
    ("kafka_rest_api", "restApi", "kafka"),
    ("kafka_schema_registry", "schemaRegistry", "kafka"),
    ("opensearch_acls_enabled", "aclsEnabled", "opensearch"),
];
/// Private state: the keys of `advanced_configuration` that were last applied.
pub const APPLIED_KEYS: &str = "advanced_keys";

const SET_LATER: &[&str] = &["deletionProtection", "restApi", "schemaRegistry", "aclsEnabled"];
const ADVANCED: &str = "advancedConfiguration";
/// Far more than any plan allows.
const MOST_NODES: u64 = 1000;

/// A managed cluster of a database, streaming or analytics engine.
#[derive(Model)]
#[tf(camel_case)]
pub struct Cluster {
    #[tf(flatten)]
    project: InProject,
    /// The software that the cluster runs.
    #[tf(required, replace, local, one_of = ENGINES)]
    pub engine: Field<String>,
    /// The engine's version. It can only be raised.
    #[tf(required, non_empty)]
    version: Field<String>,
    /// The service level, such as `essential`, `business` or `production`. It limits the number of nodes.
    #[tf(required, non_empty)]
    pub plan: Field<String>,
    /// The size of each node, such as `db1-4`.
    #[tf(required, non_empty)]
    flavor: Field<String>,
    /// One block for each node, all alike. Another region, network or subnet replaces the cluster.
    #[tf(required, block, local)]
    pub nodes: Field<Vec<Node>>,
    /// The cluster's name in the control panel.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The addresses that may connect.
    #[tf(block, set)]
    pub ip_restrictions: Field<Vec<IpRestriction>>,
    /// Whether OVHcloud refuses to delete the cluster.
    #[tf(optional)]
    pub deletion_protection: Field<bool>,
    /// The storage in GB. Defaults to the least that the flavor has.
    #[tf(optional, computed, omit_empty, range = 0.., wire = "disk.size")]
    disk_size: Field<i64>,
    /// The regions that keep backups: one for MongoDB, else up to two, of which one is the nodes' own.
    #[tf(optional, computed, unordered, omit_empty, wire = "backups.regions")]
    pub backup_regions: Field<Vec<String>>,
    /// When the daily backup starts, as in `02:30:00`. It cannot be chosen for Grafana, OpenSearch or the Kafka
    /// engines.
    #[tf(optional, computed, same_as = same_time, wire = "backups.time")]
    pub backup_time: Field<String>,
    /// When maintenance may start each day, as in `04:00:00`.
    #[tf(optional, computed, same_as = same_time)]
    maintenance_time: Field<String>,
    /// Settings of the engine, except for ClickHouse and MongoDB. Those that are not named keep their values.
    #[tf(optional, computed, local)]
    pub advanced_configuration: Field<Map>,
    /// For Kafka: whether it has a REST API.
    #[tf(optional, wire = "restApi")]
    kafka_rest_api: Field<bool>,
    /// For Kafka: whether it has a schema registry.
    #[tf(optional, wire = "schemaRegistry")]
    kafka_schema_registry: Field<bool>,
    /// For OpenSearch: whether the users' `acls` are enforced.
    #[tf(optional, wire = "aclsEnabled")]
    opensearch_acls_enabled: Field<bool>,
    /// Where clients connect.
    #[tf(follows = ["plan", "kafka_rest_api", "kafka_schema_registry"])]
    endpoints: Field<Vec<Endpoint>>,
    /// The class of the storage.
    #[tf(reads = "disk.type", follows = ["plan", "flavor"])]
    disk_type: Field<String>,
    /// `public` or `private`.
    network_type: Field<String>,
    /// `READY`, or what the cluster is busy with.
    #[tf(volatile)]
    status: Field<String>,
    /// When the cluster was created.
    created_at: Field<String>,
}

#[derive(Model)]
pub struct Node {
    /// The region, such as `GRA`.
    #[tf(required, non_empty, same_as = str::eq_ignore_ascii_case)]
    pub region: Field<String>,
    /// The OpenStack id of a private network in that region. Without one the cluster is public.
    #[tf(optional)]
    pub network_id: Field<String>,
    /// The id of a subnet of that network.
    #[tf(optional)]
    pub subnet_id: Field<String>,
}

#[derive(Model)]
pub struct IpRestriction {
    /// The addresses, in CIDR notation.
    #[tf(optional, apply = spelling::address)]
    ip: Field<String>,
    /// Whose addresses they are.
    #[tf(optional)]
    description: Field<String>,
    /// `READY` once the rule is in force.
    status: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Endpoint {
    /// What answers there, such as `postgresql` or `kafkaRestApi`.
    component: Field<String>,
    /// The host name.
    domain: Field<String>,
    /// The path in the URI.
    path: Field<String>,
    /// The TCP port.
    port: Field<i64>,
    /// The scheme of the URI.
    scheme: Field<String>,
    /// Whether it speaks TLS.
    ssl: Field<bool>,
    /// The TLS mode that clients should ask for.
    ssl_mode: Field<String>,
    /// The whole address.
    uri: Field<String>,
}

/// The seconds may be left out.
fn same_time(one: &str, other: &str) -> bool {
    one.split(':').chain(["00"]).take(3).eq(other.split(':').chain(["00"]).take(3))
}

fn remove(body: &mut Json, key: &str) -> Option<Json> {
    body.as_object_mut()?.remove(key)
}

impl Cluster {
    pub fn has_advanced_configuration(&self) -> bool {
        !["clickhouse", "mongodb"].contains(&self.engine.text())
    }

    /// Whether every update names the backups. For the other engines, only one that changes them does.
    pub fn resends_backups(&self) -> bool {
        !["clickhouse", "kafka"].contains(&self.engine.text())
    }

    pub fn has_backups_of(&self, prior: &Self) -> bool {
        self.backup_regions == prior.backup_regions && self.backup_time == prior.backup_time
    }

    fn drop_foreign_switches(&self, body: &mut Json) {
        for (_, key, _) in SWITCHES.iter().filter(|(.., engine)| *engine != self.engine.text()) {
            remove(body, key);
        }
    }

    /// The settings to write, if the engine has any.
    fn settings(&self) -> Option<&Map> {
        self.advanced_configuration.get().filter(|it| !it.is_empty() && self.has_advanced_configuration())
    }

    async fn read_settings(&mut self, call: &Call) -> Result<()> {
        let mut settings = Map::new();
        if self.has_advanced_configuration() {
            let reply = CLUSTERS.of(self, call)?.objects.read(&[self.project.id.text(), ADVANCED], &[]).await?;
            let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            settings.extend(reply.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), text(value))));
        }
        self.advanced_configuration.set(settings);
        Ok(())
    }

    async fn write_settings(&self, call: &Call) -> Result<()> {
        if let Some(settings) = self.settings() {
            let (clusters, route) = (CLUSTERS.of(self, call)?, [self.project.id.text(), ADVANCED]);
            clusters.objects.write(Method::PUT, &route, &json!(settings)).await.at("advanced_configuration")?;
        }
        Ok(())
    }

    fn remember_settings(&self, call: &Call) {
        if let Value::Map(configured) = call.config().get("advanced_configuration") {
            call.remember(APPLIED_KEYS, configured.keys().cloned().collect::<Vec<_>>());
        }
    }

    /// A new `plan` brings its own number of nodes, so the number is asked for only if it is then still another.
    async fn resize(&self, job: &Job<'_>) -> Result<()> {
        let (id, wanted) = (job.id(self), self.nodes.items().len());
        let change = |live: &Json| Ok((live["nodeNumber"] != wanted).then(|| json!({ "nodeNumber": wanted })));
        let latest = job.remote.edit(&id, &change).await.at("nodes")?;
        let count = job.remote.finish(&id, latest).await?["nodeNumber"].take();
        if count == wanted {
            return Ok(());
        }
        let advice = "Choose a `plan` that allows that number.";
        Err(Error::new(format!("The cluster has {count} nodes, and not {wanted}.\n\n{advice}")).at("nodes"))
    }
}

impl Managed for Cluster {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database",
        Upstream::Sdk,
        Loses::Data("all the data and users in the cluster"),
        "CloudProject/Database",
    )
    .identity(&["service_name", "engine", "id"])
    .timeouts(Timeouts { delete: Some(20), ..Timeouts::minutes(40) });
    const REST: Rest =
        Rest::object(&CLUSTERS, Proof::None).set_later(SET_LATER).hooks_apply(&["nodes", "advanced_configuration"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        cluster_plan::validate(self, diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        cluster_plan::adjust(self, plan)
    }

    async fn plan_removal(&self, cx: &Context<Api>) {
        if self.deletion_protection.is_true() {
            let detail = "OVHcloud will refuse to delete it. Apply `deletion_protection = false` first.";
            cx.warn("", "The cluster is protected from deletion", detail);
        }
    }

    fn amend_creation(&self, body: &mut Json) {
        // `create` sends them, since the cluster must be ready first.
        for key in SET_LATER {
            remove(body, key);
        }
        let Some(node) = self.nodes.items().first() else { return };
        let flavor = remove(body, "flavor");
        body["nodesPattern"] =
            json!({ "flavor": flavor, "number": self.nodes.items().len(), "region": node.region.text() });
        for (key, id) in [("networkId", &node.network_id), ("subnetId", &node.subnet_id)] {
            if let Some(id) = id.non_empty() {
                body[key] = id.into();
            }
        }
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        self.drop_foreign_switches(body);
        if !self.resends_backups() && self.has_backups_of(prior) {
            remove(body, "backups");
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        // Nodes come and go during maintenance. `nodeNumber` is how many there should be.
        let known_region = self.nodes.items().first().and_then(|node| node.region.non_empty());
        let region = object["nodes"][0]["region"].as_str().or(known_region).map(str::to_owned);
        let text = |key: &str| Field::from(object[key].as_str().map(str::to_owned));
        let node =
            |_| Node { region: region.clone().into(), network_id: text("networkId"), subnet_id: text("subnetId") };
        if let Some(count) = object["nodeNumber"].as_u64().filter(|count| (1..=MOST_NODES).contains(count)) {
            self.nodes = Field::Known((0..count).map(node).collect());
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut latest = job.send_create(self).await?;
        let (id, mut whole) = (job.id(self), self.mutable_json());
        self.drop_foreign_switches(&mut whole);
        if !self.resends_backups() {
            remove(&mut whole, "backups");
        }
        if SET_LATER.iter().any(|key| whole[key] == true) || self.settings().is_some() {
            job.remote.finish(&id, latest).await?;
            let written = job.remote.edit(&id, &|_| Ok(Some(whole.clone()))).await?;
            latest = job.remote.finish(&id, written).await?;
            self.write_settings(cx).await?;
        }
        self.remember_settings(cx);
        job.finish(self, latest).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if matches!(presence, Presence::Present) {
            self.read_settings(cx).await?;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let latest = job.send_update(self, prior).await?;
        let latest = job.remote.finish(&job.id(self), latest).await?;
        if self.nodes.items().len() != prior.nodes.items().len() {
            self.resize(&job).await?;
        }
        if self.advanced_configuration != prior.advanced_configuration {
            self.write_settings(cx).await?;
        }
        self.remember_settings(cx);
        job.finish(self, latest).await
    }
}

/// Reads a managed database cluster.
#[derive(Model)]
pub struct ClusterLookup {
    #[tf(flatten, computed, filters = ["service_name"], with = (["engine", "id"], Attribute::required))]
    cluster: Cluster,
}

impl DataSource for ClusterLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_database", Upstream::Sdk, "CloudProjectDatabase/getDatabase");

    async fn read(&mut self, cx: &Context<Api>) -> Result<()> {
        match Resource::read(&mut self.cluster, cx).await? {
            Presence::Present => Ok(()),
            Presence::Gone => Err(Error::new("The project has no cluster of this engine with this id.").at("id")),
        }
    }
}
