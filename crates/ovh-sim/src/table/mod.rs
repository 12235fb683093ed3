//! The routes that are served from a table: all of API v1, and the flat parts of v2.
//!
//! A route of v1 is written without `/1.0`, and one of v2 with `/v2`. In a pattern, `*` stands for one segment.

mod collection;
mod document;
mod task;
mod world;

use std::sync::LazyLock;

use serde_json::Value;

pub use self::collection::{Collection, Key};
pub use self::document::Document;
pub use self::task::Tasks;
pub use self::world::{Ask, World};
use crate::message::{Outcome, Reply, Request};

/// All that a product's file needs.
pub mod prelude {
    pub use serde_json::{Value, json};

    pub use super::world::{escape, now, uuid};
    pub use super::{Ask, Key, Table, Tasks, World};
    pub use crate::PROJECT;
    pub use crate::message::{Outcome, Reply, items, require, text};
}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    crate::products::declare(&mut table);
    table
});

type Handler = fn(&mut World, &Ask) -> Outcome<Value>;

#[derive(Default)]
pub struct Table {
    collections: Vec<Collection>,
    documents: Vec<Document>,
    calls: Vec<(&'static str, Pattern, Handler)>,
    seeds: Vec<(String, Value)>,
}

#[derive(Clone, Copy)]
enum Target<'a> {
    List(&'a Collection),
    Item(&'a Collection),
    Document(&'a Document),
    Call(Handler),
}

impl Table {
    /// Objects that can be listed and read. What else can be done is said on the result.
    pub fn collection(&mut self, pattern: &str, key: Key) -> &mut Collection {
        self.collections.push(Collection::new(pattern, key));
        self.collections.last_mut().expect("it was just added")
    }

    /// A value that can be read, and is `initial` until it is changed.
    pub fn document(&mut self, pattern: &str, initial: Value) -> &mut Document {
        self.documents.push(Document::new(pattern, initial));
        self.documents.last_mut().expect("it was just added")
    }

    /// A route with logic of its own. It takes the place of a collection's or a document's that is no more literal.
    pub fn call(&mut self, method: &'static str, pattern: &str, handler: Handler) {
        self.calls.push((method, Pattern::new(pattern), handler));
    }

    /// An object that every new account has.
    pub fn seed(&mut self, address: &str, object: Value) {
        self.seeds.push((address.to_owned(), object));
    }

    /// `None` if no route has this path.
    pub fn serve(&'static self, world: &mut World, segments: &[&str], request: &Request) -> Option<Outcome<Value>> {
        let calls = self.calls.iter().filter(|(method, ..)| *method == request.method);
        let calls = calls.map(|(_, pattern, handler)| (pattern, Target::Call(*handler)));
        let lists = self.collections.iter().map(|it| (&it.list, Target::List(it)));
        let items = self.collections.iter().map(|it| (&it.item, Target::Item(it)));
        let documents = self.documents.iter().map(|it| (&it.pattern, Target::Document(it)));
        let routes = items.chain(lists).chain(documents).chain(calls);
        let (pattern, target) = routes.filter(|it| it.0.matches(segments)).max_by_key(|it| it.0.literals())?;

        let ask = Ask::new(request, segments, pattern.wild(segments));
        Some(self.check_parents(world, pattern, segments).and_then(|()| match target {
            Target::List(collection) => collection.serve_list(world, &ask),
            Target::Item(collection) => collection.serve_item(world, &ask),
            Target::Document(document) => document.serve(world, &ask),
            Target::Call(handler) => handler(world, &ask),
        }))
    }

    /// The field in which the reply to a POST has the id that the server chose. A task's is not the object's.
    pub(crate) fn chosen_key(&self, segments: &[&str]) -> Option<&'static str> {
        match self.collections.iter().filter(|it| it.list.matches(segments)).max_by_key(|it| it.list.literals()) {
            Some(collection) => collection.chosen_key(),
            None => segments.starts_with(&["v2", "publicCloud"]).then_some("id"),
        }
    }

    /// Every object on the way must exist. The gateway itself answers for the first, which is the service.
    fn check_parents(&self, world: &World, pattern: &Pattern, segments: &[&str]) -> Outcome {
        let objects = (0..segments.len()).filter(|index| pattern.0[*index] == "*").map(|index| &segments[..=index]);
        for (depth, path) in objects.enumerate() {
            let is_declared = self.collections.iter().any(|it| it.item.matches(path));
            if is_declared && world.get(&world::address(path)).is_none() {
                return Err(match depth {
                    0 if path[0] != "me" && !path.contains(&"iam") => Reply::no_service(),
                    _ => Reply::no_object(path[path.len() - 1]),
                });
            }
        }
        Ok(())
    }
}

struct Pattern(Vec<String>);

impl Pattern {
    fn new(pattern: &str) -> Self {
        Self(pattern.split('/').skip(1).map(str::to_owned).collect())
    }

    fn matches(&self, segments: &[&str]) -> bool {
        self.0.len() == segments.len()
            && self.0.iter().zip(segments).all(|(ours, theirs)| ours == "*" || ours == theirs)
    }

    fn literals(&self) -> usize {
        self.0.iter().filter(|segment| *segment != "*").count()
    }

    fn wild(&self, segments: &[&str]) -> Vec<String> {
        self.0.iter().zip(segments).filter(|(ours, _)| *ours == "*").map(|(_, it)| (*it).to_owned()).collect()
    }
}
