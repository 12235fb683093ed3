//! Managed Rancher, which has a target spec but no checksum.

use super::overlay;
use crate::table::prelude::*;

pub fn declare(api: &mut Table) {
    api.collection("/v2/publicCloud/project/*/rancher", Key::Uuid("id"))
        .takes("targetSpec!")
        .changes("targetSpec!")
        .shows(json!({ "createdAt": "$now", "updatedAt": "$now", "currentTasks": [] }))
        .passes("resourceStatus", ["CREATING", "UPDATING", "DELETING", "READY", "ERROR"])
        .on_create(|_, ask, server| {
            check_spec(ask, "name! plan! version iamAuthEnabled")?;
            server["targetSpec"] = json!({ "version": "2.12.3", "iamAuthEnabled": false, "ipRestrictions": [] });
            overlay(&mut server["targetSpec"], &ask.body["targetSpec"]);
            Ok(())
        })
        .on_update(|world, ask, server| {
            check_spec(ask, "name! plan! version! iamAuthEnabled ipRestrictions")?;
            server["targetSpec"] = world.find(&ask.address)?["targetSpec"].clone();
            overlay(&mut server["targetSpec"], &ask.body["targetSpec"]);
            Ok(())
        })
        .on_read(|_, ask, server| {
            server["currentState"] = json!({
                "region": "EU_WEST_GRA", "url": "https://r4nc.rancher.example.com", "usage": null,
                "networking": { "egressCidrBlocks": ["198.51.100.0/28"] },
                "bootstrapPassword": if ask.method == "POST" { ask.fill(&json!("$secret")) } else { Value::Null },
            });
            let spec = server["targetSpec"].clone();
            overlay(&mut server["currentState"], &spec);
            Ok(())
        });
    api.call("DELETE", "/v2/publicCloud/project/*/rancher/*", |world, ask| {
        let (address, server) = (ask.address.clone(), world.find(&ask.address)?);
        server["resourceStatus"] = "DELETING".into();
        let mut shown = server.clone();
        shown["currentState"] = shown["targetSpec"].clone();
        shown["currentState"]["region"] = "EU_WEST_GRA".into();
        world.later(move |world, _| world.remove(&address));
        Ok(shown)
    });

    let plans = |standard: &str| json!([{ "name": "STANDARD", "status": standard }, { "name": "OVHCLOUD_EDITION", "status": "AVAILABLE" }]);
    let version =
        |name: &str| json!({ "name": name, "status": "AVAILABLE", "changelogUrl": "https://example.com/log" });
    api.document("/v2/publicCloud/project/*/reference/rancher/plan", plans("AVAILABLE"));
    api.document("/v2/publicCloud/project/*/rancher/*/capabilities/plan", plans("CURRENT"));
    api.document("/v2/publicCloud/project/*/reference/rancher/version", json!([version("2.12.3"), version("2.13.1")]));
    api.document("/v2/publicCloud/project/*/rancher/*/capabilities/version", json!([version("2.13.1")]));
}

fn check_spec(ask: &Ask, fields: &str) -> Outcome {
    let (method, address, body) = (ask.method.clone(), ask.address.clone(), ask.body["targetSpec"].clone());
    Ask { method, address, body, wild: Vec::new(), query: Vec::new() }.check_body(fields)
}
