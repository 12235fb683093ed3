//! A new project in the lab, with a proxy in front of each service.

#[expect(dead_code, unused_imports, reason = "written for the OpenStack tests")]
#[path = "../openstack/support/mod.rs"]
mod support;

use std::sync::LazyLock;

use serde_json::json;
use support::Service::{Image, Network};
use support::{Project, lab};
use tetra_harness::{FaultProxy, Schedule};
use tetra_suite::Site;

use crate::key_pairs::KEY_PAIRS;

static IMAGE_ID: LazyLock<String> = LazyLock::new(lab::image_id);
static EXTERNAL_NETWORK_ID: LazyLock<String> = LazyLock::new(lab::external_network_id);

/// The login is a role, and by default `member`.
pub fn site(login: &str, schedule: &Schedule) -> Site {
    let project = Project::new();
    let user = project.add_user(if login.is_empty() { "member" } else { login });
    let origins = user.api.origins();
    let proxies: Vec<_> = origins.iter().map(|origin| FaultProxy::following(schedule, origin)).collect();
    let keystone = &proxies[0];
    keystone.remember_logins("/v3/auth/tokens");
    origins.iter().zip(&proxies).for_each(|(origin, proxy)| keystone.rewrite(origin, &proxy.url()));
    Site {
        provider: user.provider("").replace(&origins[0], &keystone.url()),
        variables: json!({
            "project_id": project.id,
            "user_id": user.id,
            "image_id": user.api.has(Image).then(|| &*IMAGE_ID),
            "image_name": lab::IMAGE,
            "host": "lab",
            "certificate": KEY_PAIRS[0].0,
            "private_key": KEY_PAIRS[0].1,
            "kubernetes_image": "lab-kubernetes",
            "external_network_id": user.api.has(Network).then(|| &*EXTERNAL_NETWORK_ID),
        }),
        running: Box::new(proxies),
    }
}

/// Magnum has a `uuid`, an EC2 credential its `access`, an interface its port, and Barbican gives only the object's address.
pub fn new_id(path: &str, reply: &serde_json::Value) -> Option<String> {
    let only = reply.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next());
    let address = only.filter(|(key, _)| key.ends_with("_ref")).and_then(|(_, it)| it.as_str()?.rsplit('/').next());
    let places =
        [&reply["id"], &reply["uuid"], &reply["credential"]["access"], &reply["interfaceAttachment"]["port_id"]];
    let named = places.into_iter().find_map(|it| it.as_str());
    named.or(address).map(str::to_owned).or_else(|| tetra_suite::plain_id(path, reply))
}
