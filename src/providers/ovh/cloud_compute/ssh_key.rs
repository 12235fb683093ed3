//! `ovh_cloud_project_ssh_key` and its data sources.

use crate::providers::ovh::cloud_network::parts::Scope;
use crate::providers::ovh::prelude::*;

const PATH: &str = "cloud/project/{service_name}/sshkey";

/// A public key that new instances can be given.
#[derive(Model)]
#[tf(camel_case)]
pub struct SshKey {
    #[tf(flatten)]
    project: InProject,
    /// The name by which instances ask for the key.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The key as a line of `authorized_keys`. Space around it, such as a file's last line break, does not count.
    #[tf(required, replace, non_empty, same_as = |a, b| a.trim() == b.trim())]
    public_key: Field<String>,
    /// The only region that gets the key. By default all do.
    #[tf(optional, computed, replace, unreadable)]
    region: Field<String>,
    /// The regions that have the key.
    #[tf(unordered)]
    regions: Field<Vec<String>>,
    /// The key's fingerprint.
    finger_print: Field<String>,
}

impl Managed for SshKey {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_cloud_project_ssh_key", Upstream::Framework, Loses::Nothing, "index/CloudProjectSshKey")
            .identity(&[PROJECT, "id"])
            .optional_upstream(&[PROJECT])
            .immutable();
    const REST: Rest = Rest::object(&Flat::new(PATH, "id"), Proof::None);
}

/// Reads a public key of a project.
#[derive(Model)]
pub struct KeyLookup {
    #[tf(flatten, computed, except = ["region"], with = ([PROJECT, "id"], Attribute::required))]
    key: SshKey,
}

impl Lookup for KeyLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_ssh_key", Upstream::Framework, "index/getCloudProjectSshKey");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}/sshkey/{id}");
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, computed, only = ["id", "name", "public_key", "regions"])]
    key: SshKey,
}

/// Lists the public keys of a project.
#[derive(Model)]
pub struct KeyList {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    /// Only those that this region has.
    #[tf(optional, computed, keep_if_absent)]
    region: Field<String>,
    /// The keys.
    #[tf(set, reads = "items")]
    ssh_keys: Field<Vec<Listed>>,
}

impl Lookup for KeyList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_ssh_keys", Upstream::Framework, "index/getCloudProjectSshKeys");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH).parameters(&["region"]);
}
