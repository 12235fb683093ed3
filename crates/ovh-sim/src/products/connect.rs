//! OVHcloud Connect: one link, and its configurations.

use crate::table::prelude::*;

const LINK: &str = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61";
const POPS: &str = "/ovhCloudConnect/*/config/pop";
const DATACENTERS: &str = "/ovhCloudConnect/*/config/pop/*/datacenter";
const EXTRAS: &str = "/ovhCloudConnect/*/config/pop/*/datacenter/*/extra";
const SITES: &str = "/ovhCloudConnect/*/datacenter";

/// By how many ids a collection's path has: what tasks call its objects, and the fields of a POST.
const LEVELS: [(&str, &str); 3] = [
    ("Pop", "interfaceId! type! customerBgpArea ovhBgpArea subnet"),
    ("Datacenter", "datacenterId! ovhBgpArea subnet"),
    ("DatacenterExtra", "type! bgpNeighborArea bgpNeighborIp nextHop subnet"),
];

static TASKS: Tasks = Tasks {
    pattern: "/ovhCloudConnect/*/task",
    key: Key::Number("id"),
    status: ("status", ["doing", "done", "error"]),
    message: None,
    vanishes: false,
    shows: || json!({}),
};

pub fn declare(api: &mut Table) {
    api.collection("/ovhCloudConnect", Key::Given("uuid"));
    let link = json!({
        "uuid": LINK, "description": "Head office", "bandwidth": "1g", "interfaceList": [7101, 7102],
        "portQuantity": "2", "pop": "PAR-TH2", "product": "direct", "provider": "OVHcloud", "sector": "eu",
        "status": "active", "vrack": "pn-10042",
        "iam": { "id": LINK, "urn": format!("urn:v1:eu:resource:ovhCloudConnect:{LINK}") },
    });
    api.seed(&format!("/ovhCloudConnect/{LINK}"), link);
    for (id, name, region) in [(1, "GRA1", "eu-west-gra"), (6, "RBX2", "eu-west-rbx")] {
        let site = json!({ "id": id, "name": name, "region": region, "regionType": "1-AZ", "available": true });
        api.seed(&format!("/ovhCloudConnect/{LINK}/datacenter/{id}"), site);
    }
    api.tasks(&TASKS);
    for pattern in [POPS, DATACENTERS, EXTRAS] {
        api.call("POST", pattern, create);
        api.call("DELETE", &format!("{pattern}/*"), delete);
    }
    for pattern in [POPS, DATACENTERS, EXTRAS, SITES] {
        api.collection(pattern, Key::Number("id"));
        // Upstream lists them with a final slash.
        api.call("GET", &format!("{pattern}/"), |world, ask| {
            Ok(world.list(ask.above(1)).iter().map(|object| object["id"].clone()).collect())
        });
    }
}

/// The object exists, and its task names it, from the start.
fn create(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let (noun, fields) = LEVELS[ask.wild.len() - 1];
    ask.check_body(fields)?;
    let names = fields.split(' ').map(|field| field.trim_end_matches('!'));
    let mut object: Value = names.map(|name| (name, ask.body[name].clone())).collect();
    let id = world.next_number();
    (object["id"], object["status"]) = (id.into(), "init".into());
    let address = format!("{}/{id}", ask.address);
    world.add(&address, object);
    let task = world.start(&TASKS, ask, move |world| {
        world.merge(&address, &json!({ "status": "active" }));
        Value::Null
    });
    describe(world, ask, &task, &json!({ "function": format!("add{noun}Configuration"), "resourceId": id }))
}

fn delete(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let ((noun, _), address) = (LEVELS[ask.wild.len() - 2], ask.address.clone());
    let object = world.find(&address)?;
    object["status"] = "toDelete".into();
    let details = json!({ "function": format!("del{noun}Configuration"), "resourceId": object["id"] });
    let task = world.start(&TASKS, ask, move |world| {
        world.remove(&address);
        Value::Null
    });
    describe(world, ask, &task, &details)
}

fn describe(world: &mut World, ask: &Ask, task: &Value, details: &Value) -> Outcome<Value> {
    let address = format!("/ovhCloudConnect/{}/task/{}", ask.wild[0], task["id"]);
    world.merge(&address, details);
    world.find(&address).cloned()
}
