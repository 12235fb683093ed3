//! The fewest arguments that describe an imported object, proved by planning them.

use super::{Census, Found, ONLY_LOOKING, Rule};
use crate::framework::{Error, ResourceType, Result, Session, Stored, timeouts};
use crate::model::{Attribute, Diagnostics, Json, Mode, Object, Severity, Value};

/// An object's configuration, with ids and secrets still as plain values.
pub struct Draft {
    /// As the import left it.
    pub state: Value,
    /// Unknown where a required argument is one that the server does not tell.
    pub config: Value,
    /// Arguments for `ignore_changes`: written for a later create, though state lacks them.
    pub ignored: Vec<String>,
    /// Arguments that may hold a secret, though the schema does not say so.
    pub concealed: Vec<&'static str>,
    /// What a reader of the configuration must know.
    pub remarks: Vec<String>,
}

impl Draft {
    /// Imports the object, and drafts arguments whose plan is empty. `None` if it has gone meanwhile.
    pub async fn of(
        session: &Session,
        resource: &ResourceType,
        rule: &Rule,
        found: &Found,
        census: &Census,
    ) -> Result<Option<Self>> {
        let mut seed = resource.import_id(&found.import_id)?;
        seed.private.put(ONLY_LOOKING, Some(true.into()));
        let mut diagnostics = Diagnostics::default();
        let stored = resource.read(session, seed, &mut diagnostics).await;
        first_error(diagnostics)?;
        if stored.value.is_null() {
            return Ok(None);
        }

        let schema = resource.schema();
        let mut draft = Self::lean(schema, &stored.value, &found.json);
        rule.omitted.iter().for_each(|path| draft.omit(path));
        rule.usual.iter().for_each(|(path, usual)| draft.omit_if(path, &|value| value == usual));
        rule.tidies.iter().for_each(|tidy| tidy(&mut draft, found, census));
        draft.config = schema.shape(draft.config);
        reconcile(schema, &mut draft.config, &draft.state);

        let changed = draft.changes(session, resource, &stored).await?;
        if changed.is_empty() {
            return Ok(Some(draft));
        }
        // Some empty values differ from none.
        let verbatim = arguments(schema, &stored.value, &|_, value| !value.is_null());
        changed.iter().for_each(|name| draft.config.set(name, verbatim.get(name).clone()));
        match draft.changes(session, resource, &stored).await?.as_slice() {
            [] => Ok(Some(draft)),
            names => Err(Error::new(format!("whatever is written, a plan would change `{}`", names.join("`, `")))),
        }
    }

    fn lean(schema: &Object, state: &Value, json: &Json) -> Self {
        let says_something = |attribute: &Attribute, value: &Value| match &attribute.default {
            _ if attribute.deprecation.is_some() || attribute.departures.is_addition && attribute.is_computed() => {
                false
            }
            Some(default) if !default.is_null() => value != default && !value.is_null(),
            // Where the server chooses, `false` and `0` are choices, if they are its word and not a filler.
            _ if attribute.is_computed() && matches!(value, Value::Bool(_) | Value::Number(_)) && value.is_empty() => {
                attribute.found_in(json).as_ref() == Some(value)
            }
            _ => !value.is_empty() || attribute.is_exact && !value.is_null(),
        };
        let config = arguments(schema, state, &says_something);
        let ignored = schema.attributes.iter().filter(|it| config.get(&it.name).contains_unknown());
        let ignored = ignored.map(|it| it.name.clone()).collect();
        Self { state: state.clone(), config, ignored, concealed: Vec::new(), remarks: Vec::new() }
    }

    /// Writes an argument that state lacks, for a later create. Until then its changes are ignored.
    pub fn record(&mut self, name: &str, value: impl Into<Value>) {
        self.config.set(name, value);
        if !self.ignored.iter().any(|it| it == name) {
            self.ignored.push(name.to_owned());
        }
    }

    /// Leaves out the argument at a path such as `network.name`.
    pub fn omit(&mut self, path: &str) {
        self.omit_if(path, &|_| true);
    }

    pub fn omit_if(&mut self, path: &str, is_usual: &dyn Fn(&Value) -> bool) {
        fn visit(value: &mut Value, path: &str, is_usual: &dyn Fn(&Value) -> bool) {
            match (value, path.split_once('.')) {
                (Value::List(items), _) => items.iter_mut().for_each(|item| visit(item, path, is_usual)),
                (value, Some((name, rest))) => value.get_mut(name).into_iter().for_each(|it| visit(it, rest, is_usual)),
                (value, None) if is_usual(value.get(path)) => value.set(path, Value::Null),
                _ => {}
            }
        }
        visit(&mut self.config, path, is_usual);
    }

