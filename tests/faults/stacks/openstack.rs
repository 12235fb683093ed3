//! A network, its subnet and a volume that grows, on the lab. Keystone is behind a proxy too.

#[expect(dead_code, unused_imports, reason = "written for the OpenStack tests")]
#[path = "../../openstack/support/mod.rs"]
mod support;

use std::sync::OnceLock;

use serde_json::json;
use support::Service::{Identity, Network, Volume};
use support::{Project, Service, User, lab};
use tetra_harness::{FaultProxy, Schedule};

use super::{Object, Stack, items, run_name};

const NETWORK: &str = "openstack_networking_network_v2.it";
const SUBNET: &str = "openstack_networking_subnet_v2.it";
const VOLUME: &str = "openstack_blockstorage_volume_v3.it";
/// Each resource, with the path and the key of its list.
const LISTS: [(&str, Service, &str, &str); 3] = [
    (NETWORK, Network, "/v2.0/networks", "networks"),
    (SUBNET, Network, "/v2.0/subnets", "subnets"),
    (VOLUME, Volume, "/volumes/detail", "volumes"),
];

#[derive(Default)]
pub struct SharedProject(OnceLock<Project>);

impl SharedProject {
    pub fn stack(&self, schedule: &Schedule) -> OpenStackStack<'_> {
        let project = self.0.get_or_init(|| {
            let project = Project::new();
            lab::admin().put(Volume, &format!("/os-quota-sets/{}", project.id), json!({"quota_set": {"volumes": -1}}));
            project
        });
        let user = project.member();
        let [keystone, neutron, cinder] =
            [Identity, Network, Volume].map(|service| FaultProxy::following(schedule, &user.api.origin(service)));
        keystone.rewrite(&user.api.origin(Network), &neutron.url());
        keystone.rewrite(&user.api.origin(Volume), &cinder.url());
        OpenStackStack { user, keystone, _services: [neutron, cinder], name: run_name() }
    }
}

pub struct OpenStackStack<'a> {
    user: &'a User,
    keystone: FaultProxy,
    _services: [FaultProxy; 2],
    name: String,
}

impl Stack for OpenStackStack<'_> {
    fn config(&self, note: &str) -> String {
        let (name, size) = (&self.name, note.len());
        let provider = self.user.provider("").replace(&self.user.api.origin(Identity), &self.keystone.url());
        format!(
            r#"{provider}
            resource "openstack_networking_network_v2" "it" {{
              name        = "{name}"
              description = "{note}"
            }}
            resource "openstack_networking_subnet_v2" "it" {{
              name        = "{name}"
              description = "{note}"
              network_id  = {NETWORK}.id
              cidr        = "10.0.0.0/24"
            }}
            resource "openstack_blockstorage_volume_v3" "it" {{
              name        = "{name}"
              description = "{note}"
              size        = {size}
            }}
            "#
        )
    }

    fn objects(&self) -> Vec<Object> {
        let mut objects = Vec::new();
        for (address, service, path, key) in LISTS {
            let list = self.user.api.get(service, &format!("{path}?name={}", self.name));
            let live = items(&list[key]).filter(|found| found["status"] != "deleting");
            objects.extend(live.map(|found| Object::new(address, &found["id"], &found["description"])));
        }
        objects
    }

    fn credential(&self) -> &'static str {
        lab::PASSWORD
    }
}
