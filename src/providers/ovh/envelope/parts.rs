//! Attributes that many types share.

use crate::framework::prelude::*;
use crate::providers::ovh::kind;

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
    resource_status: Field<String>,
}

impl Header {
    /// For `with`, on the types whose project may come from the environment.
    pub const OPTIONAL_PROJECT: Amendment = ([kind::PROJECT], |mut project| {
        project.description += &format!(" Defaults to the variable `{}`.", kind::PROJECT_VARIABLE);
        project.optional().computed()
    });
}

#[derive(Model)]
pub struct Region {
    /// The region, such as `GRA11`.
    #[tf(required, replace, non_empty, wire = "location.region")]
    region: Field<String>,
    /// The zone, in a region that has several. Leaving it out lets OVHcloud choose, and never replaces anything.
    #[tf(optional, computed, replace, nullable, omit_empty, wire = "location.availabilityZone")]
    availability_zone: Field<String>,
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
    pub fn shown(location: &Json) -> Result<Value> {
        let mut shown = if location.is_null() { Value::Null } else { Self::from_json(location)?.to_value() };
        kind::fill_zeros(Self::schema(), &mut shown, true);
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
