//! `ovh_cloud_project_kube` and its data source.

use super::customization::{Components, blank_is_none};
use super::kubeconfig::Access;
use super::waiting::{self, TIME_TO_BEGIN};
use super::{CLUSTERS, TIMEOUTS};
use crate::engine::Remote;
use crate::model::compare::equivalent;
use crate::planning::consequences;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const NAME: &str = "ovh_cloud_project_kube";

/// The API shows `1.33.2-1` for what it takes as `1.33`.
const MINOR_VERSION: Conversion = Conversion {
    to_wire: |version| version,
    from_wire: |version| version.as_str().map_or(Json::Null, |text| minor_version(text).into()),
};

/// A Managed Kubernetes cluster: a control plane that OVHcloud runs. Its nodes are in node pools.
#[derive(Model)]
#[tf(camel_case)]
pub struct Cluster {
    #[tf(flatten)]
    project: InProject,
    /// The cluster's name in the control panel.
    #[tf(optional, computed, optional_upstream)]
    name: Field<String>,
    /// The region, such as `GRA11`.
    #[tf(required, replace, non_empty, same_as = str::eq_ignore_ascii_case)]
    region: Field<String>,
    /// The version of Kubernetes, such as `1.33`. Defaults to the latest. Each apply can raise it by one minor version.
    #[tf(optional, computed, convert = MINOR_VERSION)]
    version: Field<String>,
    /// The offer. Defaults to `free`, and cannot change.
    #[tf(optional, computed, one_of = ["free", "standard"])]
    plan: Field<String>,
    /// When OVHcloud installs patches: `ALWAYS_UPDATE`, `MINIMAL_DOWNTIME` or `NEVER_UPDATE`.
    #[tf(optional, computed)]
    update_policy: Field<String>,
    /// How kube-proxy routes to services. Defaults to `iptables`.
    #[tf(optional, computed, replace, one_of = ["iptables", "ipvs"])]
    kube_proxy_mode: Field<String>,
    /// The OpenStack id of the private network that the nodes join.
    #[tf(optional, replace, omit_empty)]
    private_network_id: Field<String>,
    /// The nodes' subnet. Defaults to the first of the private network, and cannot change.
    #[tf(optional, computed, requires = ["private_network_id"])]
    nodes_subnet_id: Field<String>,
    /// The subnet of the load balancers that services create. Without it they use the nodes'.
    #[tf(optional, clear_with_null, requires = ["private_network_id"])]
    load_balancers_subnet_id: Field<String>,
    /// How the nodes' outgoing traffic is routed.
    #[tf(block, set, keep_if_absent, apply = blank_is_none)]
    private_network_configuration: Field<Routing>,
    #[tf(flatten)]
    components: Components,
    /// Whether the control plane has the latest patch.
    #[tf(volatile)]
    control_plane_is_up_to_date: Field<bool>,
    /// Whether the control plane and all nodes have it.
    #[tf(volatile)]
    is_up_to_date: Field<bool>,
    /// The versions that an upgrade can lead to.
    #[tf(set, follows = ["version"])]
    next_upgrade_versions: Field<Vec<String>>,
    /// The host name that resolves to the nodes.
    nodes_url: Field<String>,
    /// The host name of the API server.
    url: Field<String>,
    /// `READY`, or what the cluster is doing or has failed at.
    #[tf(volatile)]
    status: Field<String>,
    #[tf(flatten)]
    access: Access,
}

#[derive(Model)]
#[tf(camel_case)]
struct Routing {
    /// The address in the private network that outgoing traffic is sent to. `""` leaves that to DHCP.
    #[tf(required)]
    default_vrack_gateway: Field<String>,
    /// Whether the default route is on the private interface, and not on the public one.
    #[tf(required)]
    private_network_routing_as_default: Field<bool>,
}

/// One of the calls that change a cluster.
struct Write {
    method: Method,
    below: Option<&'static str>,
    body: Json,
    redeploys: bool,
}

impl Managed for Cluster {
    type Client = Api;

    const ABOUT: About = About::resource(
        NAME,
        Upstream::Sdk,
        Loses::Data("its nodes and every Kubernetes object in it"),
        "CloudProject/Kube",
    )
    .identity(&[PROJECT, "id"])
    .timeouts(Timeouts { create: Some(15), update: Some(60), ..TIMEOUTS });
    const REST: Rest = Rest::object(&CLUSTERS, Proof::None);

