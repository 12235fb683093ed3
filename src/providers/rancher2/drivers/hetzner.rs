//! The node driver for Hetzner Cloud.

use crate::framework::prelude::*;
use crate::transport::json::text;

/// Text with commas in HCL, and a list on the wire.
const COMMA_LIST: Conversion = Conversion {
    to_wire: |list| items(text(&list)).collect(),
    from_wire: |list| match list.as_array() {
        Some(items) => items.iter().map(text).collect::<Vec<_>>().join(",").into(),
        None => list,
    },
};

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn same_list(a: &str, b: &str) -> bool {
    items(a).eq(items(b))
}

/// How Hetzner Cloud servers are made.
#[derive(Model)]
#[tf(camel_case)]
pub struct Config {
    /// The location, such as `fsn1`.
    #[tf(default = "nbg1")]
    server_location: Field<String>,
    /// The server type.
    #[tf(default = "cx11")]
    server_type: Field<String>,
    /// The name of the image.
    #[tf(default = "ubuntu-18.04")]
    image: Field<String>,
    /// Labels for the server.
    #[tf(optional)]
    server_labels: Field<Map>,
    /// The ids or names of private networks to join, separated by commas.
    #[tf(optional, convert = COMMA_LIST, same_as = same_list)]
    networks: Field<String>,
    /// Has Rancher reach the server at its private address.
    #[tf(optional)]
    use_private_network: Field<bool>,
    /// The ids or names of volumes to attach, separated by commas.
    #[tf(optional, convert = COMMA_LIST, same_as = same_list)]
    volumes: Field<String>,
    /// The cloud-init document.
    #[tf(optional, wire = "userData")]
    userdata: Field<String>,
    /// The API token of the project.
    #[tf(required, secret)]
    api_token: Field<String>,
}
