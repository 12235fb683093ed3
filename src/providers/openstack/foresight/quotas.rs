//! The limits of the login's project, and how much of them is used.

use super::{Cloud, items, quota};
use crate::clients::openstack::octavia;
use crate::framework::foresight::{Meter, Quota};
use crate::providers::openstack::dns;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

const SHARE_QUOTA_DETAILS: Microversion = Microversion(2, 25);

pub async fn read(meter: &Meter, cloud: &Cloud<'_>) -> Result<Option<Quota>> {
    let service = match meter.family.as_str() {
        quota::NOVA => ServiceType::Compute,
        quota::CINDER => ServiceType::BlockStorage,
        quota::NEUTRON => ServiceType::Network,
        quota::OCTAVIA => ServiceType::LoadBalancer,
        quota::DESIGNATE => ServiceType::Dns,
        _ => ServiceType::SharedFileSystem,
    };
    let reply = cloud.ask(service, "quotas".into(), fetch).await?;
    let (Some(project), entry) = (reply["project"].as_str(), &reply["quotas"][&meter.name]) else { return Ok(None) };
    let Some(limit) = entry.as_i64().or(entry["limit"].as_i64()).filter(|limit| *limit >= 0) else { return Ok(None) };
    let used = match service {
        ServiceType::LoadBalancer | ServiceType::Dns => count(&meter.name, project, cloud).await?,
        _ => entry["in_use"].as_i64().or(entry["used"].as_i64()),
    };
    let unit = match meter.name.as_str() {
        "ram" => "MiB",
        name if name.starts_with("gigabytes") => "GiB",
        _ => "",
    };
    let reserved = entry["reserved"].as_i64().unwrap_or_default();
    Ok(used.map(|used| Quota { limit, used: used.saturating_add(reserved), unit, owner: project.to_owned() }))
}

/// Null for a login that is in no project.
async fn fetch(service: Service) -> transport::Result<Json> {
    let token = service.session().token().await?;
    let Some(project) = token.project_id() else { return Ok(Json::Null) };
    let reply = match service.service_type() {
        ServiceType::Compute => service.get(&["os-quota-sets", project, "detail"]).await?,
        ServiceType::BlockStorage => {
            let request = service.request(Method::GET, &["os-quota-sets", project])?.query("usage", "true");
            service.send(request).await?.json()?
        }
        ServiceType::Network => service.get(&["quotas", project, "details"]).await?,
        ServiceType::LoadBalancer => service.get(&["lbaas", "quotas", project]).await?,
        ServiceType::Dns => json!({"quota": service.get(&["quotas", project]).await?}),
        _ => service.at(SHARE_QUOTA_DETAILS).get(&["quota-sets", project, "detail"]).await?,
    };
    Ok(json!({"project": project, "quotas": reply.get("quota_set").or(reply.get("quota"))}))
}

/// Octavia and Designate tell no usage. Where there is no limit, nothing is listed.
async fn count(name: &str, project: &str, cloud: &Cloud<'_>) -> Result<Option<i64>> {
    let (kind, children) = match name {
        "load_balancer" => (octavia::LOAD_BALANCERS, None),
        "listener" => (octavia::LISTENERS, None),
        "pool" => (octavia::POOLS, None),
        "member" => (octavia::POOLS, Some("members")),
        "health_monitor" => (octavia::MONITORS, None),
        "l7policy" => (octavia::L7_POLICIES, None),
        "l7rule" => (octavia::L7_POLICIES, Some("rules")),
        "zones" => {
            // Designate has no filter for the owner, and also lists the zones that others share.
            let zones = cloud.list(dns::ZONES.kind, &[]).await?;
            return Ok(items(&zones).filter(|it| it["project_id"] == project).count().try_into().ok());
        }
        _ => return Ok(None),
    };
    let listed = cloud.list(kind, &[("project_id", project)]).await?;
    let counts = items(&listed).map(|it| children.map_or(1, |children| items(&it[children]).count()));
    Ok(counts.sum::<usize>().try_into().ok())
}
