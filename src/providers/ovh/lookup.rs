//! The two data sources of each kind, derived from its declaration.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use super::Api;
use super::kind::{self, Form, Kind, PROJECT, text};
use crate::framework::prelude::*;
use crate::model::{Object, Type};

pub fn register<T: Kind>(registry: &mut Registry<Api>) {
    registry.data_source::<Lookup<T, false>>().data_source::<Lookup<T, true>>();
}

/// One object by its key or, if `MANY`, a list.
struct Lookup<T, const MANY: bool>(Value, PhantomData<T>);

/// What is shown of each object.
fn outputs<T: Kind>() -> Object {
    let declared = T::schema().clone().except(kind::scope::<T>());
    let mut declared = declared.computed();
    declared.attributes.retain(|it| !it.is_unreadable);
    let observed = declared.find("current_state").and_then(|it| it.ty.object()).cloned().unwrap_or(Object::new(""));
    match T::FORM {
        Form::AsDeclared => declared,
        Form::Located => {
            let mut located = declared;
            located.attributes.retain(|it| !["region", "availability_zone"].contains(&it.name.as_str()));
            observed.find("location").cloned().into_iter().fold(located, Object::attribute)
        }
        Form::Observed => declared.only(["id", "resource_status"]).flatten(observed),
    }
}

fn show<T: Kind>(mut document: Json) -> Result<Value> {
    let spec = document.clone();
    if let (Form::Observed, Json::Object(fields)) = (T::FORM, &mut document) {
        // Until something is observed, what was asked for stands in.
        let mut observed = spec.clone();
        for (name, value) in fields.get("currentState").and_then(Json::as_object).into_iter().flatten() {
            observed[name] = value.clone();
        }
        observed["attachedInstances"] = observed["attachedInstances"].as_array().cloned().unwrap_or_default().into();
        fields.insert("currentState".into(), observed);
    }
    let mut shown = kind::absorbed(&T::blank(), document, true)?.to_value();
    match T::FORM {
        Form::AsDeclared => {}
        Form::Located => shown.set("location", super::envelope::Location::shown(&spec["location"])?),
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
        let attribute = Attribute::new(name, declared.map_or("", |it| &it.description), Type::String).non_empty();
        let has_default = name == PROJECT && declared.is_some_and(Attribute::is_computed);
        if has_default { attribute.optional().computed() } else { attribute.required() }
    };
    let (purpose, arguments) = match many {
        true => (format!("Lists what `{}` reads one at a time.", T::ONE.name), kind::scope::<T>()),
        false => (
            format!("Reads one existing object by its `{}`. {}", kind::key::<T>(), T::schema().description),
            T::IDENTITY,
        ),
    };
    let object = arguments.iter().map(|name| argument(name)).fold(Object::new(&purpose), Object::attribute);
    if !many {
        return object.flatten(outputs::<T>());
    }
    let filters = T::FILTERS.iter().map(|filter| {
        let attribute =
            Attribute::new(filter.name, &format!("Lists only those with this `{}`.", filter.name), Type::String);
        if filter.is_required { attribute.required() } else { attribute.optional() }
    });
    let item = Box::new(Type::Object(outputs::<T>()));
    // Upstream's one collection without ids, that of SSH keys, is a set.
    let ty = if kind::key::<T>() == "id" { Type::List(item) } else { Type::Set(item) };
    filters.fold(object, Object::attribute).attribute(Attribute::new(T::LIST.1, "Every match, from all pages.", ty))
}

impl<T: Kind, const MANY: bool> Model for Lookup<T, MANY> {
    fn schema() -> &'static Object {
        // A static in a generic function is shared by all its instances.
        static SCHEMAS: Mutex<BTreeMap<&str, &Object>> = Mutex::new(BTreeMap::new());
        let mut schemas = SCHEMAS.lock().unwrap_or_else(PoisonError::into_inner);
        schemas.entry(Self::ABOUT.name).or_insert_with(|| Box::leak(Box::new(declare::<T>(MANY))))
    }

    fn from_value(value: &Value) -> Self {
        Self(value.clone(), PhantomData)
    }

    fn to_value(&self) -> Value {
        self.0.clone()
    }
}

impl<T: Kind, const MANY: bool> DataSource for Lookup<T, MANY> {
    type Client = Api;

    const ABOUT: About = if MANY { T::LIST.0 } else { T::ONE };

    async fn read(&mut self, cx: &Context<Api>) -> Result<()> {
        let result = &mut self.0;
        if result.get(PROJECT).is_null() {
            result.set(PROJECT, kind::default_project(None)?);
        }
        let collection = kind::collection::<T>(result, &cx.client)?;
        if !MANY {
            let object = collection.get(text(result, kind::key::<T>())).await.at(kind::key::<T>())?;
            result.fill_from(show::<T>(kind::document::<T>(object))?);
            return Ok(());
        }
        let filters: Vec<_> =
            T::FILTERS.iter().map(|it| (it, text(result, it.name))).filter(|(_, wanted)| !wanted.is_empty()).collect();
        let query: Vec<_> = filters.iter().filter_map(|(it, wanted)| Some((it.parameter?, *wanted))).collect();
        let matches = |document: &Json| {
            let mut unfiltered = filters.iter().filter(|(it, _)| it.parameter.is_none());
            unfiltered.all(|(it, wanted)| document["location"][it.name] == *wanted)
        };
        let documents = collection.list(&query).await?.into_iter().map(kind::document::<T>).filter(matches);
        let found = documents.map(show::<T>).collect::<Result<_>>()?;
        result.set(T::LIST.1, Value::List(found));
        Ok(())
    }
}
