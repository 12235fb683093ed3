//! How a type lives in its API: the shape, the dialect, and what proves a create.

use super::id_form::IdForm;
use super::{Dialect, Held};
use crate::model::Object;

/// How an object is known to be ours after the reply to its create was lost. Without proof it is never adopted.
#[derive(Clone, Copy)]
pub enum Proof {
    /// The server keeps these attributes unique together, and they were free just before.
    Unique(&'static [&'static str]),
    /// This attribute is the object's address. We chose it, or it was free just before.
    Address(&'static str),
    /// A random mark in this text field of the JSON, taken out again before the apply ends. That costs a second
    /// write, and the field must be one that no guest sees.
    Mark(&'static str),
    /// The error names what looks alike.
    None,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Object(Proof),
    Singleton,
    Link,
    Entry { list: &'static str },
    Action,
}

#[derive(Clone, Copy)]
pub struct Rest {
    pub dialect: &'static dyn Dialect,
    pub(super) shape: Shape,
    /// The attribute that holds what the dialect addresses the object by.
    pub(super) key: &'static str,
    pub(super) id_form: Option<IdForm>,
    pub(super) found_by: &'static [&'static str],
    pub(super) set_later: &'static [&'static str],
    pub(super) held: Held,
    applied_by_hooks: &'static [&'static str],
}

impl Rest {
    const fn new(dialect: &'static dyn Dialect, shape: Shape) -> Self {
        Self {
            dialect,
            shape,
            key: "id",
            id_form: None,
            found_by: &["name"],
            set_later: &[],
            held: Held::by(&[]),
            applied_by_hooks: &[],
        }
    }

    /// An object in a collection.
    pub const fn object(dialect: &'static dyn Dialect, proof: Proof) -> Self {
        Self::new(dialect, Shape::Object(proof))
    }

    /// Settings of the object whose id is in the attribute `parent`. They exist for as long as it does.
    pub const fn singleton(dialect: &'static dyn Dialect, parent: &'static str) -> Self {
        Self::new(dialect, Shape::Singleton).keyed_by(parent)
    }

    /// A relation that is nothing but the attributes in `id_form`. Making it twice is making it once.
    pub const fn link(dialect: &'static dyn Dialect, id_form: &'static str) -> Self {
        Self::new(dialect, Shape::Link).id(id_form)
    }

    /// An item of the JSON `list` of the object whose id is in `parent`. Its `replace` arguments tell it from the others.
    pub const fn entry(dialect: &'static dyn Dialect, parent: &'static str, list: &'static str) -> Self {
        Self::new(dialect, Shape::Entry { list }).keyed_by(parent)
    }

    /// A request that is sent once, when the resource is created. There is nothing to read or delete.
    pub const fn action(dialect: &'static dyn Dialect) -> Self {
        Self::new(dialect, Shape::Action)
    }

    /// The attribute that holds the server's id for the object, if that is not `id`.
    pub const fn keyed_by(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    /// `id` is made of other attributes, as in `{user_id}/{group_id}`. An import takes it apart.
    /// In `{zone_id}/{id}`, the last part is the server's id for the object.
    pub const fn id(self, form: &'static str) -> Self {
        Self { id_form: Some(IdForm(form)), ..self }
    }

    /// The keys of the creation body that narrow a list when the new object is looked for. By default `name`.
    pub const fn found_by(self, found_by: &'static [&'static str]) -> Self {
        Self { found_by, ..self }
    }

    /// The keys of the creation body that the API takes only in an update, which then follows the create.
    pub const fn set_later(self, set_later: &'static [&'static str]) -> Self {
        Self { set_later, ..self }
    }

    /// What can keep the object from being deleted.
    pub const fn held(self, held: Held) -> Self {
        Self { held, ..self }
    }

    /// Arguments that the declared body leaves out, and whose changes the type's hooks apply.
    pub const fn hooks_apply(self, applied_by_hooks: &'static [&'static str]) -> Self {
        Self { applied_by_hooks, ..self }
    }

    /// Mistakes in the declaration.
    pub(super) fn faults(&self, schema: &Object) -> Vec<String> {
        let proving = match &self.shape {
            Shape::Object(Proof::Unique(names)) => *names,
            Shape::Object(Proof::Address(name)) => std::slice::from_ref(name),
            _ => &[],
        };
        let named = [&[self.key], proving, self.applied_by_hooks, &self.dialect.needs()].concat();
        let named = named.into_iter().chain(self.id_form.into_iter().flat_map(IdForm::attributes));
        let mut faults: Vec<_> =
            named.filter(|name| schema.find(name).is_none()).map(|name| format!("{name}: is not declared")).collect();

        let can_update = !matches!(self.shape, Shape::Link | Shape::Action);
        let applied = [self.applied_by_hooks, self.dialect.applies()].concat();
        for attribute in &schema.attributes {
            let name = attribute.name.as_str();
            if attribute.is_changeable() && !applied.contains(&name) && !(can_update && attribute.sent_at.is_some()) {
                faults.push(format!("{name}: can change, but is neither sent, `recorded`, nor in `hooks_apply`"));
            }
            if matches!(self.shape, Shape::Object(Proof::Unique(_))) && proving.contains(&name) {
                faults
                    .extend(attribute.read_at.is_none().then(|| format!("{name}: is not read, so it proves nothing")));
            }
        }
        faults
    }
}
