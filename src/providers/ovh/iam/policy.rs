//! `ovh_iam_policy` and its data sources.

use super::permissions::Permissions;
use super::{Origin, insist_on, time};
use crate::providers::ovh::prelude::*;

const POLICIES: Flat = Flat::new("v2/iam/policy", "id");

/// Says what some identities may do with some resources.
#[derive(Model)]
#[tf(camel_case)]
pub struct Policy {
    /// The id that OVHcloud gave the policy.
    id: Field<String>,
    /// The policy's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// What the policy is for.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The URNs of the users, groups and service accounts that it applies to.
    #[tf(required, set)]
    identities: Field<Vec<String>>,
    /// The URNs of the resources and resource groups that it covers.
    #[tf(required, set, wire = "resources[].urn")]
    resources: Field<Vec<String>>,
    #[tf(flatten)]
    permissions: Permissions,
    /// The URNs of permissions groups that add to its own permissions.
    #[tf(optional, set, wire = "permissionsGroups[].urn")]
    permissions_groups: Field<Vec<String>>,
    /// When it stops applying, in RFC 3339 form.
    #[tf(optional, clear_with_null, apply = time::instant)]
    expired_at: Field<String>,
    /// What must hold of a request for the policy to apply.
    #[tf(block)]
    conditions: Field<Condition>,
    /// Whether OVHcloud manages it, so that it cannot be changed.
    read_only: Field<bool>,
    #[tf(flatten)]
    origin: Origin,
}

#[derive(Model)]
struct Condition {
    #[tf(flatten)]
    test: Test,
    /// The conditions that `AND`, `OR` or `NOT` works on.
    #[tf(block, wire = "conditions")]
    condition: Field<Vec<InnerCondition>>,
}

#[derive(Model)]
struct InnerCondition {
    #[tf(flatten)]
    test: Test,
    /// The conditions that `AND`, `OR` or `NOT` works on. They cannot be nested further.
    #[tf(block, wire = "conditions")]
    condition: Field<Vec<Test>>,
}

#[derive(Model)]
struct Test {
    /// `MATCH` tests `values`. The others combine conditions.
    #[tf(required, one_of = ["MATCH", "AND", "OR", "NOT"])]
    operator: Field<String>,
    /// What to test, such as `resource.Tag(environment)` or `request.IP`, each with the value that it must have.
    #[tf(optional, omit_empty)]
    values: Field<Map>,
}

impl Managed for Policy {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_iam_policy", Upstream::Sdk, Loses::Nothing, "Iam/Policy");
    const REST: Rest = Rest::object(&POLICIES, Proof::None);

    fn amend_creation(&self, body: &mut Json) {
        insist_on(body, "permissions", json!({}));
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        self.amend_creation(body);
    }
}

/// Reads an access policy.
#[derive(Model)]
pub struct PolicyLookup {
    #[tf(flatten, computed, with = (["id"], Attribute::required))]
    #[tf(filters = ["allow", "except", "deny", "description", "permissions_groups"])]
    policy: Policy,
}

impl Lookup for PolicyLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iam_policy", Upstream::Sdk, "Iam/getPolicy").optional_upstream(&[
        "allow",
        "except",
        "deny",
        "description",
        "permissions_groups",
    ]);
    const DIALECT: &'static dyn Dialect = &POLICIES;
    const KEY: Option<&'static str> = Some("id");
}

/// Lists the account's access policies.
#[derive(Model)]
pub struct PolicyList {
    /// A checksum of the ids.
    id: Field<String>,
    /// The policies' ids.
    #[tf(set, reads = "items[].id")]
    policies: Field<Vec<String>>,
}

impl Lookup for PolicyList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iam_policies", Upstream::Sdk, "Iam/getPolicies");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/iam/policy").checksum_id("id");
}
