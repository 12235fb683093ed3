//! Networks, ports, routers, security groups and floating IPs, on the lab's Neutron.

mod concurrency;
mod in_use;
mod lifecycle;
mod operator;
mod others;
mod quirks;
mod validation;

use serde_json::{Value, json};
use tetra_harness::State;

use crate::support::{Service, User};

/// The address of the resource of this type and name: `at("port", "web")`.
fn at(kind: &str, name: &str) -> String {
    format!("openstack_networking_{kind}_v2.{name}")
}

/// A path on Neutron, given an object's type as the API calls it.
fn path(kind: &str, id: &str) -> String {
    format!("/v2.0/{}s/{id}", kind.replace('_', "-"))
}

fn show(user: &User, kind: &str, id: &str) -> Value {
    user.api.get(Service::Network, &path(kind, id))[kind].take()
}

fn change(user: &User, kind: &str, id: &str, fields: Value) {
    user.api.put(Service::Network, &path(kind, id), json!({kind: fields}));
}

fn count(user: &User, kind: &str) -> usize {
    let path = format!("/v2.0/{}s?project_id={}", kind.replace('_', "-"), user.project_id);
    user.api.get(Service::Network, &path)[format!("{kind}s")].as_array().unwrap().len()
}

fn nothing_is_left(user: &User) -> impl Fn(&State) {
    move |_| {
        for kind in ["network", "subnet", "port", "router", "floatingip"] {
            assert_eq!(count(user, kind), 0, "a {kind} is left");
        }
        assert!(count(user, "security_group") <= 1, "a group besides the default one is left");
    }
}

fn sorted(list: &Value) -> Vec<String> {
    let mut texts: Vec<String> = serde_json::from_value(list.clone()).unwrap();
    texts.sort();
    texts
}
