//! The node driver for OpenStack.

use crate::framework::prelude::*;

/// How a node template makes OpenStack servers.
#[derive(Model)]
#[tf(camel_case)]
pub struct Template {
    /// The URL of Keystone.
    #[tf(required)]
    auth_url: Field<String>,
    /// The region.
    #[tf(required)]
    region: Field<String>,
    /// The availability zone.
    #[tf(required)]
    availability_zone: Field<String>,
    /// Which of the catalog's endpoints to use, such as `internalURL`.
    #[tf(optional)]
    endpoint_type: Field<String>,
    /// The PEM certificates of the authorities that signed the cloud's certificates.
    #[tf(optional)]
    cacert: Field<String>,
    /// Accepts any certificate from the cloud.
    #[tf(optional)]
    insecure: Field<bool>,
    /// The user to log in as.
    #[tf(optional)]
    username: Field<String>,
    /// The user's password. Not needed with a cloud credential.
    #[tf(optional, secret)]
    password: Field<String>,
    /// The id of the domain of both user and project.
    #[tf(optional)]
    domain_id: Field<String>,
    /// The name of that domain, in place of its id.
    #[tf(optional)]
    domain_name: Field<String>,
    /// The id of the project.
    #[tf(optional)]
    tenant_id: Field<String>,
    /// The name of the project, in place of its id.
    #[tf(optional)]
    tenant_name: Field<String>,
    /// The id of an application credential, to log in without a password.
    #[tf(optional)]
    application_credential_id: Field<String>,
    /// The name of the application credential, together with `username`.
    #[tf(optional)]
    application_credential_name: Field<String>,
    /// The secret of the application credential.
    #[tf(optional, secret)]
    application_credential_secret: Field<String>,
    /// The id of the flavor.
    #[tf(optional)]
    flavor_id: Field<String>,
    /// The name of the flavor, in place of its id.
    #[tf(optional)]
    flavor_name: Field<String>,
    /// The id of the image.
    #[tf(optional)]
    image_id: Field<String>,
    /// The name of the image, in place of its id.
    #[tf(optional)]
    image_name: Field<String>,
    /// Boots from a Cinder volume in place of a local disk.
    #[tf(optional)]
    boot_from_volume: Field<bool>,
    /// The size of the volume to create, in GiB.
    #[tf(optional)]
    volume_size: Field<String>,
    /// The type of the volume to create.
    #[tf(optional)]
    volume_type: Field<String>,
    /// The name of the volume to create.
    #[tf(optional)]
    volume_name: Field<String>,
    /// The id of an existing volume to attach.
    #[tf(optional)]
    volume_id: Field<String>,
    /// The device that the volume appears as.
    #[tf(optional)]
    volume_device_path: Field<String>,
    /// The ids of the networks, separated by commas.
    #[tf(optional)]
    net_id: Field<String>,
    /// The names of the networks, in place of their ids.
    #[tf(optional)]
    net_name: Field<String>,
    /// The names of the security groups, separated by commas.
    #[tf(optional)]
    sec_groups: Field<String>,
    /// The external network to take a floating address from.
    #[tf(optional, wire = "floatingipPool")]
    floating_ip_pool: Field<String>,
    /// The IP version that Rancher reaches the server by: `4` or `6`.
    #[tf(default = "4")]
    ip_version: Field<String>,
    /// Uses Nova's own networking in place of Neutron.
    #[tf(optional)]
    nova_network: Field<bool>,
    /// Offers metadata on a drive as well.
    #[tf(optional)]
    config_drive: Field<bool>,
    /// The cloud-init document: its text, not a path.
    #[tf(optional)]
    user_data_file: Field<String>,
    /// An existing key pair, to use in place of a new one.
    #[tf(optional)]
    keypair_name: Field<String>,
    /// The private key of that pair: its text, not a path.
    #[tf(optional, secret)]
    private_key_file: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(default = "root")]
    ssh_user: Field<String>,
    /// The port that SSH listens on.
    #[tf(default = "22")]
    ssh_port: Field<String>,
    /// How many seconds the server may take to become active.
    #[tf(default = "200")]
    active_timeout: Field<String>,
}

/// How a machine config makes OpenStack servers: as a template does, but for these fields.
#[derive(Model)]
#[tf(camel_case)]
pub struct Machine {
    /// The id of the user's domain.
    #[tf(optional)]
    user_domain_id: Field<String>,
    /// The name of the user's domain.
    #[tf(optional)]
    user_domain_name: Field<String>,
    /// The id of the project's domain.
    #[tf(optional)]
    tenant_domain_id: Field<String>,
    /// The name of the project's domain.
    #[tf(optional)]
    tenant_domain_name: Field<String>,
    #[tf(flatten)]
    shared: Template,
}
