//! The account's users and groups, and IAM's policies.

use crate::table::prelude::*;

pub fn declare(api: &mut Table) {
    api.collection("/me/identity/group", Key::Given("name"))
        .takes("name! description role")
        .changes("description role")
        .shows(json!({
            "role": "NONE", "description": null, "defaultGroup": false, "creation": "$now", "lastUpdate": "$now",
            "urn": "urn:v1:eu:identity:group:simulated-ovh/$id",
        }));
}
