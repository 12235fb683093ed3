use std::fs;

use serde_json::json;

use crate::openstack_lab::{Project, Service, User, lab};
use crate::stack::{Stack, id_of};

pub fn stack_of(user: &User, more: &[(&str, &str)]) -> Stack {
    let settings = [
        ("openstack:authUrl", lab::auth_url()),
        ("openstack:region", lab::REGION),
        ("openstack:userName", &user.name),
        ("openstack:userDomainName", "Default"),
        ("openstack:tenantId", &user.project_id),
        ("flavor", "m1.tiny"),
        ("image", lab::IMAGE),
    ];
    Stack::new("openstack", &[&settings, more].concat(), &[("openstack:password", lab::PASSWORD)])
}

#[test]
fn volumes_attachments_and_an_instance() {
    let project = Project::new();
    let user = project.member();
    let stack = stack_of(user, &[]);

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
    // Cinder does not tell a member the host, and the generated code runs without it.
    let [example, generated] = ["__main__.py", "imported.py"].map(|file| fs::read_to_string(stack.path(file)).unwrap());
    assert!(generated.contains(r#"host_name="""#), "{generated}");
    stack.write_program(&generated);
    stack.up("").does(&[]);
    stack.write_program(&example);
    stack.up("").does(&["update scratch-on-host"]).warns_once("`host_name` is recorded, not applied");
    stack.assert_settled();
    stack.destroy();
    assert_eq!(user.api.find(Service::Compute, &server), None);
    assert_eq!(user.api.get(Service::Volume, "/volumes")["volumes"], json!([]));
}
