//! Attributes that many types share.

use super::dialect;
use super::project::{PROJECT, PROJECT_VARIABLE};
use crate::engine::prelude::*;
use crate::planning::consequences;

type Amendment = ([&'static str; 1], fn(Attribute) -> Attribute);

/// The project, and the envelope around an object's spec.
#[derive(Model)]
#[tf(camel_case)]
pub struct Header {
    /// The id of the Public Cloud project.
    #[tf(required, replace, local, non_empty)]
    pub service_name: Field<String>,
    /// The id that OVHcloud gave the object.
    pub id: Field<String>,
    /// A hash of what has been asked of the object. It changes with every accepted update.
    #[tf(volatile)]
    checksum: Field<String>,
    /// When the object was created, in RFC 3339 form.
    created_at: Field<String>,
    /// When the object last changed, in RFC 3339 form.
    #[tf(volatile)]
    updated_at: Field<String>,
    /// `READY`, `CREATING`, `UPDATING`, `DELETING`, `SUSPENDED`, `ERROR` or `OUT_OF_SYNC`.
    #[tf(volatile)]
    resource_status: Field<String>,
}

impl Header {
    /// For `with`, on the types whose project may come from the environment.
    pub const OPTIONAL_PROJECT: Amendment = ([PROJECT], |mut project| {
        project.description += &format!(" Defaults to the variable `{}`.", PROJECT_VARIABLE);
        project.optional().computed()
    });
}

/// The attributes of a flat object in a Public Cloud project.
#[derive(Model)]
pub struct InProject {
    /// The id of the Public Cloud project. Defaults to the variable `OVH_CLOUD_PROJECT_SERVICE`.
    #[tf(optional, computed, replace, local, non_empty)]
    pub service_name: Field<String>,
    /// The id that OVHcloud gave the object or, where it gives none, one made of what names it.
    pub id: Field<String>,
}

/// What access policies know a service by.
#[derive(Model)]
#[tf(camel_case)]
pub struct Iam {
    /// The service's name in the control panel.
    pub display_name: Field<String>,
    /// The service's id in IAM.
    pub id: Field<String>,
    /// The service's tags. Those that start with `ovh:` are OVHcloud's own.
    pub tags: Field<Map>,
    /// The name by which policies refer to the service.
    pub urn: Field<String>,
}

#[derive(Model)]
pub struct Region {
    /// The region, such as `GRA11`.
    #[tf(required, replace, non_empty, wire = "location.region")]
    region: Field<String>,
    /// The zone, in a region that has several. Leaving it out lets OVHcloud choose, and never replaces anything.
    #[tf(optional, computed, replace, nullable, omit_empty, wire = "location.availabilityZone")]
    pub availability_zone: Field<String>,
}

impl Region {
    /// For `with`, on the types that show `""` and not null in a region without zones.
    pub const EMPTY_ZONE: Amendment = (["availability_zone"], |mut zone| {
        zone.is_nullable = false;
        zone
    });
}

#[derive(Model)]
#[tf(camel_case)]
pub struct Location {
    /// The region, such as `GRA11`.
    region: Field<String>,
    /// The zone, in a region that has several.
    availability_zone: Field<String>,
}

impl Location {
    /// For `apply`, where upstream stores null and not `""` for no zone.
    pub fn with_nulls(mut location: Attribute) -> Attribute {
        location.ty = crate::model::Type::Object(Self::schema().clone().each(Attribute::nullable));
        location
    }

    pub fn shown(location: &Json, keeps_null: bool) -> Result<Value> {
        let mut shown = if location.is_null() { Value::Null } else { Self::from_json(location)?.to_value() };
        if !keeps_null {
            dialect::fill_zeros(Self::schema(), &mut shown, true);
        }
        Ok(shown)
    }
}

#[derive(Model)]
pub struct Reference {
    /// Its id.
    pub id: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
pub struct Tasks {
    /// The work that OVHcloud has under way on the object, or has failed at.
    #[tf(volatile)]
    current_tasks: Field<Vec<Task>>,
}

#[derive(Model)]
struct Task {
    /// The task's id.
    id: Field<String>,
    /// What the task does.
    r#type: Field<String>,
    /// The API route with the task's details.
    link: Field<String>,
    /// `PENDING`, `SCHEDULED`, `RUNNING`, `WAITING_USER_INPUT` or `ERROR`.
    status: Field<String>,
    /// Why the task failed.
    errors: Field<Vec<TaskError>>,
}

#[derive(Model)]
struct TaskError {
    /// OVHcloud's own words.
    message: Field<String>,
}

/// For storage with a `size`. Not an error, because a provider cannot see that the user has asked for `-replace`.
pub fn warn_of_shrinking<T: Resource>(planned: &T, plan: &Plan<T>) {
    let (prior, planned) = (plan.prior.as_ref().map(T::to_value).unwrap_or_default(), planned.to_value());
    if let (Some(from), Some(to)) = (prior.get("size").as_integer(), planned.get("size").as_integer())
        && to < from
        && consequences::of(T::schema(), &prior, &planned, false).replacing.is_empty()
    {
        let detail = format!(
            "OVHcloud will refuse to go from {from} GB to {to} GB. Keep the size, or give up the data with `-replace`."
        );
        plan.warn("size", "Storage cannot shrink", detail);
    }
}
