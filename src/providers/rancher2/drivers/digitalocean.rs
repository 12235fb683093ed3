//! The node driver for DigitalOcean.

use crate::framework::prelude::*;

/// How a node template makes DigitalOcean droplets.
#[derive(Model)]
#[tf(camel_case)]
pub struct Template {
    /// The slug of the region.
    #[tf(default = "nyc3")]
    region: Field<String>,
    /// The slug of the droplet size.
    #[tf(default = "s-1vcpu-1gb")]
    size: Field<String>,
    /// The slug of the image.
    #[tf(default = "ubuntu-22-04-x64")]
    image: Field<String>,
    /// Turns on automatic backups.
    #[tf(optional)]
    backups: Field<bool>,
    /// Installs the metrics agent.
    #[tf(optional)]
    monitoring: Field<bool>,
    /// Gives the droplet an IPv6 address.
    #[tf(optional)]
    ipv6: Field<bool>,
    /// Gives the droplet a private address.
    #[tf(optional)]
    private_networking: Field<bool>,
    /// Tags, separated by commas.
    #[tf(optional)]
    tags: Field<String>,
    /// The cloud-init document.
    #[tf(default = "docker-user")]
    userdata: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(default = "root")]
    ssh_user: Field<String>,
    /// The port that SSH listens on.
    #[tf(default = "22")]
    ssh_port: Field<String>,
    /// The fingerprint of a key already in the account, to use in place of a new one.
    #[tf(optional, secret)]
    ssh_key_fingerprint: Field<String>,
    /// The path of that key's private half on the Rancher server. Servers that take only key contents ignore it.
    #[tf(optional)]
    ssh_key_path: Field<String>,
    /// The API token. Not needed with a cloud credential.
    #[tf(optional, secret)]
    access_token: Field<String>,
}

/// How a machine config makes DigitalOcean droplets: as a template does, but for these fields.
#[derive(Model)]
#[tf(camel_case)]
pub struct Machine {
    /// The cloud-init document.
    #[tf(optional)]
    userdata: Field<String>,
    /// The private half of the key that `ssh_key_fingerprint` names.
    #[tf(optional, secret)]
    ssh_key_contents: Field<String>,
    #[tf(flatten, except = ["ssh_key_path"])]
    shared: Template,
}