    /// The attributes that a plan would change, as the CLI would ask for it.
    async fn changes(&self, session: &Session, resource: &ResourceType, stored: &Stored) -> Result<Vec<String>> {
        let (mut config, mut diagnostics) = (self.config.clone(), Diagnostics::default());
        resource.validate(&config, true, &mut diagnostics);
        first_error(std::mem::take(&mut diagnostics))?;
        let as_stored = arguments(resource.schema(), &self.state, &|_, value| !value.is_null());
        for name in &self.ignored {
            config.set(name, if self.state.get(name).is_null() { Value::Null } else { as_stored.get(name).clone() });
        }
        config.replace_unknowns_with_null();
        let planned = resource.plan(session, stored.clone(), config, &mut diagnostics).await;
        first_error(diagnostics)?;
        let is_changed = |it: &&Attribute| planned.object.value.get(&it.name) != self.state.get(&it.name);
        let changed: Vec<_> = resource.schema().attributes.iter().filter(is_changed).collect();
        // Outputs change because arguments do.
        let has_argument = changed.iter().any(|it| it.is_argument());
        Ok(changed.into_iter().filter(|it| it.is_argument() || !has_argument).map(|it| it.name.clone()).collect())
    }
}

/// The required arguments in `state`, and those others that are `wanted`.
fn arguments(schema: &Object, state: &Value, wanted: &dyn Fn(&Attribute, &Value) -> bool) -> Value {
    let mut config = schema.blank();
    for attribute in schema.attributes.iter().filter(|it| it.is_argument() && it.name != timeouts::BLOCK) {
        let (value, is_required) = (state.get(&attribute.name), attribute.mode == Mode::Required);
        let is_untold = value.is_null() || value.is_empty() && (attribute.is_unreadable || attribute.is_sensitive);
        let written = match attribute.ty.object() {
            _ if is_required && is_untold && !attribute.is_block => Value::Unknown,
            _ if !is_required && !wanted(attribute, value) => continue,
            Some(nested) if attribute.ty.element().is_none() => arguments(nested, value, wanted),
            Some(nested) => {
                let mut items = value.clone();
                items.for_each_child(|item| *item = arguments(nested, item, wanted));
                items
            }
            None => value.clone(),
        };
        config.set(&attribute.name, attribute.shape(written));
    }
    config
}

/// Makes the arguments agree with the schema's rules on which go together.
fn reconcile(schema: &Object, config: &mut Value, state: &Value) {
    let exclusive = schema.groups.iter().filter(|group| !group.allows_many).map(|group| group.names.clone());
    let conflicting = schema.attributes.iter().flat_map(|it| it.conflicts.iter().map(|other| vec![&*it.name, *other]));
    for names in exclusive.chain(conflicting) {
        let mut given: Vec<_> =
            names.iter().filter(|it| !config.get(it).is_empty()).filter_map(|it| schema.find(it)).collect();
        // What the server can choose goes first, and otherwise what is declared later.
        given.sort_by_key(|it| (it.is_computed(), schema.attributes.iter().position(|other| other.name == it.name)));
        given.iter().skip(1).for_each(|it| config.set(&it.name, it.shape(Value::Null)));
    }
    for attribute in &schema.attributes {
        let name = &attribute.name;
        match (attribute.ty.object(), config.get_mut(name)) {
            (Some(nested), Some(Value::List(items))) if items.len() == 1 => {
                reconcile(nested, &mut items[0], state.get(name).at(0));
            }
            (Some(nested), Some(Value::List(items))) => {
                items.iter_mut().for_each(|item| reconcile(nested, item, &Value::Null));
            }
            (Some(nested), Some(item)) if attribute.ty.element().is_none() => reconcile(nested, item, state.get(name)),
            _ => {}
        }
        let value = config.get(name);
        let is_hollow = |item: &Value| item.children().all(|it| it.is_null() || *it == Value::List(Vec::new()));
        let is_hollow_list =
            attribute.ty.object().is_some() && matches!(value, Value::List(items) if items.iter().all(is_hollow));
        if attribute.is_computed() && is_hollow_list {
            config.set(name, attribute.shape(Value::Null));
        } else if !value.is_empty() {
            for needed in &attribute.requirements {
                if config.get(needed).is_null() {
                    config.set(needed, state.get(needed).clone());
                }
            }
        }
    }
}

fn first_error(diagnostics: Diagnostics) -> Result<()> {
    let error = diagnostics.0.into_iter().find(|it| it.severity == Severity::Error);
    error.map_or(Ok(()), |it| Err(Error::new(it.detail)))
}
