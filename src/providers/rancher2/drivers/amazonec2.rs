//! The node driver for Amazon EC2.

use crate::framework::prelude::*;

/// How a node template makes EC2 instances.
#[derive(Model)]
#[tf(camel_case)]
pub struct Template {
    /// The AWS region, such as `eu-west-3`.
    #[tf(required)]
    region: Field<String>,
    /// The letter of the availability zone within the region, such as `a`.
    #[tf(required)]
    zone: Field<String>,
    /// The id of the image to boot.
    #[tf(required)]
    ami: Field<String>,
    /// The EC2 instance type.
    #[tf(default = "t2.micro")]
    instance_type: Field<String>,
    /// The id of the VPC.
    #[tf(required)]
    vpc_id: Field<String>,
    /// The id of a subnet in that VPC and zone.
    #[tf(required)]
    subnet_id: Field<String>,
    /// The names of the security groups. Missing ones are created.
    #[tf(required)]
    security_group: Field<Vec<String>>,
    /// Leaves the security groups' rules as they are.
    #[tf(optional)]
    security_group_readonly: Field<bool>,
    /// Further ports to open to the internet, such as `443/tcp`.
    #[tf(optional)]
    open_port: Field<Vec<String>>,
    /// Gives the instance no public address.
    #[tf(optional)]
    private_address_only: Field<bool>,
    /// Has Rancher reach the instance at its private address.
    #[tf(optional)]
    use_private_address: Field<bool>,
    /// The device name of the root volume.
    #[tf(default = "/dev/sda1")]
    device_name: Field<String>,
    /// The size of the root volume, in GB.
    #[tf(default = "16")]
    root_size: Field<String>,
    /// The EBS type of the root volume.
    #[tf(default = "gp2")]
    volume_type: Field<String>,
    /// Encrypts the root volume.
    #[tf(optional)]
    encrypt_ebs_volume: Field<bool>,
    /// The id or ARN of the KMS key for that encryption.
    #[tf(optional)]
    kms_key: Field<String>,
    /// Asks for dedicated EBS bandwidth.
    #[tf(optional)]
    use_ebs_optimized_instance: Field<bool>,
    /// Asks for a spot instance.
    #[tf(optional)]
    request_spot_instance: Field<bool>,
    /// The most to pay for a spot instance, in dollars an hour.
    #[tf(default = "0.50")]
    spot_price: Field<String>,
    /// How long a spot instance is reserved for, in steps of 60 minutes.
    #[tf(default = "0")]
    block_duration_minutes: Field<String>,
    /// The name of the IAM instance profile to attach.
    #[tf(optional)]
    iam_instance_profile: Field<String>,
    /// Whether the instance metadata service is `enabled` or `disabled`.
    #[tf(optional)]
    http_endpoint: Field<String>,
    /// Whether metadata requests need a session token: `optional` or `required`.
    #[tf(optional)]
    http_tokens: Field<String>,
    /// Turns on detailed CloudWatch monitoring.
    #[tf(optional)]
    monitoring: Field<bool>,
    /// Instance tags, as `key1,value1,key2,value2`.
    #[tf(optional)]
    tags: Field<String>,
    /// The cloud-init document.
    #[tf(optional)]
    userdata: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(default = "ubuntu")]
    ssh_user: Field<String>,
    /// The path of a private key on the Rancher server. Servers that take only key contents ignore it.
    #[tf(optional)]
    ssh_keypath: Field<String>,
    /// The id of the AWS access key. Not needed with a cloud credential.
    #[tf(optional, secret)]
    access_key: Field<String>,
    /// The secret of the AWS access key. Not needed with a cloud credential.
    #[tf(optional, secret)]
    secret_key: Field<String>,
    /// The session token that goes with a temporary access key.
    #[tf(optional, secret)]
    session_token: Field<String>,
    /// Another EC2 endpoint, as a host name or URL.
    #[tf(optional)]
    endpoint: Field<String>,
    /// Calls that endpoint without TLS.
    #[tf(optional)]
    insecure_transport: Field<bool>,
    /// How many times a failed AWS call is repeated.
    #[tf(default = "5")]
    retries: Field<String>,
}

/// How a machine config makes EC2 instances: as a template does, but for these fields.
#[derive(Model)]
#[tf(camel_case)]
pub struct Machine {
    /// The EC2 instance type.
    #[tf(default = "t3a.medium")]
    instance_type: Field<String>,
    /// The device name of the root volume.
    #[tf(optional)]
    device_name: Field<String>,
    /// The private key that Rancher logs in with.
    #[tf(optional, secret)]
    ssh_key_contents: Field<String>,
    /// Whether the metadata service's IPv6 address is `enabled` or `disabled`.
    #[tf(optional)]
    http_protocol_ipv6: Field<String>,
    /// How many IPv6 addresses the instance gets.
    #[tf(default = "0")]
    ipv6_address_count: Field<String>,
    /// Gives the instance no IPv4 address.
    #[tf(optional)]
    ipv6_address_only: Field<bool>,
    /// Makes the first IPv6 address permanent.
    #[tf(optional)]
    enable_primary_ipv6: Field<bool>,
    #[tf(flatten, except = ["ssh_keypath"])]
    shared: Template,
}
