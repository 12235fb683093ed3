//! How much of a project's quota the objects of API v2 use.

use serde_json::Value;

use crate::catalogue;
use crate::message::{items, text};
use crate::store::{Object, Store};

type Measure = fn(&Object) -> u64;

/// The kind's noun, the service and the name of the quota, and one object's part in it.
const MEASURES: [(&str, &str, &str, Measure); 16] = [
    ("Instance", "compute", "instances", |_| 1),
    ("Instance", "compute", "cores", |it| of_flavor(it, "vcpus")),
    ("Instance", "compute", "memory", |it| of_flavor(it, "ram")),
    ("Volume", "volume", "volumes", |_| 1),
    ("Volume", "volume", "sizeTotal", size),
    ("Snapshot", "volume", "snapshots", |_| 1),
    ("Backup", "volume", "backups", |_| 1),
    ("Share", "share", "shares", |_| 1),
    ("Share", "share", "sizeTotal", size),
    ("ShareNetwork", "share", "shareNetworks", |_| 1),
    ("Network", "network", "networks", |_| 1),
    ("Subnet", "network", "subnets", |_| 1),
    ("Gateway", "network", "gateways", |_| 1),
    ("FloatingIp", "network", "floatingIps", |_| 1),
    ("SecurityGroup", "network", "securityGroups", |_| 1),
    ("SecurityGroup", "network", "securityGroupRules", |it| items(&it.spec["rules"]).len() as u64),
];

fn of_flavor(instance: &Object, field: &str) -> u64 {
    let flavor = catalogue::find(catalogue::flavors(), &instance.spec["flavor"]["id"], &instance.region);
    flavor.and_then(|it| it[field].as_u64()).unwrap_or_default()
}

fn size(object: &Object) -> u64 {
    object.spec["size"].as_u64().unwrap_or_default()
}

/// Writes the use into each region of a quota as it is shown.
pub fn fill_in(quota: &mut Value, store: &Store, project: &str) {
    for region in quota.pointer_mut("/currentState/regions").and_then(Value::as_array_mut).into_iter().flatten() {
        let name = text(&region["location"]["region"]).to_owned();
        for (noun, service, limit, measure) in MEASURES {
            let here =
                store.user_objects().filter(|it| it.kind.noun == noun && it.project == project && it.region == name);
            region["usage"][service][limit]["used"] = here.map(measure).sum::<u64>().into();
        }
    }
}
