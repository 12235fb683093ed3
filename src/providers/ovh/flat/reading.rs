//! The dialect of a data source that shows what one route answers.

use async_trait::async_trait;

use super::{among, collection, noun, wrapped};
use crate::clients::ovh::{Collection, placeholder};
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};
use crate::providers::ovh::project;

#[derive(Clone, Copy)]
enum Extent {
    One,
    List,
    Each,
}

/// Where the data source's `id` comes from.
#[derive(Clone, Copy)]
enum Id {
    Reply,
    Form(&'static str),
    Checksum,
}

/// In its path, a name in braces is an argument.
#[derive(Clone, Copy)]
pub struct Reading {
    path: &'static str,
    extent: Extent,
    /// The field that names each object of a list.
    key: &'static str,
    id: Id,
    parameters: &'static [&'static str],
}

impl Reading {
    /// One object. Any other value is read as `{"value": …}`.
    pub const fn one(path: &'static str) -> Self {
        Self { path, extent: Extent::One, key: "id", id: Id::Reply, parameters: &[] }
    }

    /// Every page of a list, of ids or of objects, read as `{"items": […]}`.
    pub const fn list(path: &'static str) -> Self {
        Self { extent: Extent::List, ..Self::one(path) }
    }

    /// The same, with the object of each id in its place.
    pub const fn each(path: &'static str, key: &'static str) -> Self {
        Self { extent: Extent::Each, key, ..Self::one(path) }
    }

    /// Gives the reply an `id` made of arguments, as in `{service_name}/{region}`.
    pub const fn id(self, form: &'static str) -> Self {
        Self { id: Id::Form(form), ..self }
    }

    /// Gives a list the `id` that upstream derives from the sorted ids of its items, which objects have under `key`.
    pub const fn checksum_id(self, key: &'static str) -> Self {
        Self { id: Id::Checksum, key, ..self }
    }

    /// The arguments that are sent as query parameters, by their names on the wire.
    pub const fn parameters(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }
}

#[async_trait]
impl Dialect for Reading {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let route = collection(self.path, self.key, errand.object, errand.call)?;
        Ok(Box::new(Reader { reading: *self, route, arguments: errand.object.clone() }))
    }

    fn locate(&self, object: &mut Value, _call: &Call) -> Result<()> {
        if project::contains(self.path) { project::locate(object) } else { Ok(()) }
    }

    fn needs(&self) -> Vec<&'static str> {
        self.path.split('/').filter_map(placeholder).collect()
    }
}

struct Reader {
    reading: Reading,
    route: Collection,
    arguments: Value,
}

impl Reader {
    fn id(&self, document: &Json) -> Option<String> {
        match self.reading.id {
            Id::Reply => None,
            Id::Form(form) => {
                let fill = |part: &str| match part.split_once('}') {
                    Some((name, after)) => self.arguments.get(name).as_id_part() + after,
                    None => part.to_owned(),
                };
                Some(form.split('{').map(fill).collect())
            }
            Id::Checksum => {
                let mut ids: Vec<_> = document["items"].as_array()?.iter().map(|it| self.route.id_of(it)).collect();
                ids.sort();
                Some(engine::list_id(&ids.iter().map(|id| format!("{id}-")).collect::<String>()))
            }
        }
    }
}

#[async_trait]
impl Remote for Reader {
    fn noun(&self) -> String {
        noun(self.reading.path)
    }

    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        let query = among(query, self.reading.parameters);
        let mut document = match self.reading.extent {
            Extent::One => wrapped(self.route.read(&[], &query).await?),
            Extent::List => json!({ "items": self.route.list(&query).await? }),
            Extent::Each => json!({ "items": self.route.list_whole(&query).await? }),
        };
        if let Some(id) = self.id(&document) {
            document["id"] = id.into();
        }
        Ok(vec![document])
    }
}