    fn take(&mut self, object: &Json) -> Result<()> {
        Components::absorb_into(self, object)
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        refuse_repeated_blocks(plan.config())?;
        let Some(prior) = &plan.prior else { return Ok(()) };
        self.components.plan(&prior.components, &plan.config.components);
        let (before, after) = (prior.shaped(), self.shaped());
        if !consequences::of(Self::schema(), &before, &after, false).replacing.is_empty() {
            return Ok(());
        }
        // Not an error, because a provider cannot see that the user has asked for `-replace`.
        if let Some((name, obstacle)) = self.obstacle(prior) {
            plan.warn(name, format!("The change of `{name}` will be refused"), obstacle);
        }
        let routing = "private_network_configuration";
        if after.get(routing).is_empty() && differs(routing, &after, &before) {
            let what = "The nodes' routing was set outside, and will be reset. To keep it, add the block.";
            plan.require_acceptance(routing, what);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        waiting::create(self, cx).await?;
        self.fetch_access(cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        // A cluster whose creation has failed has no kubeconfig, and must still be read to be destroyed.
        let has_access = self.status.text() == "READY" || cx.is_importing();
        let is_missing = self.access.kubeconfig.text().is_empty() || !self.access.kubeconfig_attributes.is_known();
        if presence == Presence::Present && has_access && is_missing {
            self.fetch_access(cx).await?;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        if let Some((name, obstacle)) = self.obstacle(prior) {
            return Err(Error::new(obstacle).at(name));
        }
        let (job, clusters) = (Job::open_update(self, prior, cx).await?, CLUSTERS.of(self, cx)?);
        let id = job.id(self);
        // An upgrade is asked for as "the next version", so one that is still running must not be asked for again.
        let live = waiting::until_busy_is(false, &clusters, &id).await?;
        job.check_rivals(self, prior, &live)?;
        for Write { method, below, body, redeploys } in self.writes(prior, &live)? {
            let address: Vec<_> = [id.as_str()].into_iter().chain(below).collect();
            clusters.act(method, &address, &body).await?;
            if redeploys {
                waiting::after_write(&clusters, &id, TIME_TO_BEGIN).await?;
            }
        }
        job.take(self, &clusters.get(&id).await?)
    }
}

impl Cluster {
    async fn fetch_access(&mut self, call: &Call) -> Result<()> {
        self.access = Access::fetch(self, self.project.id.text(), call).await?;
        Ok(())
    }

    /// An argument whose change the API cannot make, and why.
    fn obstacle(&self, prior: &Self) -> Option<(&'static str, String)> {
        let change = |from: &Field<String>, to: &Field<String>| {
            let (from, to) = (from.text(), to.non_empty()?);
            (from != to).then(|| (from.to_owned(), to.to_owned()))
        };
        let fixed = [
            ("plan", change(&prior.plan, &self.plan)),
            ("nodes_subnet_id", change(&prior.nodes_subnet_id, &self.nodes_subnet_id)),
        ];
        let way_out = "or give up the cluster with `-replace`";
        if let Some((name, (from, _))) = fixed.into_iter().find_map(|(name, change)| Some((name, change?))) {
            return Some((name, format!("A cluster cannot change its `{name}`. Keep {from:?}, {way_out}.")));
        }
        let (from, to) = change(&prior.version, &self.version)?;
        let (major, minor) = from.split_once('.')?;
        let next = format!("{major}.{}", minor.parse::<u32>().ok()?.saturating_add(1));
        let obstacle = format!("A cluster can only go from {from} to {next}. Ask for one of those, {way_out}.");
        (to != next).then_some(("version", obstacle))
    }

    /// For what the plan changes and the `live` cluster does not have yet.
    fn writes(&self, prior: &Self, live: &Json) -> Result<Vec<Write>> {
        let mut actual = Self::from_value(&self.to_value());
        actual.take(live)?;
        let (planned, prior, actual, wanted) = (self.shaped(), prior.shaped(), actual.shaped(), self.to_json());
        let is_due = |name: &str| {
            !planned.get(name).is_unknown() && differs(name, &planned, &prior) && differs(name, &planned, &actual)
        };
        let or_blank = |wanted: &Json, blank: Json| if wanted.is_null() { blank } else { wanted.clone() };

        let components = [
            ("customization", "apiServer", json!({})),
            ("customization_apiserver", "apiServer", json!({})),
            ("customization_kube_proxy", "kubeProxy", json!({ "iptables": {}, "ipvs": {} })),
            ("customization_cilium", "cilium", json!({})),
        ];
        let components = components.into_iter().filter(|(name, ..)| is_due(name));
        let components: Json =
            components.map(|(_, key, blank)| (key, or_blank(&wanted["customization"][key], blank))).collect();
        let no_routing = json!({ "defaultVrackGateway": "", "privateNetworkRoutingAsDefault": false });
        let routing = or_blank(&wanted["privateNetworkConfiguration"], no_routing);

        let only = |key: &str| json!({ key: wanted[key] });
        let put = |below, body| Write { method: Method::PUT, below: Some(below), body, redeploys: true };
        let upgrade = Write { method: Method::POST, ..put("update", json!({ "strategy": "NEXT_MINOR" })) };
        let writes = [
            (components != json!({}), put("customization", components)),
            (is_due("version"), upgrade),
            (is_due("update_policy"), Write { redeploys: false, ..put("updatePolicy", only("updatePolicy")) }),
            (is_due("load_balancers_subnet_id"), put("updateLoadBalancersSubnetId", only("loadBalancersSubnetId"))),
            (is_due("name"), Write { method: Method::PUT, below: None, body: only("name"), redeploys: false }),
            (is_due("private_network_configuration"), put("privateNetworkConfiguration", routing)),
        ];
        Ok(writes.into_iter().filter_map(|(is_due, write)| is_due.then_some(write)).collect())
    }
}

fn differs(name: &str, one: &Value, other: &Value) -> bool {
    Cluster::schema().find(name).is_some_and(|it| !equivalent(it, one.get(name), other.get(name)))
}

fn minor_version(version: &str) -> String {
    version.split(['.', '-']).take(2).collect::<Vec<_>>().join(".")
}

fn refuse_repeated_blocks(config: &Value) -> Result<()> {
    let mut repeated = None;
    Cluster::schema().walk(&mut config.clone(), &mut |object, value| {
        let is_repeated = |it: &&Attribute| it.is_single && value.get(&it.name).items().len() > 1;
        repeated = repeated.take().or(object.attributes.iter().find(is_repeated).map(|it| it.name.clone()));
    });
    repeated.map_or(Ok(()), |name| Err(Error::new(format!("A cluster takes only one `{name}` block."))))
}

/// Reads a Managed Kubernetes cluster. Only `service_name` and `kube_id` choose it.
#[derive(Model)]
pub struct ClusterLookup {
    /// The cluster's id.
    #[tf(required, local, non_empty)]
    kube_id: Field<String>,
    #[tf(flatten, computed, except = ["private_network_configuration"])]
    #[tf(filters = ["service_name", "kube_proxy_mode", "name", "plan", "region", "update_policy", "version"])]
    #[tf(each = as_declared_if_block)]
    cluster: Cluster,
}

/// Upstream's data source has the resource's blocks as blocks.
fn as_declared_if_block(attribute: Attribute) -> Attribute {
    Components::schema().find(&attribute.name).cloned().unwrap_or(attribute)
}

impl Lookup for ClusterLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getKube").optional_upstream(&[
        "kube_proxy_mode",
        "name",
        "plan",
        "region",
        "update_policy",
        "version",
    ]);
    const DIALECT: &'static dyn Dialect = &CLUSTERS;
    const KEY: Option<&'static str> = Some("kube_id");

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let mut found = engine::search(self, cx).await?;
        let kubeconfig = Access::ask(self, self.kube_id.text(), cx).await?;
        found.objects.iter_mut().for_each(|cluster| cluster["kubeconfig"] = kubeconfig.clone());
        Ok(found)
    }

    fn take(&mut self, found: Found) -> Result<()> {
        let cluster = found.only()?;
        self.cluster.take(&cluster)?;
        self.cluster.access = Access::parse(&cluster["kubeconfig"])?;
        Ok(())
    }
}
