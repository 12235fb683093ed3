//! Nova: its collections, and the calls that do not follow the common pattern.

mod power;
mod server;

use serde_json::{Value, json};

pub use self::server::{Details, Server, is_busy};
use super::ServiceType::Compute;
use super::link::Evidence;
use super::{Collection, Kind, Link, Microversion, Service};
use crate::transport::Result;
use crate::transport::http::{Method, StatusCode};

pub const SCHEDULER_HINTS: &str = "os:scheduler_hints";

pub const SERVERS: Kind = Kind::new(Compute, "servers", "server", "servers").detailed().beside(SCHEDULER_HINTS);
/// The parameter shows an administrator private flavors too. For others Nova ignores it.
pub const FLAVORS: Kind =
    Kind::new(Compute, "flavors", "flavor", "flavors").detailed().listed_with("is_public", "None");
pub const KEYPAIRS: Kind = Kind::new(Compute, "os-keypairs", "keypair", "keypairs");
pub const SERVER_GROUPS: Kind = Kind::new(Compute, "os-server-groups", "server_group", "server_groups");
pub const INTERFACES: Kind =
    Kind::new(Compute, "servers/{instance_id}/os-interface", "interfaceAttachment", "interfaceAttachments");
pub const VOLUME_ATTACHMENTS: Kind =
    Kind::new(Compute, "servers/{instance_id}/os-volume_attachments", "volumeAttachment", "volumeAttachments");
pub const AGGREGATES: Kind = Kind::new(Compute, "os-aggregates", "aggregate", "aggregates");
pub const HYPERVISORS: Kind = Kind::new(Compute, "os-hypervisors", "hypervisor", "hypervisors").detailed();
pub const QUOTA_SETS: Kind = Kind::new(Compute, "os-quota-sets", "quota_set", "quota_sets");

/// The microversion that brought each feature.
pub mod since {
    use super::Microversion;

    pub const KEYPAIR_OWNER: Microversion = Microversion(2, 10);
    pub const SOFT_AFFINITY: Microversion = Microversion(2, 15);
    pub const SERVER_DESCRIPTION: Microversion = Microversion(2, 19);
    pub const SHELVED_ATTACHMENTS: Microversion = Microversion(2, 20);
    pub const SERVER_TAGS: Microversion = Microversion(2, 26);
    /// From here on a new server must name its networks or a mode.
    pub const NETWORK_MODE: Microversion = Microversion(2, 37);
    /// From here on a server shows a copy of its flavor in place of the flavor's id.
    pub const EMBEDDED_FLAVOR: Microversion = Microversion(2, 47);
    pub const ATTACHMENT_TAG: Microversion = Microversion(2, 49);
    pub const TAGS_AT_BOOT: Microversion = Microversion(2, 52);
    pub const FLAVOR_DESCRIPTION: Microversion = Microversion(2, 55);
    pub const MULTIATTACH: Microversion = Microversion(2, 60);
    pub const INLINE_EXTRA_SPECS: Microversion = Microversion(2, 61);
    pub const GROUP_RULES: Microversion = Microversion(2, 64);
    pub const VOLUME_TYPE_AT_BOOT: Microversion = Microversion(2, 67);
    pub const ATTACHMENT_TAG_SHOWN: Microversion = Microversion(2, 70);
    pub const CHOSEN_HYPERVISOR: Microversion = Microversion(2, 74);
    /// Key names may hold `.` and `@`, and Nova no longer generates keys.
    pub const IMPORTED_KEYS_ONLY: Microversion = Microversion(2, 92);
}

/// For taking a part off a server. That it is missing is no failure, though Nova's words for it name nothing in the path.
pub fn unless_missing(removal: Result<()>) -> Result<()> {
    removal.or_else(|error| if error.code.as_deref() == Some("itemNotFound") { Ok(()) } else { Err(error) })
}

/// Server groups come in pages that are counted by offset and not linked.
pub async fn all_server_groups(groups: &Collection) -> Result<Vec<Value>> {
    let mut all: Vec<Value> = Vec::new();
    loop {
        let page = groups.list(&[("offset", all.len().to_string())]).await?;
        // A server that ignores the offset starts over.
        if page.is_empty() || page.first().map(|group| &group["id"]) == all.first().map(|group| &group["id"]) {
            return Ok(all);
        }
        all.extend(page);
    }
}

/// Fills in `extra_specs` where the microversion leaves them out of the flavor.
pub async fn with_extra_specs(nova: &Service, mut flavor: Value) -> Result<Value> {
    if let (None, Some(id)) = (flavor.get("extra_specs"), flavor["id"].as_str()) {
        let specs = nova.get(&["flavors", id, "os-extra_specs"]).await?;
        flavor["extra_specs"] = specs["extra_specs"].clone();
    }
    Ok(flavor)
}

pub fn flavor_access(service: Service, flavor: &str, project: &str) -> Result<Link> {
    let post = service.request(Method::POST, &[FLAVORS.path, flavor, "action"])?;
    let path = [FLAVORS.path, flavor, "os-flavor-access"].map(str::to_owned).into();
    Ok(Link {
        make: post.clone().json(&json!({"addTenantAccess": {"tenant": project}})),
        remove: post.json(&json!({"removeTenantAccess": {"tenant": project}})).repeatable(true),
        success: StatusCode::OK,
        evidence: Evidence::Listed { path, key: "flavor_access", field: "tenant_id", id: project.into() },
        service,
    })
}

/// The `name` filter of the server list is a regular expression, in the dialect of Nova's database.
/// This one matches at least `name` in all of them.
pub fn name_pattern(name: &str) -> String {
    let part = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() || letter == '-' => letter.to_string(),
        // Some databases count a letter's bytes.
        _ if !letter.is_ascii() => ".+".to_owned(),
        _ => ".".to_owned(),
    };
    format!("^{}$", name.chars().map(part).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_read_as_a_pattern() {
        for name in ["web-1", "db (old) [2", "a|b*\\", "größe"] {
            let pattern = regex_lite::Regex::new(&name_pattern(name)).unwrap();
            assert!(pattern.is_match(name), "{name}");
        }
        assert!(!regex_lite::Regex::new(&name_pattern("web-1")).unwrap().is_match("web-10"));
    }
}
