//! `ovh_cloud_project_kube_nodepool` and its data source.

use super::customization::{Switch, chosen};
use super::waiting::{self, TIME_TO_BEGIN};
use super::{InCluster, STATUS, TIMEOUTS};
use crate::planning::consequences;
use crate::providers::ovh::prelude::*;

const NAME: &str = "ovh_cloud_project_kube_nodepool";
pub const POOLS: Flat =
    Flat::new("cloud/project/{service_name}/kube/{kube_id}/nodepool", "id").status(STATUS).sends_changes();
const EFFECTS: [&str; 3] = ["NoExecute", "NoSchedule", "PreferNoSchedule"];

/// The API has an empty template for a pool without one.
const TEMPLATE: Conversion = Conversion {
    to_wire: |template| whole_template(&template),
    from_wire: |template| if whole_template(&template) == whole_template(&Json::Null) { Json::Null } else { template },
};

/// A group of like nodes in a Managed Kubernetes cluster.
#[derive(Model)]
#[tf(camel_case)]
pub struct NodePool {
    #[tf(flatten)]
    cluster: InCluster,
    /// The pool's name, with which its nodes' names begin. It cannot have underscores.
    #[tf(optional, computed, replace)]
    name: Field<String>,
    /// The nodes' flavor, such as `b3-8`.
    #[tf(required, replace, non_empty, reads = "flavor", same_as = str::eq_ignore_ascii_case)]
    flavor_name: Field<String>,
    /// The nodes' zone, in a region that has several.
    #[tf(optional, computed, optional_upstream, replace, unordered)]
    availability_zones: Field<Vec<String>>,
    /// Whether each node is on another host, which limits the pool to five.
    #[tf(optional, computed, replace)]
    anti_affinity: Field<bool>,
    /// Whether the nodes are billed by the month, and not by the hour.
    #[tf(optional, computed, replace)]
    monthly_billed: Field<bool>,
    /// How many nodes it should have. Leave it out with `autoscale`, or each apply undoes the autoscaler's choice.
    #[tf(optional, computed, follows = ["min_nodes", "max_nodes"])]
    desired_nodes: Field<i64>,
    /// The fewest nodes that it may have.
    #[tf(optional, computed)]
    min_nodes: Field<i64>,
    /// The most nodes that it may have.
    #[tf(optional, computed)]
    max_nodes: Field<i64>,
    /// Whether nodes are added and removed as the pods need them.
    #[tf(optional, computed)]
    autoscale: Field<bool>,
    /// How long a node must be unneeded before the autoscaler removes it.
    #[tf(optional, computed, wire = "autoscaling.scaleDownUnneededTimeSeconds")]
    autoscaling_scale_down_unneeded_time_seconds: Field<i64>,
    /// The same for a node that is not ready.
    #[tf(optional, computed, wire = "autoscaling.scaleDownUnreadyTimeSeconds")]
    autoscaling_scale_down_unready_time_seconds: Field<i64>,
    /// The share of a node, from 0 to 1, that pods must request for it to count as needed.
    #[tf(optional, computed, wire = "autoscaling.scaleDownUtilizationThreshold")]
    autoscaling_scale_down_utilization_threshold: Field<f64>,
    /// Gives each node a floating IP. Removing the block leaves that as it is.
    #[tf(apply = chosen)]
    attach_floating_ips: Field<Switch>,
    /// What each node's object in Kubernetes gets.
    #[tf(block, set, convert = TEMPLATE, same_if = same_template)]
    template: Field<Template>,
    /// The nodes' flavor.
    flavor: Field<String>,
    /// The id of the project.
    project_id: Field<String>,
    /// How many nodes it has.
    #[tf(volatile)]
    current_nodes: Field<i64>,
    /// How many of them are ready.
    #[tf(volatile)]
    available_nodes: Field<i64>,
    /// How many of them have the latest patch.
    #[tf(volatile)]
    up_to_date_nodes: Field<i64>,
    /// `CAPACITY_OK`, `UNDER_CAPACITY` or `OVER_CAPACITY`.
    #[tf(volatile)]
    size_status: Field<String>,
    /// `READY`, or what the pool is doing or has failed at.
    #[tf(volatile)]
    status: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
}

#[derive(Model)]
struct Template {
    /// The nodes' metadata.
    #[tf(required, block, set)]
    metadata: Field<Metadata>,
    /// Which pods the nodes take.
    #[tf(required, block, set)]
    spec: Field<Spec>,
}

#[derive(Model)]
struct Metadata {
    /// The nodes' annotations.
    #[tf(required)]
    annotations: Field<Map>,
    /// What must be done before a node's object can be deleted.
    #[tf(required)]
    finalizers: Field<Vec<String>>,
    /// The nodes' labels, by which pods select them.
    #[tf(required)]
    labels: Field<Map>,
}

#[derive(Model)]
struct Spec {
    /// Keep away the pods that do not tolerate them. Each has a `key`, an `effect` (`NoSchedule`, `PreferNoSchedule`
    /// or `NoExecute`) and perhaps a `value`.
    #[tf(required)]
    taints: Field<Vec<Map>>,
    /// Whether the nodes take no new pods.
    #[tf(required)]
    unschedulable: Field<bool>,
}

