//! Objects that are listed, read, created, changed and deleted in the usual way.

use serde_json::{Value, json};

use super::world::{Ask, World, escape, map_texts, merge, uuid};
use super::{Pattern, Tasks};
use crate::message::{Outcome, Reply};

/// The field that an object's address ends in.
#[derive(Clone, Copy)]
pub enum Key {
    Number(&'static str),
    Uuid(&'static str),
    /// The request, or a hook, gives it.
    Given(&'static str),
}

impl Key {
    fn field(self) -> &'static str {
        let (Self::Number(field) | Self::Uuid(field) | Self::Given(field)) = self;
        field
    }

    /// Gives the object a key unless it has one, and returns that.
    pub(super) fn assign(self, world: &mut World, object: &mut Value) -> String {
        match self {
            Self::Number(field) if object[field].is_null() => object[field] = world.next_number().into(),
            Self::Uuid(field) if object[field].is_null() => object[field] = uuid().into(),
            _ => {}
        }
        spelled(&object[self.field()])
    }
}

/// Is given the object as it is about to be stored, removed or shown. It may change it, or refuse.
type Hook = fn(&mut World, &Ask, &mut Value) -> Outcome;

pub struct Collection {
    pub(super) list: Pattern,
    pub(super) item: Pattern,
    key: Key,
    template: Value,
    takes: Option<&'static str>,
    changes: Option<&'static str>,
    is_deletable: bool,
    is_listed_whole: bool,
    answers_updates: bool,
    answers_creates: bool,
    unique: &'static str,
    hidden: &'static str,
    shown_once: &'static str,
    status: Option<(&'static str, [&'static str; 5])>,
    tasks: Option<&'static Tasks>,
    key_in_task: Option<&'static str>,
    on_create: Hook,
    on_update: Hook,
    on_delete: Hook,
    on_read: Hook,
}

/// Declares options that only set a field.
macro_rules! options {
    ($($(#[$doc:meta])* $option:ident($($parameter:ident: $ty:ty),*) => $field:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        pub fn $option(&mut self, $($parameter: $ty),*) -> &mut Self {
            self.$field = $value;
            self
        }
    )*};
}

impl Collection {
    pub(super) fn new(pattern: &str, key: Key) -> Self {
        let (nothing, is_v2): (Hook, _) = (|_, _, _| Ok(()), pattern.starts_with("/v2/"));
        Self {
            list: Pattern::new(pattern),
            item: Pattern::new(&format!("{pattern}/*")),
            key,
            template: json!({}),
            takes: None,
            changes: None,
            is_deletable: true,
            is_listed_whole: is_v2,
            answers_updates: is_v2,
            answers_creates: true,
            unique: "",
            hidden: "",
            shown_once: "",
            status: None,
            tasks: None,
            key_in_task: None,
            on_create: nothing,
            on_update: nothing,
            on_delete: nothing,
            on_read: nothing,
        }
    }

