//! Swift.

mod account;
mod container;
mod faults;
mod memory;
mod object;
mod ownership;
mod peer;
mod tempurl;

use crate::support::Service::ObjectStore;
use crate::support::{Api, Reply};

const CONTAINER: &str = "openstack_objectstorage_container_v1.a";
const OBJECT: &str = "openstack_objectstorage_object_v1.a";

/// The configuration of [`CONTAINER`].
fn container(name: &str, arguments: &str) -> String {
    format!("resource \"openstack_objectstorage_container_v1\" \"a\" {{\nname = \"{name}\"\n{arguments}\n}}\n")
}

/// The configuration of an object in [`CONTAINER`], whose label is also its name unless `arguments` give one.
fn object(label: &str, arguments: &str) -> String {
    let name = if arguments.starts_with("name") { String::new() } else { format!("name = \"{label}\"") };
    format!(
        r#"resource "openstack_objectstorage_object_v1" "{label}" {{
          container_name = {CONTAINER}.name
          {name}
          {arguments}
        }}
        "#
    )
}

fn fetch(api: &Api, path: &str) -> Reply {
    api.call(ObjectStore, "GET", path).send()
}

/// Makes a container or an object behind the provider's back.
fn store(api: &Api, path: &str, content: &str) {
    api.call(ObjectStore, "PUT", path).bytes(content).succeed();
}

#[track_caller]
fn assert_headers(reply: &Reply, expected: &[(&str, Option<&str>)]) {
    for (name, value) in expected {
        assert_eq!(reply.header(name).as_deref(), *value, "{name}");
    }
}