/// With every field that the API demands, and no other.
fn whole_template(template: &Json) -> Json {
    let part = |pointer, blank| template.pointer(pointer).filter(|it| !it.is_null()).cloned().unwrap_or(blank);
    let taint = |taint: &Json| -> Json {
        ["effect", "key", "value"].into_iter().map(|name| (name, taint[name].as_str().unwrap_or_default())).collect()
    };
    let taints: Vec<_> = template["spec"]["taints"].as_array().into_iter().flatten().map(taint).collect();
    json!({
        "metadata": {
            "annotations": part("/metadata/annotations", json!({})),
            "finalizers": part("/metadata/finalizers", json!([])),
            "labels": part("/metadata/labels", json!({})),
        },
        "spec": { "taints": taints, "unschedulable": part("/spec/unschedulable", json!(false)) },
    })
}

fn same_template(one: &Value, other: &Value) -> bool {
    let whole = |block: &Value| whole_template(&Template::from_value(block.at(0)).to_json());
    whole(one) == whole(other)
}

impl Managed for NodePool {
    type Client = Api;

    const ABOUT: About = About::resource(
        NAME,
        Upstream::Sdk,
        Loses::Data("its nodes and what is on their local disks"),
        "CloudProject/KubeNodePool",
    )
    .identity(&[PROJECT, "kube_id", "id"])
    .timeouts(Timeouts { create: Some(60), update: Some(60), delete: Some(60), ..TIMEOUTS });
    const REST: Rest = Rest::object(&POOLS, Proof::None);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let spec = self.template.get().and_then(|template| template.spec.get());
        for taint in spec.into_iter().flat_map(|spec| spec.taints.items()) {
            if !taint.contains_key("key") || !taint.get("effect").is_some_and(|it| EFFECTS.contains(&it.as_str())) {
                let problem =
                    format!("Each taint needs a `key`, and one of these as `effect`: {}.", EFFECTS.join(", "));
                diagnostics.invalid("template", problem);
            }
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        let limit = self.max_nodes.get().copied().unwrap_or(i64::MAX);
        let from = prior.desired_nodes.or_default();
        let to = self.desired_nodes.get().map_or(from, |desired| *desired).min(limit);
        if to < from && consequences::of(Self::schema(), &prior.shaped(), &self.shaped(), false).replacing.is_empty() {
            let cause = if self.desired_nodes == prior.desired_nodes { "max_nodes" } else { "desired_nodes" };
            let detail = format!(
                "The pool {:?} goes from {from} to {to} nodes. OVHcloud chooses which are deleted, and what is on \
                 their local disks will be lost.",
                prior.name.text()
            );
            plan.loses(cause, "Shrinking a node pool loses nodes", detail);
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        body["template"] = whole_template(&body["template"]);
        for flag in ["antiAffinity", "autoscale", "monthlyBilled"] {
            body[flag] = (body[flag] == true).into();
        }
    }

    /// What does not change is sent as it is now, so that the autoscaler's latest choice stands.
    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        if *body == json!({}) {
            return;
        }
        let changes_template = body.get("template").is_some();
        body["template"] = whole_template(&if changes_template { self.to_json() } else { live.clone() }["template"]);
        for (name, value) in live["autoscaling"].as_object().into_iter().flatten() {
            if body["autoscaling"][name].is_null() {
                body["autoscaling"][name] = value.clone();
            }
        }
        for name in ["attachFloatingIps", "autoscale", "desiredNodes", "minNodes", "maxNodes"] {
            if body[name].is_null() && !live[name].is_null() {
                body[name] = live[name].clone();
            }
        }
        let [desired, least, most] = ["desiredNodes", "minNodes", "maxNodes"].map(|name| body[name].as_i64());
        if let (Field::Unknown, Some(desired), Some(least), Some(most)) = (&self.desired_nodes, desired, least, most) {
            body["desiredNodes"] = desired.max(least).min(most).into();
        }
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        waiting::create(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open_update(self, prior, cx).await?;
        job.send_update(self, prior).await?;
        let ready = waiting::after_write(&*job.remote, &job.id(self), TIME_TO_BEGIN).await?;
        job.take(self, &ready)
    }
}

/// Finds a node pool by its name.
#[derive(Model)]
pub struct NodePoolLookup {
    /// Whether each node has a floating IP.
    #[tf(apply = chosen, reads = "attachFloatingIps")]
    attach_floating_ips: Field<Switch>,
    /// What each node's object in Kubernetes gets.
    #[tf(block, set, convert = TEMPLATE, apply = with_optional_parts)]
    template: Field<Template>,
    #[tf(flatten, computed, except = ["attach_floating_ips", "template"])]
    #[tf(filters = ["service_name", "availability_zones"], with = (["kube_id", "name"], Attribute::required))]
    pool: NodePool,
}

fn with_optional_parts(mut block: Attribute) -> Attribute {
    if let Some(parts) = block.ty.object_mut() {
        *parts = parts.clone().each_at_any_depth(&Attribute::optional);
    }
    block
}

impl Lookup for NodePoolLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getKubeNodePool")
        .optional_upstream(&["availability_zones"]);
    const DIALECT: &'static dyn Dialect = &POOLS;
}
