//! How Rancher's agents run in a provisioning cluster.

use super::wire;
use crate::framework::prelude::*;
use crate::planning::rancher2::quantity;

/// An environment variable.
#[derive(Model)]
pub struct EnvVar {
    /// The variable's name.
    #[tf(required)]
    name: Field<String>,
    /// Its value.
    #[tf(required, omit_empty)]
    value: Field<String>,
}

/// Where an agent's pods run, and with what.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct Agent {
    /// Tolerations to add to the agent's own.
    #[tf(block)]
    append_tolerations: Field<Vec<Toleration>>,
    /// A Kubernetes affinity in JSON, which replaces the agent's own.
    #[tf(optional, apply = wire::json_object)]
    override_affinity: Field<String>,
    /// Requests and limits that replace the agent's own. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    override_resource_requirements: Field<Vec<Requirements>>,
}

/// Where the cluster agent's pods run, and with what.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct ClusterAgent {
    /// What keeps the agent from being evicted. One block at most. Needs Rancher's feature
    /// `cluster-agent-scheduling-customization`.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    scheduling_customization: Field<Vec<Scheduling>>,
    #[tf(flatten)]
    agent: Agent,
}

/// A Kubernetes toleration.
#[derive(Model)]
#[tf(each = wire::sparse)]
struct Toleration {
    /// The key of the taint.
    #[tf(required)]
    key: Field<String>,
    /// The value that the taint must have, under the operator `Equal`.
    #[tf(optional)]
    value: Field<String>,
    /// The effect of the taint.
    #[tf(apply = wire::effect)]
    effect: Field<String>,
    /// How the value is compared.
    #[tf(apply = wire::operator)]
    operator: Field<String>,
    /// For how many seconds a `NoExecute` taint is tolerated. `0` is for ever.
    #[tf(optional, computed, wire = "tolerationSeconds")]
    seconds: Field<i64>,
}

fn amount(attribute: Attribute) -> Attribute {
    attribute.optional().check(check::text(quantity::parse).or_empty()).same_as(quantity::same).omit_empty()
}

/// Processor time and memory, as Kubernetes quantities.
#[derive(Model)]
#[tf(each = amount)]
struct Requirements {
    /// The most processor time, such as `500m`.
    #[tf(wire = "limits.cpu")]
    cpu_limit: Field<String>,
    /// The processor time to reserve.
    #[tf(wire = "requests.cpu")]
    cpu_request: Field<String>,
    /// The most memory, such as `512Mi`.
    #[tf(wire = "limits.memory")]
    memory_limit: Field<String>,
    /// The memory to reserve.
    #[tf(wire = "requests.memory")]
    memory_request: Field<String>,
}

/// The objects that Rancher makes to protect the agent.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct Scheduling {
    /// The agent's priority class. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    priority_class: Field<Vec<PriorityClass>>,
    /// The agent's disruption budget. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    pod_disruption_budget: Field<Vec<DisruptionBudget>>,
}

/// A Kubernetes priority class.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct PriorityClass {
    /// The priority. Pods with a higher one are scheduled first.
    #[tf(required, range = -1_000_000_000..=1_000_000_000)]
    value: Field<i64>,
    /// `PreemptLowerPriority` or `Never`.
    #[tf(optional)]
    preemption_policy: Field<String>,
}

/// A Kubernetes disruption budget. Give one of the two, as a count or a percentage.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct DisruptionBudget {
    /// How many of the agent's pods must stay up.
    #[tf(optional)]
    min_available: Field<String>,
    /// How many may be down.
    #[tf(optional)]
    max_unavailable: Field<String>,
}
