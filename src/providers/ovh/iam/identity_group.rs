//! `ovh_me_identity_group` and its data sources.

use crate::providers::ovh::prelude::*;

const GROUPS: Flat = Flat::new("me/identity/group", "name");

/// A group of the account's users, who share its role and the policies that name it.
#[derive(Model)]
#[tf(camel_case)]
pub struct Group {
    /// The group's name.
    #[tf(reads = "name")]
    id: Field<String>,
    /// The group's name, unique in the account.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// What the group is for.
    #[tf(optional)]
    description: Field<String>,
    /// What its members may do where no policy says more.
    #[tf(default = "NONE", one_of = ["ADMIN", "REGULAR", "UNPRIVILEGED", "NONE"])]
    role: Field<String>,
    /// Whether it is one of the groups that every account has.
    default_group: Field<bool>,
    /// The name by which policies refer to the group.
    urn: Field<String>,
    /// When it was created.
    creation: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    last_update: Field<String>,
}

impl Managed for Group {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_me_identity_group", Upstream::Sdk, Loses::Nothing, "Me/IdentityGroup")
        .identity(&["name"])
        .pulumi_names(&[("urn", "GroupURN")])
        .deleted_first();
    const REST: Rest = Rest::object(&GROUPS, Proof::Address("name")).keyed_by("name");
}

/// Reads a group of the account's users.
#[derive(Model)]
pub struct GroupLookup {
    #[tf(flatten, computed, with = (["name"], Attribute::required))]
    group: Group,
}

impl Lookup for GroupLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_me_identity_group", Upstream::Sdk, "Me/getIdentityGroup")
        .pulumi_names(&[("urn", "GroupURN")]);
    const DIALECT: &'static dyn Dialect = &Reading::one("me/identity/group/{name}");
}

/// Lists the groups of the account's users.
#[derive(Model)]
pub struct GroupList {
    /// A checksum of the names.
    id: Field<String>,
    /// The groups' names.
    #[tf(set, reads = "items")]
    groups: Field<Vec<String>>,
}

impl Lookup for GroupList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_me_identity_groups", Upstream::Sdk, "Me/getIdentityGroups");
    const DIALECT: &'static dyn Dialect = &Reading::list("me/identity/group").checksum_id("name");
}
