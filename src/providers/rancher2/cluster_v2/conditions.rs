//! How far Rancher has come with a provisioning cluster, in its own words.

use crate::engine::prelude::*;
use crate::transport::json::text;

const ROLES: [&str; 3] = ["etcdRole", "controlPlaneRole", "workerRole"];

fn items(list: &Json) -> impl Iterator<Item = &Json> + Clone {
    list.as_array().into_iter().flatten()
}

fn condition<'a>(cluster: &'a Json, kind: &str) -> &'a Json {
    items(&cluster["status"]["conditions"]).find(|it| it["type"] == kind).unwrap_or(&Json::Null)
}

/// Whether the management cluster exists, which has the registration token.
pub fn is_created(cluster: &Json) -> bool {
    condition(cluster, "Created")["status"] == "True" && !text(&cluster["status"]["clusterName"]).is_empty()
}

/// Whether the machines of the pools are as the spec says. Nodes that join by a command are not waited for, since the
/// command comes from this very resource.
pub fn is_provisioned(cluster: &Json) -> bool {
    let pools = items(&cluster["spec"]["rkeConfig"]["machinePools"]).filter(|pool| pool["quantity"] != 0);
    let has_every_role = ROLES.iter().all(|role| pools.clone().any(|pool| pool[role] == true));
    let updated = condition(cluster, "Updated");
    let awaits_other_nodes = !has_every_role && text(&updated["message"]).starts_with("waiting for at least one");
    let is_current = cluster["status"]["observedGeneration"].as_i64() >= cluster["metadata"]["generation"].as_i64();
    // While a pool's machine config cannot be used, `Updated` is still that of the spec before.
    let is_accepted = condition(cluster, "RKECluster")["status"] != "False";
    pools.count() == 0 || is_current && is_accepted && (updated["status"] == "True" || awaits_other_nodes)
}

/// Errors first, then what Rancher is waiting for. Several conditions are copies of one.
pub fn describe(cluster: &Json) -> String {
    let with_status = |status| items(&cluster["status"]["conditions"]).filter(move |it| it["status"] == status);
    let mut told: Vec<&Json> = Vec::new();
    for unmet in with_status("False").chain(with_status("Unknown")).filter(|it| !text(&it["message"]).is_empty()) {
        if told.iter().all(|it| it["message"] != unmet["message"]) {
            told.push(unmet);
        }
    }
    let line = |it: &&Json| format!("{} is {}: {}", text(&it["type"]), text(&it["status"]), text(&it["message"]));
    if told.is_empty() {
        "no condition gives a reason".into()
    } else {
        told.iter().map(line).collect::<Vec<_>>().join("; ")
    }
}
