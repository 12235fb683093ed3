//! `ovh_cloud_ssh_key`: the one resource that has no envelope and is made at once.

use super::prelude::*;

/// A public key that instances in any region of the project can be given.
#[derive(Model)]
#[tf(camel_case)]
pub struct SshKey {
    #[tf(flatten, only = [PROJECT, "created_at", "updated_at"], with = Header::OPTIONAL_PROJECT)]
    header: Header,
    /// The key's name, unique in the project.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The key as a line of `authorized_keys`. Space around it, such as a file's last line break, does not count.
    #[tf(required, replace, non_empty, same_as = |a, b| a.trim() == b.trim())]
    public_key: Field<String>,
}

impl Kind for SshKey {
    const ROUTE: Route = Route::flat("sshKey").identity(&[PROJECT, "name"]);
    const ONE: About = source("ovh_cloud_ssh_key", "index/getCloudSshKey").optional_upstream(&["service_name"]);
    const LIST: (About, &'static str) =
        (source("ovh_cloud_ssh_keys", "index/getCloudSshKeys").optional_upstream(&["service_name"]), "ssh_keys");
    const FORM: Form = Form::AsDeclared;
}

impl Managed for SshKey {
    type Client = Api;

    const ABOUT: About =
        Self::ROUTE.about("ovh_cloud_ssh_key", Loses::Nothing, "index/CloudSSHKey").deleted_first().immutable();
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::Address("name")).keyed_by("name");
}
