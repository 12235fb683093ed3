use serde_json::json;

use crate::openstack_lab::{Project, Service, lab};
use crate::stack::{Stack, id_of};

#[test]
fn volumes_attachments_and_an_instance() {
    let project = Project::new();
    let user = project.member();
    let settings = [
        ("openstack:authUrl", lab::auth_url()),
        ("openstack:region", lab::REGION),
        ("openstack:userName", &user.name),
        ("openstack:userDomainName", "Default"),
        ("openstack:tenantId", &project.id),
        ("flavor", "m1.tiny"),
        ("image", lab::IMAGE),
    ];
    let stack = Stack::new("openstack", &settings, &[("openstack:password", lab::PASSWORD)]);

    let names = ["data", "data-on-server", "network", "scratch", "scratch-on-host", "server", "subnet"];
    stack.up("").does(&names.map(|name| format!("create {name}")).each_ref().map(String::as_str));
    let server = format!("/servers/{}", stack.id("server"));
    let [data, scratch] = ["data", "scratch"].map(|name| format!("/volumes/{}", stack.id(name)));
    let volume = |path: &str| user.api.get(Service::Volume, path)["volume"].take();
    assert_eq!(volume(&data)["attachments"][0]["server_id"], stack.id("server"));
    assert_eq!(volume(&scratch)["status"], "in-use");
    assert!(stack.export("address").as_str().unwrap().starts_with("10.20.0."));
    stack.assert_settled();

    stack.up("--config tier=live --config host=render-02").does(&[
        "update scratch",
        "delete-replaced scratch-on-host",
        "create-replacement scratch-on-host",
        "update server",
    ]);
    assert_eq!(user.api.get(Service::Compute, &server)["server"]["metadata"]["tier"], "live");
    assert_eq!(volume(&scratch)["metadata"]["tier"], "live");

    user.api.put(Service::Volume, &data, json!({"volume": {"description": "changed outside"}}));
    user.api.post(Service::Compute, &format!("{server}/metadata"), json!({"metadata": {"tier": "other"}}));
    stack.refresh();
    stack.up("").does(&["update data", "update server"]);
    assert_eq!(volume(&data)["description"], "The server's data");

    stack.import_afresh("5.5.3", id_of);
    // Cinder does not tell a member the host.
    stack.up("").does(&["update scratch-on-host"]).warns_once("`host_name` is recorded, not applied");
    stack.assert_settled();
    stack.destroy();
    assert_eq!(user.api.find(Service::Compute, &server), None);
    assert_eq!(user.api.get(Service::Volume, "/volumes")["volumes"], json!([]));
}
