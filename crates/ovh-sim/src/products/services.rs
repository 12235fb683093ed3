//! The services that the account has ordered.

use crate::table::prelude::*;

pub fn declare(api: &mut Table) {
    let mut owns = |collection: &str, key: &'static str, names: &[&str]| {
        api.collection(collection, Key::Given(key));
        for name in names {
            api.seed(&format!("{collection}/{}", escape(name)), json!({ key: name }));
        }
    };
    owns("/cloud/project", "project_id", &[PROJECT, crate::OTHER_PROJECT]);
    owns("/dedicated/server", "name", &["ns3001.ip-203-0-113.eu"]);
    owns("/domain/zone", "name", &["example.com"]);
    owns("/domain", "domain", &["example.com"]);
    owns("/hosting/privateDatabase", "serviceName", &["ab12345-001"]);
    owns("/ip", "ip", &["203.0.113.0/28", "203.0.113.77/32", "2001:db8:100::/56"]);
    owns("/ipLoadbalancing", "serviceName", &["loadbalancer-7f3a"]);
    owns("/storage/netapp", "id", &["0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"]);
    owns("/vps", "name", &["vps-5d1c.vps.ovh.net"]);
    owns("/vrack", "serviceName", &["pn-10042", "pn-10043"]);
    owns("/v2/okms/resource", "id", &["6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"]);
    owns("/v2/vrackServices/resource", "id", &["vrs-a1b-c2d-e3f-g4h"]);
}
