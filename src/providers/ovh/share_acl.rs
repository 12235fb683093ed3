//! `ovh_cloud_storage_file_share_acl`.

use super::prelude::*;

pub const ACCESS_LEVELS: [&str; 2] = ["READ_ONLY", "READ_WRITE"];

/// A rule that admits addresses to a file share. Do not use it on a share that is in an instance's `shares`.
#[derive(Model)]
#[tf(camel_case)]
pub struct ShareAcl {
    #[tf(flatten)]
    header: Header,
    /// The `ovh_cloud_storage_file_share` that the rule is for.
    #[tf(required, replace, local, non_empty)]
    share_id: Field<String>,
    /// The address or prefix to admit.
    #[tf(required, replace, non_empty, apply = spelling::address)]
    access_to: Field<String>,
    /// What they may do with the files.
    #[tf(required, replace, one_of = ACCESS_LEVELS)]
    access_level: Field<String>,
    /// The rule as OVHcloud observes it.
    current_state: Field<Observed>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The address or prefix being admitted.
    access_to: Field<String>,
    /// The level in effect.
    access_level: Field<String>,
    /// `ACTIVE`, `APPLYING`, `DENYING` or `ERROR`.
    state: Field<String>,
    /// When the storage took the rule, in RFC 3339 form.
    created_at: Field<String>,
}

impl Kind for ShareAcl {
    const ROUTE: Route = Route::enveloped("storage/file/share/{share_id}/acl").identity(&[PROJECT, "share_id", "id"]);
    const ONE: About = source("ovh_cloud_storage_file_share_acl", "index/getCloudStorageFileShareAcl");
    const LIST: (About, &'static str) =
        (source("ovh_cloud_storage_file_share_acls", "index/getCloudStorageFileShareAcls"), "share_acls");
    const FORM: Form = Form::AsDeclared;
}

impl Managed for ShareAcl {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_storage_file_share_acl", Loses::Nothing, "index/CloudStorageFileShareAcl")
        .deleted_first()
        .immutable();
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
}
