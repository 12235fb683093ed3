//! The node driver for Linode.

use crate::framework::prelude::*;

/// How Linode instances are made.
#[derive(Model)]
#[tf(camel_case)]
pub struct Config {
    /// The id of the region.
    #[tf(default = "us-east")]
    region: Field<String>,
    /// The id of the plan.
    #[tf(default = "g6-standard-4")]
    instance_type: Field<String>,
    /// The id of the image.
    #[tf(default = "linode/ubuntu18.04")]
    image: Field<String>,
    /// The name that Linode shows for the instance.
    #[tf(optional)]
    label: Field<String>,
    /// Tags, separated by commas.
    #[tf(optional)]
    tags: Field<String>,
    /// The size of the swap disk, in MB.
    #[tf(default = "512")]
    swap_size: Field<String>,
    /// Gives the instance a private address.
    #[tf(optional)]
    create_private_ip: Field<bool>,
    /// The port that the Docker engine listens on.
    #[tf(default = "2376")]
    docker_port: Field<String>,
    /// The StackScript to run on first boot, as an id or `user/label`.
    #[tf(optional)]
    stackscript: Field<String>,
    /// The StackScript's inputs, as JSON.
    #[tf(optional)]
    stackscript_data: Field<String>,
    /// Linode users whose SSH keys may log in as root, separated by commas.
    #[tf(optional)]
    authorized_users: Field<String>,
    /// The root password.
    #[tf(optional, secret)]
    root_pass: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(optional)]
    ssh_user: Field<String>,
    /// The port that SSH listens on.
    #[tf(default = "22")]
    ssh_port: Field<String>,
    /// The API token. Not needed with a cloud credential.
    #[tf(optional, secret)]
    token: Field<String>,
    /// Text to put before the User-Agent of calls to Linode, as `product/version`.
    #[tf(optional)]
    ua_prefix: Field<String>,
}
