//! One rule of a role.

use crate::framework::prelude::*;

/// Those of Kubernetes, and Rancher's own.
const VERBS: [&str; 17] = [
    "*",
    "bind",
    "create",
    "delete",
    "deletecollection",
    "escalate",
    "get",
    "impersonate",
    "list",
    "manage-namespaces",
    "own",
    "patch",
    "update",
    "updatepsa",
    "use",
    "view",
    "watch",
];

#[derive(Model)]
#[tf(camel_case)]
pub struct Rule {
    /// What may be done; `*` is anything.
    // Any letter case is accepted, but to Kubernetes another case is another verb.
    #[tf(optional, check = check::one_of(&VERBS, str::eq_ignore_ascii_case))]
    verbs: Field<Vec<String>>,
    /// The API groups of `resources`; `""` is the core group, and `*` is all.
    #[tf(optional)]
    api_groups: Field<Vec<String>>,
    /// The kinds of object, in the plural, such as `pods` or `pods/log`.
    #[tf(optional)]
    resources: Field<Vec<String>>,
    /// Limits the rule to the objects of these names.
    #[tf(optional)]
    resource_names: Field<Vec<String>>,
    /// Paths that are no objects, such as `/healthz`, in place of `resources`.
    #[tf(optional, wire = "nonResourceURLs")]
    non_resource_urls: Field<Vec<String>>,
}
