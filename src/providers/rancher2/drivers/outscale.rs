//! The node driver for Outscale.

use crate::framework::prelude::*;

/// How Outscale virtual machines are made.
#[derive(Model)]
#[tf(camel_case)]
pub struct Config {
    /// The Outscale region.
    #[tf(default = "eu-west-2")]
    region: Field<String>,
    /// The type of the virtual machine.
    #[tf(default = "tinav2.c1r2p3")]
    instance_type: Field<String>,
    /// The id of the image to boot.
    #[tf(default = "ami-2cf1fa3e")]
    source_omi: Field<String>,
    /// The type of the root volume: `standard`, `gp2` or `io1`.
    #[tf(optional)]
    root_disk_type: Field<String>,
    /// The size of the root volume, in GB.
    #[tf(optional)]
    root_disk_size: Field<i64>,
    /// The operations a second of an `io1` root volume.
    #[tf(optional)]
    root_disk_iops: Field<i64>,
    /// Existing security groups, to use in place of a new one.
    #[tf(optional)]
    security_group_ids: Field<Vec<String>>,
    /// Tags for everything that is created, each as `key=value`.
    #[tf(optional)]
    extra_tags_all: Field<Vec<String>>,
    /// Tags for the virtual machine alone, each as `key=value`.
    #[tf(optional)]
    extra_tags_instances: Field<Vec<String>>,
    /// The id of the access key.
    #[tf(required, secret)]
    access_key: Field<String>,
    /// The secret of the access key.
    #[tf(required, secret)]
    secret_key: Field<String>,
}
