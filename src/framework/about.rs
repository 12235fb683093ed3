//! What a type says of itself beyond its attributes. What it could forget is a required argument.

use super::Timeouts;
use crate::model::Value;

/// What upstream's type of the same name is built on, which decides the habits of its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upstream {
    /// Terraform's old SDK: state has zero values in place of nulls, and `""` means "not set".
    Sdk,
    Framework,
}

/// What goes for good when an object is replaced or destroyed. Plans warn of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loses {
    Nothing,
    /// Completes "… and with it": `the volume's data`. `Resource::data_at_risk` may narrow it for one object.
    Data(&'static str),
}

/// What deleting a resource removes, and so what it could take from another that holds it too.
#[derive(Clone, Copy)]
pub enum Holds {
    /// The object that its identity names.
    Object,
    /// The items of this list, or keys of this map, in an object that others share. `delete` is not given those
    /// that are spared.
    Items(&'static str),
    /// The key that is its id, among keys that other types write too.
    Key,
    /// Every key that begins with its id. `delete` must mind `cx.spared()`.
    Prefix,
}

#[derive(Clone, Copy)]
pub struct About {
    pub name: &'static str,
    pub upstream: Upstream,
    pub loses: Loses,
    /// The name in the official Pulumi package, as `module/Name`.
    pub pulumi: &'static str,
    pub version: i64,
    pub identity: &'static [&'static str],
    pub named_within: &'static [&'static str],
    pub import_form: Option<&'static str>,
    pub respell_import: fn(&str) -> Option<String>,
    pub timeouts: Timeouts,
    pub is_immutable: bool,
    pub is_deleted_first: bool,
    pub unique_by: &'static [&'static str],
    pub holds: Holds,
    pub uses: &'static [(&'static str, &'static str)],
    pub single_items: &'static [&'static str],
    pub pulumi_names: &'static [(&'static str, &'static str)],
    pub additions: &'static [&'static str],
    pub unfilled_upstream: &'static [&'static str],
    pub optional_upstream: &'static [&'static str],
}

impl About {
    pub const fn resource(name: &'static str, upstream: Upstream, loses: Loses, pulumi: &'static str) -> Self {
        Self {
            name,
            upstream,
            loses,
            pulumi,
            version: 0,
            identity: &["id"],
            named_within: &["region"],
            import_form: None,
            respell_import: |_| None,
            timeouts: Timeouts::NONE,
            is_immutable: false,
            is_deleted_first: false,
            unique_by: &[],
            holds: Holds::Object,
            uses: &[],
            single_items: &[],
            pulumi_names: &[],
            additions: &[],
            unfilled_upstream: &[],
            optional_upstream: &[],
        }
    }

    pub const fn data_source(name: &'static str, upstream: Upstream, pulumi: &'static str) -> Self {
        Self::resource(name, upstream, Loses::Nothing, pulumi)
    }

    pub fn data_at_risk(&self) -> Option<String> {
        if let Loses::Data(data) = self.loses { Some(data.to_owned()) } else { None }
    }

    /// The id that imports `object`, once all of its identity is known.
    pub fn import_id_of(&self, object: &Value) -> Option<String> {
        let parts = self.identity.iter().map(|name| Some(object.get(name).as_id_part()).filter(|it| !it.is_empty()));
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }

    /// The version of stored state. See `Resource::upgrade`.
    pub const fn version(self, version: i64) -> Self {
        Self { version, ..self }
    }

    /// The attributes that name an object, if that is not `id` alone. Joined by `/` they are its import id.
    pub const fn identity(self, identity: &'static [&'static str]) -> Self {
        Self { identity, ..self }
    }

    /// The attributes within which an identity is unique, if that is not just `region`.
    pub const fn named_within(self, named_within: &'static [&'static str]) -> Self {
        Self { named_within, ..self }
    }

    /// How the manual writes the import id, if `id` is made of parts. Empty for a type that cannot be imported.
    pub const fn import_id(self, form: &'static str) -> Self {
        Self { import_form: Some(form), ..self }
    }

    /// Rewrites an import id that is in another form, such as upstream's, as the identity's parts joined by `/`.
    pub const fn also_imports(self, respell_import: fn(&str) -> Option<String>) -> Self {
        Self { respell_import, ..self }
    }

    pub const fn timeouts(self, timeouts: Timeouts) -> Self {
        Self { timeouts, ..self }
    }

    /// What upstream's type lacks, by path, such as `timeouts.update`. A field of the type's own says `addition`.
    pub const fn adds(self, additions: &'static [&'static str]) -> Self {
        Self { additions, ..self }
    }

    /// What is computed here and only optional in upstream's schema, where that is not said on the field.
    pub const fn optional_upstream(self, optional_upstream: &'static [&'static str]) -> Self {
        Self { optional_upstream, ..self }
    }

    /// What upstream's data source has, but never fills in.
    pub const fn unfilled_upstream(self, unfilled_upstream: &'static [&'static str]) -> Self {
        Self { unfilled_upstream, ..self }
    }

    /// Every argument replaces the object or is only `recorded`, so the type needs no `update`.
    pub const fn immutable(self) -> Self {
        Self { is_immutable: true, ..self }
    }

    /// An object and its successor cannot exist together, or deleting the old would undo the new.
    pub const fn deleted_first(self) -> Self {
        Self { is_deleted_first: true, ..self }
    }

    /// The server refuses two objects that agree in all these arguments. Pulumi deletes first if they all stay.
    pub const fn unique_by(self, unique_by: &'static [&'static str]) -> Self {
        Self { unique_by, ..self }
    }

    pub const fn holds(self, holds: Holds) -> Self {
        Self { holds, ..self }
    }

    /// The arguments that change in place and name an object which cannot be deleted meanwhile: each by its dotted
    /// path, with that object's type. A plan that deletes such an object warns.
    pub const fn uses(self, uses: &'static [(&'static str, &'static str)]) -> Self {
        Self { uses, ..self }
    }

    /// The paths of lists other than blocks that upstream limits to one item. Pulumi's SDKs take the item alone.
    pub const fn single_items(self, single_items: &'static [&'static str]) -> Self {
        Self { single_items, ..self }
    }

    /// The attributes to which the official Pulumi package gives a name of its own, each with that name.
    pub const fn pulumi_names(self, pulumi_names: &'static [(&'static str, &'static str)]) -> Self {
        Self { pulumi_names, ..self }
    }
}
