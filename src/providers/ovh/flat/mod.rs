//! Flat objects, as the engine sees them: all of API v1, and the parts of v2 that have no target spec.

mod indirect;
mod reading;
mod refined;
mod remote;
mod task;

use async_trait::async_trait;

pub use self::indirect::{Answer, Indirect};
pub use self::reading::Reading;
pub use self::refined::{Habits, Refined};
pub use self::remote::Opened;
use super::{Api, project};
use crate::clients::ovh::{Collection, is_busy, placeholder};
use crate::engine::prelude::*;
use crate::engine::{Errand, Reach, Remote};
use crate::model::Object;
use crate::transport::http::Method;

/// How an object shows that it is being worked on. Any status that is not listed may still move.
#[derive(Clone, Copy)]
pub struct Status {
    pub field: &'static str,
    pub ready: &'static [&'static str],
    pub failed: &'static [&'static str],
    /// Those of an object that was deleted, and is still shown.
    pub gone: &'static [&'static str],
}

/// A collection. In its paths, a name in braces is an attribute, whose value may be a text or an integer.
#[derive(Clone, Copy)]
pub struct Flat {
    path: &'static str,
    /// The JSON field that holds what an object's address ends in.
    key: &'static str,
    creation_path: Option<&'static str>,
    document: Option<&'static str>,
    tasks: Option<&'static str>,
    key_in_task: Option<&'static str>,
    status: Option<Status>,
    parameters: &'static [&'static str],
    update_method: &'static Method,
    reach: Reach,
    is_listed_only: bool,
    is_busy: fn(&transport::Error) -> bool,
}

impl Flat {
    pub const fn new(path: &'static str, key: &'static str) -> Self {
        Self {
            path,
            key,
            creation_path: None,
            document: None,
            tasks: None,
            key_in_task: None,
            status: None,
            parameters: &[],
            update_method: &Method::PUT,
            reach: Reach::Whole,
            is_listed_only: false,
            is_busy,
        }
    }

    /// Creates are posted here, and not to the collection.
    pub const fn created_at(self, path: &'static str) -> Self {
        Self { creation_path: Some(path), ..self }
    }

    /// Reads, updates and deletes go to this path below each object. A document that is no JSON object, such as a
    /// list, is read as `{"value": …}`.
    pub const fn document(self, below: &'static str) -> Self {
        Self { document: Some(below), ..self }
    }

    /// Writes may answer with a task of this collection. Then the body of a create must name the object.
    pub const fn tasks(self, path: &'static str) -> Self {
        Self { tasks: Some(path), ..self }
    }

    /// The server names the new object, in this field of the create's task.
    pub const fn key_in_task(self, field: &'static str) -> Self {
        Self { key_in_task: Some(field), ..self }
    }

    pub const fn status(self, status: Status) -> Self {
        Self { status: Some(status), ..self }
    }

    /// The query parameters that its list takes.
    pub const fn parameters(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    /// If that is not PUT.
    pub const fn updated_with(self, update_method: &'static Method) -> Self {
        Self { update_method, ..self }
    }

    /// An update has only what changes. Otherwise it has every argument that can.
    pub const fn sends_changes(self) -> Self {
        Self { reach: Reach::Changes, ..self }
    }

    /// An object has no GET of its own.
    pub const fn listed_only(self) -> Self {
        Self { is_listed_only: true, ..self }
    }

    /// The refusals that pass once other work has ended.
    pub const fn busy_when(self, is_busy: fn(&transport::Error) -> bool) -> Self {
        Self { is_busy, ..self }
    }

    /// For a hook that makes calls of its own, with the attributes of `object` in the paths.
    pub fn of(&self, object: &impl Model, call: &Call) -> Result<Opened> {
        Opened::new(*self, &object.to_value(), call)
    }

    /// For a dialect that refines this one.
    pub fn opened(&self, errand: Errand<'_>) -> Result<Opened> {
        Opened::new(*self, errand.object, errand.call)
    }
}

#[async_trait]
impl Dialect for Flat {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(self.opened(errand)?))
    }

    fn locate(&self, object: &mut Value, _call: &Call) -> Result<()> {
        if project::contains(self.path) { project::locate(object) } else { Ok(()) }
    }

    fn plan(&self, _schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        if project::contains(self.path) { project::plan(planned, prior, call) } else { Ok(()) }
    }

    fn needs(&self) -> Vec<&'static str> {
        self.path.split('/').filter_map(placeholder).collect()
    }
}

fn collection(path: &str, key: &'static str, object: &Value, call: &Call) -> Result<Collection> {
    let client = Api::client(call)?;
    Ok(client.collection(path, key, |name| object.get(name).as_id_part())?)
}

/// What people call the things at a path: its last word.
fn noun(path: &str) -> String {
    path.rsplit('/').find(|segment| placeholder(segment).is_none()).unwrap_or("object").to_owned()
}

/// Those parameters of a query that a route takes.
fn among<'a>(query: &'a Query, parameters: &[&str]) -> Vec<&'a (String, String)> {
    query.iter().filter(|(name, _)| parameters.contains(&name.as_str())).collect()
}

/// A document as an object, so that attributes can be read from it.
fn wrapped(document: Json) -> Json {
    if document.is_object() { document } else { json!({ "value": document }) }
}
