//! The two data sources of each kind, derived from its declaration.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Mutex;

use super::dialect::fill_zeros;
use super::prelude::*;
use crate::Locked;
use crate::model::{Object, Type};

/// A kind of object, whether or not it is also a resource.
pub trait Kind: Model {
    const ROUTE: Route;
    /// The data source that reads one object.
    const ONE: About;
    /// The data source that lists objects, and its attribute that holds them.
    const LIST: (About, &'static str);
    const FORM: Form = Form::Located;
    const FILTERS: &'static [Filter] = &[];
    /// Whether upstream's `location` has null, and not `""`, for no zone. In its lists it never has.
    const NULL_ZONE: bool = false;

    fn first_read(object: &Json) -> Result<Self> {
        Ok(Self::from_json(object)?)
    }
}

pub const fn source(name: &'static str, pulumi: &'static str) -> About {
    About::data_source(name, Upstream::Framework, pulumi)
}

/// How the data sources lay an object out.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    AsDeclared,
    /// With `location` in place of `region` and `availability_zone`.
    Located,
    /// The attributes of `current_state`, with `id` and `resource_status`. Until something is observed, what was asked
    /// for stands in.
    Observed,
}

/// An argument of the data source that lists objects.
pub struct Filter {
    pub name: &'static str,
    pub is_required: bool,
    /// Its name in a query, and where an object has it.
    pub wire: (&'static str, &'static str),
}

impl Filter {
    pub const REGION: Self = Self { name: "region", is_required: false, wire: ("region", "location.region") };
    pub const REQUIRED_REGION: Self = Self { is_required: true, ..Self::REGION };

    fn attribute(&self) -> Attribute {
        let description = format!("Lists only those with this `{}`.", self.name);
        let attribute = Attribute::new(self.name, &description, Type::String).sends(self.wire.0).reads(self.wire.1);
        if self.is_required { attribute.required() } else { attribute.optional() }
    }
}

pub fn register<T: Kind>(registry: &mut Registry<Api>) {
    registry.data_source::<Source<T, false>>().data_source::<Source<T, true>>();
}

/// One object by its key or, if `MANY`, a list.
struct Source<T, const MANY: bool>(Value, PhantomData<T>);

/// What is shown of each object.
fn outputs(schema: &Object, route: Route, form: Form) -> Object {
    let mut declared = schema.clone().except(route.scope()).computed();
    declared.attributes.retain(|it| it.read_at.is_some());
    let observed = declared.find("current_state").and_then(|it| it.ty.object()).cloned().unwrap_or(Object::new(""));
    match form {
        Form::AsDeclared => declared,
        Form::Located => {
            declared.attributes.retain(|it| !["region", "availability_zone"].contains(&it.name.as_str()));
            observed.find("location").cloned().into_iter().fold(declared, Object::attribute)
        }
        Form::Observed => declared.only(["id", "resource_status"]).flatten(observed),
    }
}

fn show<T: Kind, const MANY: bool>(mut object: Json) -> Result<Value> {
    if T::FORM == Form::Observed {
        let mut observed = object.clone();
        for (name, value) in object["currentState"].as_object().into_iter().flatten() {
            observed[name] = value.clone();
        }
        object["currentState"] = observed;
    }
    let mut shown = T::first_read(&object)?.to_value();
    fill_zeros(T::schema(), &mut shown, false);
    match T::FORM {
        Form::AsDeclared => {}
        Form::Located => shown.set("location", Location::shown(&object["location"], T::NULL_ZONE && !MANY)?),
        Form::Observed => {
            let mut observed = shown.get("current_state").clone();
            observed.fill_from(shown);
            shown = observed;
        }
    }
    Ok(shown)
}

fn declare<T: Kind>(many: bool) -> Object {
    let argument = |name: &str| {
        let declared = T::schema().find(name);
        let attribute = Attribute::new(name, declared.map_or("", |it| &it.description), Type::String).local();
        let has_default = name == PROJECT && declared.is_some_and(Attribute::is_computed);
        if has_default { attribute.optional().computed() } else { attribute.required().non_empty() }
    };
    let (route, outputs) = (T::ROUTE, outputs(T::schema(), T::ROUTE, T::FORM));
    let (purpose, arguments) = match many {
        true => (format!("Lists what `{}` reads one at a time.", T::ONE.name), route.scope()),
        false => {
            (format!("Reads one existing object by its `{}`. {}", route.key(), T::schema().description), route.identity)
        }
    };
    let object = arguments.iter().map(|name| argument(name)).fold(Object::new(&purpose), Object::attribute);
    if !many {
        return object.flatten(outputs);
    }
    let item = Box::new(Type::Object(outputs));
    // Upstream makes a set of objects that have no id.
    let ty = if route.key() == "id" { Type::List(item) } else { Type::Set(item) };
    let object = T::FILTERS.iter().map(Filter::attribute).fold(object, Object::attribute);
    object.attribute(Attribute::new(T::LIST.1, "Every match, from all pages.", ty))
}

impl<T: Kind, const MANY: bool> Model for Source<T, MANY> {
    fn schema() -> &'static Object {
        // A static in a generic function is shared by all its instances.
        static SCHEMAS: Mutex<BTreeMap<&str, &Object>> = Mutex::new(BTreeMap::new());
        let mut schemas = SCHEMAS.locked();
        schemas.entry(<Self as Lookup>::ABOUT.name).or_insert_with(|| Box::leak(Box::new(declare::<T>(MANY))))
    }

    fn from_value(value: &Value) -> Self {
        Self(value.clone(), PhantomData)
    }

    fn to_value(&self) -> Value {
        self.0.clone()
    }
}

impl<T: Kind, const MANY: bool> Lookup for Source<T, MANY> {
    type Client = Api;

    const ABOUT: About = if MANY { T::LIST.0 } else { T::ONE };
    const DIALECT: &'static dyn Dialect = &T::ROUTE;
    const KEY: Option<&'static str> = if MANY { None } else { Some(T::ROUTE.key()) };

    fn take(&mut self, found: Found) -> Result<()> {
        match MANY {
            true => self
                .0
                .set(T::LIST.1, Value::List(found.objects.into_iter().map(show::<T, MANY>).collect::<Result<_>>()?)),
            false => self.0.fill_from(show::<T, MANY>(found.only()?)?),
        }
        Ok(())
    }
}
