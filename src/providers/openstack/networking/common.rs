//! What Neutron's main objects have in common: an owner, a description, tags and `value_specs`.

use crate::providers::openstack::shared::prelude::*;

/// Neutron keeps hardly anything unique, and no guest sees a description.
pub const MARKED: Proof = Proof::Mark("description");

/// For types that have nothing to change in place.
pub const FIXED_TIMEOUTS: Timeouts = Timeouts { update: None, ..Timeouts::minutes(10) };

#[derive(Model)]
pub struct Common {
    #[tf(flatten)]
    pub base: Base,
    /// What the object is for.
    #[tf(optional)]
    description: Field<String>,
    /// The project that owns the object. Only an administrator can create one in another project.
    #[tf(optional, computed, replace)]
    pub tenant_id: Field<String>,
    /// Tags that the object must have. It may have others too.
    #[tf(optional, set, local)]
    tags: Field<Vec<String>>,
    /// Every tag of the object, whoever set it.
    #[tf(set, reads = "tags", follows = ["tags"])]
    all_tags: Field<Vec<String>>,
    #[tf(flatten)]
    specs: ValueSpecs,
}

/// What Neutron tells of an object's history.
#[derive(Model)]
pub struct Revision {
    /// A number that every change to the object raises.
    #[tf(volatile)]
    revision_number: Field<i64>,
    #[tf(flatten)]
    times: time::Times,
}
