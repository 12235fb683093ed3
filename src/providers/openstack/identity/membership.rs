//! `openstack_identity_user_membership_v3`

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::link::Links;
use crate::providers::openstack::shared::prelude::*;

/// Puts a user into a group.
#[derive(Model)]
pub struct Membership {
    /// `USER_ID/GROUP_ID`, which is also what an import takes.
    id: Field<String>,
    #[tf(flatten)]
    base: Base,
    /// The user who joins.
    #[tf(required, replace, non_empty, local)]
    user_id: Field<String>,
    /// The group that they join.
    #[tf(required, replace, non_empty, local)]
    group_id: Field<String>,
}

const MEMBERSHIPS: Links = Links {
    noun: "membership",
    service: ServiceType::Identity,
    named_by: |service, it| {
        keystone::link(service, &["groups", &it.get("group_id").as_id_part(), "users", &it.get("user_id").as_id_part()])
    },
};

impl Managed for Membership {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_identity_user_membership_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "identity/UserMembershipV3",
    )
    .deleted_first()
    .import_id("USER_ID/GROUP_ID")
    .immutable();
    const REST: Rest = Rest::link(&MEMBERSHIPS, "{user_id}/{group_id}");
}
