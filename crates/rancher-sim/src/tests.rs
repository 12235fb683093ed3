//! The provider's tests prove little unless the simulator is as awkward as Rancher, so its quirks are pinned here.

use std::time::Duration;

use serde_json::{Value, json};

use crate::exchange::{Request, text};
use crate::world::World;
use crate::{CLUSTER_ID, Fault, Kind, Release};

const CONFIGS: &str = "/v1/rke-machine-config.cattle.io.linodeconfigs";

fn world() -> World {
    World::new(String::new(), Release::V2_11, Duration::ZERO, 2)
}

fn call(world: &mut World, method: &str, target: &str, body: Value) -> (u16, Value) {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let query = query.split('&').filter_map(|pair| pair.split_once('=')).map(|(k, v)| (k.into(), v.into())).collect();
    let reply = world.handle(Request { method: method.into(), path: path.into(), query, body }, true);
    (reply.status, reply.body)
}

fn get(world: &mut World, target: &str) -> (u16, Value) {
    call(world, "GET", target, Value::Null)
}

fn create(world: &mut World, collection: &str, body: Value) -> (String, String) {
    let (status, object) = call(world, "POST", collection, body);
    assert_eq!(status, 201, "{object}");
    (text(&object["id"]).to_owned(), text(&object["links"]["self"]).to_owned())
}

#[test]
fn a_put_merges_trims_and_never_shows_passwords() {
    let world = &mut world();
    let config = json!({"token": "secret", "label": " old\n", "tags": "kept", "unheardOf": "x"});
    let (id, url) = create(world, "/v3/nodetemplates", json!({"linodeConfig": config, "labels": {"a": "1"}}));
    assert_eq!(get(world, &url).1["linodeConfig"]["label"], "old");
    assert_eq!(call(world, "PUT", &url, json!({"name": "no config"})).0, 422);

    let labels = json!({"b": "2", "cattle.io/creator": "me"});
    let change = json!({"linodeConfig": {"label": "new"}, "labels": labels, "useInternalIpAddress": false});
    let (_, shown) = call(world, "PUT", &url, change);
    let config = &shown["linodeConfig"];
    assert_eq!([&config["label"], &config["tags"], &config["region"]], ["new", "kept", "us-east"]);
    assert_eq!((config.get("token"), config.get("unheardOf")), (None, None));
    assert_eq!(shown["labels"], json!({"b": "2", "cattle.io/creator": "norman"}));
    assert_eq!(shown["useInternalIpAddress"], true);
    assert_eq!(world.get(Kind::NodeTemplate, &id).unwrap()["linodeConfig"]["token"], "secret");
}

#[test]
fn a_driver_has_no_fields_until_it_is_activated() {
    let world = &mut world();
    let template = json!({"openstackConfig": {"region": "r"}});
    assert_eq!(call(world, "POST", "/v3/nodetemplates", template.clone()).0, 422);
    let (_, driver) = call(world, "POST", "/v3/nodedrivers/openstack?action=activate", Value::Null);
    assert_eq!(driver["state"], "downloading");
    create(world, "/v3/nodetemplates", template);
}

#[test]
fn what_is_in_use_cannot_be_deleted() {
    let world = &mut world();
    let (credential, credential_url) = create(world, "/v3/cloudcredentials", json!({"linodecredentialConfig": {}}));
    let (template, template_url) =
        create(world, "/v3/nodetemplates", json!({"linodeConfig": {}, "cloudCredentialId": credential}));
    let pool = json!({"clusterId": CLUSTER_ID, "hostnamePrefix": "p", "nodeTemplateId": template});
    let (_, pool_url) = create(world, "/v3/nodepools", pool);
    let order = [&credential_url, &template_url, &pool_url, &template_url, &credential_url];
    assert_eq!(order.map(|url| call(world, "DELETE", url, Value::Null).0), [405, 405, 200, 200, 204]);
}

#[test]
fn lists_are_filtered_and_paged() {
    let world = &mut world();
    for name in ["a", "a", "a", "b"] {
        create(world, "/v3/cloudcredentials", json!({"name": name, "s3credentialConfig": {}}));
    }
    let (_, first) = get(world, "/v3/cloudcredentials?name=a&unknown=ignored");
    let (_, second) = get(world, text(&first["pagination"]["next"]));
    assert_eq!([&first, &second].map(|page| page["data"].as_array().unwrap().len()), [2, 1]);
    assert_eq!(second["pagination"], json!({"total": 3, "partial": false}));
}

#[test]
fn a_machine_config_needs_the_current_resource_version() {
    let world = &mut world();
    let metadata = json!({"generateName": "nc-a-", "namespace": "fleet-default"});
    let body = json!({"apiVersion": "rke-machine-config.cattle.io/v1", "kind": "LinodeConfig", "metadata": metadata});
    let (_, created) = call(world, "POST", CONFIGS, body);
    let url = text(&created["links"]["self"]);
    assert_eq!(call(world, "PUT", url, created.clone()).0, 409, "a controller has annotated it since");
    let (_, current) = get(world, url);
    assert_eq!(call(world, "PUT", url, current).0, 200);
}

#[test]
fn release_2_12_has_no_node_templates() {
    let world = &mut world();
    world.release = Release::V2_12;
    assert_eq!(get(world, "/v3/nodetemplates").0, 404);
    assert!(!get(world, "/v3/schemas").1.to_string().contains("nodeTemplate"));
}

#[test]
fn steve_has_no_words_for_an_unknown_type() {
    let world = &mut world();
    let unknown = "rke-machine-config.cattle.io.openstackconfig";
    assert_eq!(get(world, &format!("/v1/{unknown}s/fleet-default/a")), (404, Value::Null));
    assert_eq!(get(world, &format!("/v1/schemas/{unknown}")).1["message"], "no such schema");
    assert!(text(&get(world, &format!("{CONFIGS}/fleet-default/a")).1["message"]).ends_with("\"a\" not found"));
}

#[test]
fn google_is_known_without_either_of_its_drivers() {
    let world = &mut world();
    world.upgrade(Release::V2_13);
    assert_eq!(get(world, "/v3/kontainerdrivers/googlekubernetesengine").0, 404);
    assert_eq!(get(world, "/v3/schemas/googleconfig").0, 200);
    create(world, "/v3/cloudcredentials", json!({"googlecredentialConfig": {}}));
}

#[test]
fn a_lost_reply_takes_effect_once() {
    let world = &mut world();
    world.faults.push(Fault::lost_reply("POST", "/v3/cloudcredentials"));
    let statuses = [(); 2].map(|()| call(world, "POST", "/v3/cloudcredentials", json!({"s3credentialConfig": {}})).0);
    assert_eq!((statuses, world.all(Kind::CloudCredential).count()), ([504, 201], 2));
}
