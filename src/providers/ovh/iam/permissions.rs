//! `ovh_iam_permissions_group`, its data sources, and those that list what can be permitted.

use super::{Origin, insist_on};
use crate::providers::ovh::prelude::*;

const GROUPS: Flat = Flat::new("v2/iam/permissionsGroup", "urn");

#[derive(Model)]
pub struct Permissions {
    /// The actions that are permitted, such as `vps:apiovh:reboot`. One that ends in `*` stands for all that start so.
    #[tf(optional, set, wire = "permissions.allow[].action")]
    allow: Field<Vec<String>>,
    /// The actions that are taken out of `allow`. Another policy may still permit them.
    #[tf(optional, set, wire = "permissions.except[].action")]
    except: Field<Vec<String>>,
    /// The actions that are forbidden, whatever any policy permits.
    #[tf(optional, set, wire = "permissions.deny[].action")]
    deny: Field<Vec<String>>,
}

/// A named set of permissions, which several policies can share.
#[derive(Model)]
pub struct PermissionsGroup {
    /// The group's URN.
    #[tf(reads = "urn")]
    id: Field<String>,
    /// The group's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// What the group is for.
    #[tf(required)]
    description: Field<String>,
    #[tf(flatten)]
    permissions: Permissions,
    /// The name by which policies refer to the group.
    urn: Field<String>,
    /// When it last changed. Setting it has no effect.
    #[tf(optional, computed, volatile, recorded, unsent, reads = "updatedAt")]
    updated_at: Field<String>,
    #[tf(flatten)]
    origin: Origin,
}

impl Managed for PermissionsGroup {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_iam_permissions_group", Upstream::Sdk, Loses::Nothing, "Iam/PermissionsGroup");
    const REST: Rest = Rest::object(&GROUPS, Proof::None);

    fn amend_creation(&self, body: &mut Json) {
        insist_on(body, "permissions", json!({}));
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        self.amend_creation(body);
    }
}

/// Reads a permissions group, which may be one of OVHcloud's own.
#[derive(Model)]
pub struct GroupLookup {
    #[tf(flatten, computed, with = (["urn"], Attribute::required))]
    #[tf(filters = ["allow", "except", "deny", "description", "updated_at"])]
    group: PermissionsGroup,
}

impl Lookup for GroupLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iam_permissions_group", Upstream::Sdk, "Iam/getPermissionsGroup")
        .optional_upstream(&["allow", "except", "deny", "description"]);
    const DIALECT: &'static dyn Dialect = &GROUPS;
    const KEY: Option<&'static str> = Some("urn");
}

/// Lists the permissions groups that the account can use.
#[derive(Model)]
pub struct GroupList {
    /// A checksum of the URNs.
    id: Field<String>,
    /// The groups' URNs.
    #[tf(set, reads = "items[].urn")]
    urns: Field<Vec<String>>,
}

impl Lookup for GroupList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iam_permissions_groups", Upstream::Sdk, "Iam/getPermissionsGroups");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/iam/permissionsGroup").checksum_id("urn");
}

/// Lists the actions that a policy can permit on one type of resource.
#[derive(Model)]
pub struct ActionList {
    /// The type.
    id: Field<String>,
    /// One of those that `ovh_iam_reference_resource_type` lists, such as `vps`.
    #[tf(required, local, sends = "resourceType")]
    r#type: Field<String>,
    /// The type's actions.
    #[tf(set, reads = "items")]
    actions: Field<Vec<Action>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Action {
    /// The name by which policies refer to the action.
    action: Field<String>,
    /// The sorts of access that it counts as, such as `READ` or `OPERATE`.
    #[tf(set)]
    categories: Field<Vec<String>>,
    /// What it does.
    description: Field<String>,
    /// The type of resource that it acts on.
    resource_type: Field<String>,
}

impl Lookup for ActionList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iam_reference_actions", Upstream::Sdk, "Iam/getReferenceActions");
    const DIALECT: &'static dyn Dialect =
        &Reading::list("v2/iam/reference/action").parameters(&["resourceType"]).id("{type}");
}

/// Lists the types of resource that policies can cover.
#[derive(Model)]
pub struct TypeList {
    /// A checksum of the types.
    id: Field<String>,
    /// The types' names.
    #[tf(set, reads = "items")]
    types: Field<Vec<String>>,
}

impl Lookup for TypeList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_iam_reference_resource_type", Upstream::Sdk, "Iam/getReferenceResourceType");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/iam/reference/resource/type").checksum_id("type");
}