    options! {
        /// What a new object has unless its request says otherwise, as for [`Ask::fill`]. `$id` is its key.
        shows(template: Value) => template = template;
        /// The fields of a POST, as for [`Ask::check_body`]. What can be created can be deleted.
        takes(fields: &'static str) => takes = Some(fields);
        /// The fields of a PUT. One that is left out keeps its value.
        changes(fields: &'static str) => changes = Some(fields);
        undeletable() => is_deletable = false;
        /// A list has objects, as in all of v2, and not ids.
        listed_whole() => is_listed_whole = true;
        /// A PUT answers with the object, as in all of v2, and not with null.
        answers_updates() => answers_updates = true;
        /// A POST answers with null.
        creates_silently() => answers_creates = false;
        /// No two objects have the same values in all these fields.
        unique(fields: &'static str) => unique = fields;
        /// Fields that are stored, and never shown.
        hides(fields: &'static str) => hidden = fields;
        /// Fields that only the reply to the POST shows.
        shows_once(fields: &'static str) => shown_once = fields;
        /// The field that shows background work, and its values: creating, updating, deleting, ready and failed.
        passes(field: &'static str, values: [&'static str; 5]) => status = Some((field, values));
        /// Writes answer with a task, and take effect when it ends.
        with_tasks(tasks: &'static Tasks) => tasks = Some(tasks);
        /// The field in which a create's task names the object, once it has ended.
        key_in_task(field: &'static str) => key_in_task = Some(field);
        on_create(hook: Hook) => on_create = hook;
        on_update(hook: Hook) => on_update = hook;
        on_delete(hook: Hook) => on_delete = hook;
        on_read(hook: Hook) => on_read = hook;
    }

    pub(super) fn chosen_key(&self) -> Option<&'static str> {
        let is_given = self.takes?.split_whitespace().any(|field| field.trim_end_matches('!') == self.key.field());
        (!is_given && self.tasks.is_none()).then_some(self.key.field())
    }

    pub(super) fn serve_list(&'static self, world: &mut World, ask: &Ask) -> Outcome<Value> {
        match (ask.method.as_str(), self.takes) {
            ("GET", _) => {
                let passes = |object: &Value| {
                    ask.query.iter().all(|(name, wanted)| object.get(name).is_none_or(|it| spelled(it) == *wanted))
                };
                let objects: Vec<_> = world.list(&ask.address).into_iter().filter(|it| passes(it)).cloned().collect();
                let listed = |mut object: Value| match self.is_listed_whole {
                    true => self.show(world, ask, object, self.shown_once),
                    false => Ok(object[self.key.field()].take()),
                };
                objects.into_iter().map(listed).collect()
            }
            ("POST", Some(fields)) => ask.check_body(fields).and_then(|()| self.create(world, ask)),
            _ => Err(Reply::no_route()),
        }
    }

    pub(super) fn serve_item(&'static self, world: &mut World, ask: &Ask) -> Outcome<Value> {
        let mut object = world.find(&ask.address)?.clone();
        let address = ask.address.clone();
        match (ask.method.as_str(), self.changes) {
            ("GET", _) => self.show(world, ask, object, self.shown_once),
            ("PUT", Some(fields)) => {
                ask.check_body(fields)?;
                merge(&mut object, &ask.body);
                (self.on_update)(world, ask, &mut object)?;
                if let Some(tasks) = self.tasks {
                    return Ok(world.start(tasks, ask, move |world| json!(world.merge(&address, &object))));
                }
                self.begin(world, &address, &mut object, 1);
                *world.find(&address)? = object.clone();
                if self.answers_updates { self.show(world, ask, object, self.shown_once) } else { Ok(Value::Null) }
            }
            ("DELETE", _) if self.is_deletable && self.takes.is_some() => {
                (self.on_delete)(world, ask, &mut object)?;
                match (self.tasks, self.status) {
                    (Some(tasks), _) => return Ok(world.start(tasks, ask, move |world| json!(world.remove(&address)))),
                    (None, Some((field, [_, _, deleting, _, failed]))) => {
                        world.merge(&address, &json!({ field: deleting }));
                        world.later(move |world, failure| match failure {
                            Some(_) => world.merge(&address, &json!({ field: failed })),
                            None => world.remove(&address),
                        });
                    }
                    (None, None) => world.remove(&address),
                }
                Ok(Value::Null)
            }
            _ => Err(Reply::no_route()),
        }
    }

    fn create(&'static self, world: &mut World, ask: &Ask) -> Outcome<Value> {
        let mut object = ask.fill(&self.template);
        let given = ask.body.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        merge(&mut object, &given.map(|(name, value)| (name.clone(), value.clone())).collect());
        (self.on_create)(world, ask, &mut object)?;
        let id = self.key.assign(world, &mut object);
        let mut object = map_texts(&object, &|text| text.replace("$id", &id).into());
        let address = format!("{}/{}", ask.address, escape(&id));

        // What a task is still making has its name already.
        let coming = format!("/hidden{address}");
        let mut others =
            [world.list(&ask.address), world.list(&format!("/hidden{}", ask.address))].concat().into_iter();
        let is_twin =
            |other: &Value, fields: &str| !fields.is_empty() && fields.split(' ').all(|it| other[it] == object[it]);
        if others.any(|other| is_twin(other, self.key.field()) || is_twin(other, self.unique)) {
            return Err(Reply::conflict("AlreadyExists", "This object already exists"));
        }
        let Some(tasks) = self.tasks else {
            self.begin(world, &address, &mut object, 0);
            world.add(&address, object.clone());
            return if self.answers_creates { self.show(world, ask, object, "") } else { Ok(Value::Null) };
        };
        world.keep(&coming, object.clone());
        world.later(move |world, _| world.remove(&coming));
        Ok(world.start(tasks, ask, move |world| {
            let named = self.key_in_task.map(|field| json!({ field: object[self.key.field()] }));
            world.add(&address, object);
            named.unwrap_or_default()
        }))
    }

    /// Puts the object into the status at this position of [`Self::passes`], until the work is done.
    fn begin(&self, world: &mut World, address: &str, object: &mut Value, position: usize) {
        let Some((field, values @ [.., ready, failed])) = self.status else { return };
        object[field] = values[position].into();
        let address = address.to_owned();
        world.later(move |world, failure| world.merge(&address, &json!({ field: failure.map_or(ready, |_| failed) })));
    }

    fn show(&self, world: &mut World, ask: &Ask, mut object: Value, withheld: &str) -> Outcome<Value> {
        (self.on_read)(world, ask, &mut object)?;
        if let Some(fields) = object.as_object_mut() {
            fields.retain(|name, _| !self.hidden.split(' ').chain(withheld.split(' ')).any(|hidden| hidden == name));
        }
        Ok(object)
    }
}

/// As it stands in a path or a query.
fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
