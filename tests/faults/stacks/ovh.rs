//! A network, a volume and an instance that it is attached to, on the simulator.

#[expect(dead_code, reason = "written for the OVHcloud tests")]
#[path = "../../ovh/support.rs"]
mod support;

use support::{INSTANCES, VOLUMES, WEB, named, provider, resource};
use tetra_harness::{FaultProxy, Schedule};
use tetra_ovh_sim::{APPLICATION_SECRET, Options, PROJECT, Simulator};

use super::{Object, Stack};

const NETWORK: &str = "ovh_cloud_network_private_vrack.it";
const VOLUME: &str = "ovh_cloud_storage_block_volume.it";

pub struct OvhStack {
    cloud: Simulator,
    pub proxy: FaultProxy,
}

impl OvhStack {
    pub fn new(schedule: &Schedule) -> Self {
        let cloud = Simulator::start(Options::default()).unwrap();
        Self { proxy: FaultProxy::following(schedule, &cloud.endpoint()), cloud }
    }
}

impl Stack for OvhStack {
    fn config(&self, note: &str) -> String {
        provider(&self.cloud).replace(&self.cloud.endpoint(), &format!("{}/1.0", self.proxy.url()))
            + "\n"
            + &resource("network_private_vrack", "it", &format!(r#"name = "{note}""#))
            + &resource("storage_block_volume", "it", &format!(r#"name = "{note}"; size = {}"#, 10 * note.len()))
            + &named(note, &format!("volume_ids = [{VOLUME}.id]"))
    }

    fn objects(&self) -> Vec<Object> {
        let mut objects = Vec::new();
        for (address, route) in [(NETWORK, "/network"), (VOLUME, VOLUMES), (WEB, INSTANCES)] {
            for found in self.cloud.list(route).iter().filter(|found| found["resourceStatus"] != "DELETING") {
                let object = Object::new(address, &found["id"], &found["targetSpec"]["name"]);
                objects.push(Object { import_id: format!("{PROJECT}/{}", object.id), ..object });
            }
        }
        objects
    }

    fn credential(&self) -> &'static str {
        APPLICATION_SECRET
    }
}
