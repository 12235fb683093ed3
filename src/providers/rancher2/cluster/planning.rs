//! What is refused or warned of before a cluster is written.

use super::hosted::SERVICES;
use super::model::Cluster;
use crate::framework::prelude::*;
use crate::model::Object;
use crate::planning::rancher2::blocks;

const HOSTED_BLOCKS: [&str; 4] = ["aks_config_v2", "eks_config_v2", "gke_config_v2", "oke_config"];
const AGENT_BLOCKS: [&str; 2] = ["cluster_agent_deployment_customization", "fleet_agent_deployment_customization"];

pub fn validate(cluster: &Cluster, diagnostics: &mut Diagnostics) {
    let config = cluster.shaped();
    for service in &SERVICES {
        service.warn_of_idle(Cluster::schema(), &config, diagnostics);
        if cluster.imported_config.is_known() && service.is_created(&config) {
            let detail = format!("It is for imported clusters, and `{}` lacks `imported = true`.", service.block);
            diagnostics.error("imported_config", "`imported_config` does not apply", detail);
        }
    }
    if cluster.enable_network_policy.is_true() && (cluster.k3s_config.is_known() || cluster.rke2_config.is_known()) {
        let detail = "Rancher does not isolate the projects of a cluster that has `k3s_config` or `rke2_config`.";
        diagnostics.error("enable_network_policy", "`enable_network_policy` does not apply", detail);
    }
}

pub fn plan(cluster: &mut Cluster, plan: &Plan<Cluster>) -> Result<()> {
    let (prior, mut planned) = (plan.prior.as_ref().map(Model::shaped).unwrap_or_default(), cluster.shaped());
    let agents: Object = Cluster::schema().clone().only(AGENT_BLOCKS);
    blocks::settle(&agents, plan.config(), &prior, &mut planned);
    if plan.prior.is_some() {
        check_kind(&prior, &planned)?;
        SERVICES.iter().for_each(|service| service.plan_pools(Cluster::schema(), &prior, &mut planned, plan));
        warn_of_downgrade(&prior, &planned, plan);
    }
    *cluster = Cluster::from_value(&planned);

    let prior = plan.prior.as_ref();
    cluster.rke1.plan(prior.map(|it| &it.rke1), plan.is_imported())?;
    if let (Some(eks), Some(config)) = (cluster.eks_config_v2.get_mut(), plan.config.eks_config_v2.get()) {
        eks.plan(prior.and_then(|it| it.eks_config_v2.get()), config)?;
    }
    if let Some(prior) = prior.filter(|prior| prior.driver != cluster.driver) {
        if let (Some(found), Some(_)) = (prior.driver.non_empty(), cluster.driver.non_empty()) {
            let detail =
                format!("Rancher decides it, and has found this cluster to be {found:?}. Remove the argument.");
            plan.warn("driver", "`driver` has no effect", detail);
        }
        cluster.driver = prior.driver.clone();
    }
    Ok(())
}

/// A replacement would destroy a running cluster for what may be a slip.
fn check_kind(prior: &Value, planned: &Value) -> Result<()> {
    let comes_or_goes = |block: &&str| {
        let (old, new) = (prior.get(block), planned.get(block));
        !new.is_unknown() && old.items().is_empty() != new.items().is_empty()
    };
    let Some(block) = HOSTED_BLOCKS.into_iter().find(comes_or_goes) else { return Ok(()) };
    let advice = "For a cluster of another kind, declare a new resource, or `taint` this one to have it replaced.";
    Err(Error::new(format!("`{block}` cannot be added to an existing cluster, or taken from it.\n\n{advice}"))
        .at(block))
}

fn warn_of_downgrade(prior: &Value, planned: &Value, plan: &Plan<Cluster>) {
    let hosted = HOSTED_BLOCKS.map(|block| (block, "kubernetes_version"));
    for (block, name) in hosted.into_iter().chain([("k3s_config", "version"), ("rke2_config", "version")]) {
        let [Some(old), Some(new)] = [prior, planned].map(|it| it.get(block).at(0).get(name).as_str()) else {
            continue;
        };
        if is_older(new, old) {
            let summary = format!("Cluster {} gets a Kubernetes downgrade", prior.get("name"));
            let detail = format!(
                "`{block}.{name}` goes from {old} to {new}. An older release may not read what a newer one has stored, \
                 and most refuse to be installed over it. If the cluster was upgraded elsewhere, write {old} here."
            );
            plan.warn(block, summary, detail);
        }
    }
}

/// By as many of major, minor and patch as both have: `1.33` is not older than `1.33.5-gke.100`.
fn is_older(version: &str, than: &str) -> bool {
    fn numbers(version: &str) -> impl Iterator<Item = u32> {
        version.trim_start_matches('v').split(['.', '-', '+']).take(3).map_while(|part| part.parse().ok())
    }
    numbers(version).zip(numbers(than)).find(|(a, b)| a != b).is_some_and(|(a, b)| a < b)
}
