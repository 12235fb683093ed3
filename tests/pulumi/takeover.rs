//! A stack as the official plugin stores it.
//!
//! In `official_stack.json` the values are those that upstream 3.4.0 keeps for these objects. Their form is that of the
//! bridge's path for the old SDK: defaults among the inputs, timeouts in `__meta`, and in later releases a raw state delta.

use serde_json::{Value, json};

use crate::openstack::stack_of;
use crate::openstack_lab::{Project, Service};
use crate::stack::Stack;

const PROGRAM: &str = r#"
import pulumi
from pulumi_openstack import blockstorage, compute, networking
config = pulumi.Config()
network = networking.Network("network")
pool = {"start": "10.20.0.10", "end": "10.20.0.99"}
subnet = networking.Subnet("subnet", network_id=network.id, cidr="10.20.0.0/24", allocation_pools=[pool])
blockstorage.Volume("data", name="data", size=1, metadata={"tier": config.get("tier", "test")})
compute.Instance("server", flavor_name="m1.tiny", image_name=config.get("image"), networks=[{"uuid": subnet.network_id}])
"#;

/// A text such as `@server/id` stands for that output of the object that now exists.
fn filled_in(template: &Value, stack: &Stack) -> Value {
    match template {
        Value::String(text) if text.starts_with('@') => {
            let (name, path) = text[1..].split_once('/').unwrap();
            stack.resources()[name]["outputs"].pointer(&format!("/{path}")).expect(text).clone()
        }
        Value::Array(items) => items.iter().map(|item| filled_in(item, stack)).collect(),
        Value::Object(members) => members.iter().map(|(name, it)| (name.clone(), filled_in(it, stack))).collect(),
        other => other.clone(),
    }
}

fn as_official(stack: &Stack) -> Vec<Value> {
    let official = filled_in(&serde_json::from_str(include_str!("official_stack.json")).unwrap(), stack);
    let mut entries = stack.entries();
    for entry in &mut entries {
        let name = entry["urn"].as_str().unwrap().rsplit("::").next().unwrap().to_owned();
        let is_provider = entry["type"] == "pulumi:providers:openstack";
        for part in ["inputs", "outputs"] {
            if is_provider {
                for (setting, default) in [("allowReauth", "true"), ("delayedAuth", "true")] {
                    entry[part][setting] = json!(default);
                }
            } else if let Some(stored) = official.get(&name) {
                entry[part] = stored[part].clone();
            }
        }
    }
    entries
}

#[test]
fn it_has_no_changes_and_can_be_refreshed_updated_and_destroyed() {
    let project = Project::new();
    let user = project.member();
    let stack = stack_of(user, &[]);
    stack.write_program(PROGRAM);
    stack.up("").succeeds();
    let official = as_official(&stack);

    stack.store(&official);
    assert!(!stack.stored().contains("private_state"));
    stack.up("--config tier=live").does(&["update data"]);
    assert_eq!(user.api.get(Service::Volume, "/volumes/detail")["volumes"][0]["metadata"]["tier"], "live");
    stack.refresh();
    stack.assert_settled();

    stack.store(&official);
    stack.destroy();
    assert_eq!(user.api.get(Service::Volume, "/volumes")["volumes"], json!([]));
    assert_eq!(user.api.get(Service::Compute, "/servers")["servers"], json!([]));
}
