//! The quotas and container limits of projects and namespaces. Each amount is a Kubernetes quantity, as text.

use crate::engine::prelude::*;
use crate::planning::rancher2::quantity;
use crate::providers::rancher2::dialect::as_stored;
use crate::transport::json::text;

/// Norman's name for a [`ContainerLimit`].
pub const CONTAINER_LIMIT: &str = "containerDefaultResourceLimit";

#[derive(Clone, Model)]
#[tf(camel_case, each = amount)]
pub struct ContainerLimit {
    /// The most processor time that a container may use, such as `500m`.
    limits_cpu: Field<String>,
    /// The most memory that a container may use, such as `512Mi`.
    limits_memory: Field<String>,
    /// The processor time that is set aside for a container.
    requests_cpu: Field<String>,
    /// The memory that is set aside for a container.
    requests_memory: Field<String>,
}

#[derive(Clone, Model)]
#[tf(camel_case, each = amount)]
pub struct QuotaLimit {
    /// The most config maps.
    config_maps: Field<String>,
    /// The sum of all containers' processor limits, such as `2000m`.
    limits_cpu: Field<String>,
    /// The sum of all containers' memory limits, such as `4Gi`.
    limits_memory: Field<String>,
    /// The most persistent volume claims.
    persistent_volume_claims: Field<String>,
    /// The most pods that have not ended.
    pods: Field<String>,
    /// The most replication controllers.
    replication_controllers: Field<String>,
    /// The sum of all containers' processor requests.
    requests_cpu: Field<String>,
    /// The sum of all containers' memory requests.
    requests_memory: Field<String>,
    /// The sum of all volume claims' sizes.
    requests_storage: Field<String>,
    /// The most secrets.
    secrets: Field<String>,
    /// The most services.
    services: Field<String>,
    /// The most services of type `LoadBalancer`.
    services_load_balancers: Field<String>,
    /// The most node ports.
    services_node_ports: Field<String>,
}

fn amount(attribute: Attribute) -> Attribute {
    as_stored(attribute).optional().omit_empty().check(check::text(|it| quantity::parse(it.trim())).or_empty())
}

/// Whether a limit on the wire limits nothing. Norman names the type of even an empty object.
pub fn is_blank(limit: &Json) -> bool {
    limit.as_object().into_iter().flatten().all(|(name, amount)| name == "type" || text(amount).is_empty())
}

/// Rancher's UI stores "no limit" as an empty object, which stands for a block only if one was `written`.
pub fn drop_blank_limit(object: &mut Json, written: &Field<ContainerLimit>) {
    if let Some(limit) = object.get_mut(CONTAINER_LIMIT).filter(|limit| is_blank(limit) && !written.is_known()) {
        *limit = Json::Null;
    }
}

/// Has a merging write remove the amounts of the `live` limit that the `sent` one lacks.
pub fn clear_others(sent: &mut Json, live: &Json) {
    let Some(sent) = sent.as_object_mut() else { return };
    for (name, amount) in live.as_object().into_iter().flatten() {
        if name != "type" && !text(amount).is_empty() {
            sent.entry(name).or_insert("".into());
        }
    }
}
