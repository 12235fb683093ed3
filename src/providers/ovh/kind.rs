//! What every type of object has, resource or not: a route in a project, and a way to be read from JSON.

use super::Api;
use crate::clients::ovh::Collection;
use crate::clients::ovh::settings::variable;
use crate::framework::prelude::*;
use crate::model::{Mode, Object, Type};
use crate::planning::ovh::spelling;

pub const PROJECT: &str = "service_name";
pub const PROJECT_VARIABLE: &str = "OVH_CLOUD_PROJECT_SERVICE";

pub trait Kind: Model {
    /// The data source that reads one object.
    const ONE: About;
    /// The data source that lists objects, and its attribute that holds them.
    const LIST: (About, &'static str);
    /// Below the project. `{}` stands for the parent's id.
    const ROUTE: &'static str;
    /// The attributes that hold the project, the parent if there is one, and the object's own key.
    const IDENTITY: &'static [&'static str] = &[PROJECT, "id"];
    const FORM: Form = Form::Located;
    const FILTERS: &'static [Filter] = &[];
    /// JSON pointers to what the platform may choose without writing it into the target spec.
    const OBSERVED_IF_UNSAID: &'static [&'static str] = &[];

    /// Runs after each reply has been taken over. `is_first_read` is true for an import or a data source.
    fn tidy(&mut self, _before: &Self, _is_first_read: bool) {}
}

/// How the data sources lay an object out.
#[derive(PartialEq)]
pub enum Form {
    AsDeclared,
    /// With `location` in place of `region` and `availability_zone`.
    Located,
    /// The attributes of `current_state`, with `id` and `resource_status`.
    Observed,
}

/// An argument of the data source that lists objects.
pub struct Filter {
    pub name: &'static str,
    pub is_required: bool,
    /// The query parameter with which the API narrows the list. Without one, the filter is on `location`.
    pub parameter: Option<&'static str>,
}

impl Filter {
    pub const REGION: Self = Self { name: "region", is_required: false, parameter: None };
    pub const REQUIRED_REGION: Self = Self { is_required: true, ..Self::REGION };
}

pub fn text<'a>(object: &'a Value, name: &str) -> &'a str {
    object.get(name).as_str().unwrap_or_default()
}

/// The attribute that names an object within its collection.
pub fn key<T: Kind>() -> &'static str {
    T::IDENTITY.last().copied().unwrap_or_default()
}

/// The attributes that name the collection.
pub fn scope<T: Kind>() -> &'static [&'static str] {
    T::IDENTITY.split_last().map_or(&[], |(_, scope)| scope)
}

/// The collection that `object` lies in.
pub fn collection<T: Kind>(object: &Value, api: &Api) -> transport::Result<Collection> {
    let parent = scope::<T>().get(1).map_or("", |name| text(object, name));
    api.0.clone()?.collection(text(object, PROJECT), T::ROUTE, parent)
}

/// The project of an object whose configuration names none: the variable's, else the one in state.
pub fn default_project(stored: Option<&str>) -> Result<String> {
    let missing = || Error::new(format!("`{PROJECT}` is not set, and neither is the variable {PROJECT_VARIABLE}."));
    variable(PROJECT_VARIABLE).or(stored.map(Into::into)).ok_or_else(|| missing().at(PROJECT))
}

/// An API object with its target spec lifted to the top, where attributes look for their values.
pub fn document<T: Kind>(mut object: Json) -> Json {
    if let Some(fields) = object.as_object_mut()
        && let Some(Json::Object(spec)) = fields.remove("targetSpec")
    {
        for (name, value) in spec {
            fields.entry(name).or_insert(value);
        }
    }
    for pointer in T::OBSERVED_IF_UNSAID {
        let is_unsaid = object.pointer(pointer).is_none_or(|said| said.is_null() || said == "");
        if let Some(observed) = object["currentState"].pointer(pointer).filter(|_| is_unsaid).cloned()
            && let Some((parent, name)) = pointer.rsplit_once('/')
            && let Some(Json::Object(parent)) = object.pointer_mut(parent)
        {
            parent.insert(name.into(), observed);
        }
    }
    object
}

/// `before`, with what an API object says.
pub fn absorbed<T: Kind>(before: &T, object: Json, is_first_read: bool) -> Result<T> {
    let mut after = T::from_value(&before.to_value());
    after.absorb(&document::<T>(object))?;
    let mut after = after.to_value();
    spelling::keep_unsaid(T::schema(), &before.to_value(), &mut after);
    after.replace_unknowns_with_null();
    fill_zeros(T::schema(), &mut after, false);
    let mut after = T::from_value(&after);
    after.tidy(before, is_first_read);
    Ok(after)
}

/// Upstream shows `""`, 0 or false for a scalar that the server may set and did not, and outputs rely on that.
pub fn fill_zeros(object: &Object, value: &mut Value, is_output: bool) {
    for attribute in &object.attributes {
        let Some(slot) = value.get_mut(&attribute.name) else { continue };
        let is_output = is_output || attribute.mode == Mode::Computed;
        match (&attribute.ty, attribute.ty.object()) {
            (Type::Object(nested), _) => fill_zeros(nested, slot, is_output),
            (_, Some(nested)) => slot.for_each_child(|item| fill_zeros(nested, item, is_output)),
            (ty, None) => {
                let is_servers = (is_output || attribute.is_computed()) && !attribute.is_nullable;
                if is_servers && slot.is_null() && ty.element().is_none() {
                    *slot = ty.zero();
                }
            }
        }
    }
}
