//! Checks a configuration against its declaration. What is still unknown passes, since the CLI
//! validates again once it is known.

use super::object::Group;
use super::{Attribute, Diagnostics, Object, Path, Step, Type, Value};

/// Longer values are not quoted in messages.
const LONGEST_QUOTE: usize = 80;

impl Object {
    pub fn validate(&self, config: &Value, diagnostics: &mut Diagnostics) {
        if let Some(advice) = self.deprecation {
            diagnostics.warn("", "Deprecated type", advice);
        }
        self.validate_at(&Path::default(), config, diagnostics);
    }

    fn validate_at(&self, path: &Path, config: &Value, diagnostics: &mut Diagnostics) {
        for attribute in &self.attributes {
            let value = config.get(&attribute.name);
            if path.0.is_empty() && attribute.name == "id" && !attribute.is_argument() && !value.is_null() {
                diagnostics.invalid("id", "`id` is an output, and cannot be set.");
            }
            if !value.is_null() && !value.is_unknown() {
                attribute.validate(&attribute.ty, &path.attribute(&attribute.name), value, diagnostics);
                attribute.validate_count(path, value, diagnostics);
            }
            self.validate_companions(attribute, path, config, diagnostics);
        }
        for group in &self.groups {
            self.validate_group(group, path, config, diagnostics);
        }
    }

    fn validate_companions(&self, attribute: &Attribute, path: &Path, config: &Value, diagnostics: &mut Diagnostics) {
        let name = &attribute.name;
        if !self.is_set(name, config) {
            return;
        }
        if let Some(advice) = attribute.deprecation {
            diagnostics.warn(path.attribute(name), format!("`{name}` is deprecated"), advice);
        }
        for other in attribute.conflicts.iter().filter(|other| self.is_set(other, config)) {
            diagnostics.invalid(path.attribute(name), format!("`{name}` cannot be set together with `{other}`."));
        }
        for other in attribute.requirements.iter().filter(|other| self.is_omitted(other, config)) {
            diagnostics.invalid(path.attribute(name), format!("`{name}` needs `{other}` to be set too."));
        }
        if attribute.has_twin && is_set(config.get(name)) && is_set(config.get(&attribute.twin_name())) {
            diagnostics.invalid(path.attribute(name), format!("`{name}` cannot be set together with `{name}_wo`."));
        }
    }

    fn validate_group(&self, group: &Group, path: &Path, config: &Value, diagnostics: &mut Diagnostics) {
        let list = |names: &[&str]| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        let set: Vec<_> = group.names.iter().copied().filter(|name| self.is_set(name, config)).collect();
        if let [_, second, ..] = set[..]
            && !group.allows_many
        {
            diagnostics.invalid(path.attribute(second), format!("Only one of {} can be set.", list(&set)));
        }
        if group.needs_one && group.names.iter().all(|name| self.is_omitted(name, config)) {
            diagnostics.error(path.clone(), "Missing argument", format!("One of {} must be set.", list(&group.names)));
        }
    }

    /// An argument's value, whether written plainly or through its write-only twin.
    fn given<'a>(&self, name: &str, config: &'a Value) -> &'a Value {
        match self.find(name) {
            Some(attribute) if attribute.has_twin && config.get(name).is_null() => config.get(&attribute.twin_name()),
            _ => config.get(name),
        }
    }

    /// For an `exact` argument, a zero value is a value like any other.
    fn is_set(&self, name: &str, config: &Value) -> bool {
        let value = self.given(name, config);
        let is_exact = self.find(name).is_some_and(|attribute| attribute.is_exact);
        is_set(value) || is_exact && !value.is_null() && !value.is_unknown()
    }

    fn is_omitted(&self, name: &str, config: &Value) -> bool {
        let value = self.given(name, config);
        if self.find(name).is_some_and(|attribute| attribute.is_block) { value.is_empty() } else { value.is_null() }
    }
}

/// A zero value does not conflict with anything: modules pass them for arguments they do not use.
fn is_set(value: &Value) -> bool {
    !value.is_empty() && !value.is_unknown()
}

impl Attribute {
    fn validate(&self, ty: &Type, path: &Path, value: &Value, diagnostics: &mut Diagnostics) {
        match (ty, value) {
            (_, Value::Null | Value::Unknown) => {}
            (Type::Object(object), _) => object.validate_at(path, value, diagnostics),
            (Type::List(element), Value::List(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.validate(element, &path.then(Step::Index(index)), item, diagnostics);
                }
            }
            // The protocol cannot point into a set.
            (Type::Set(element), _) => {
                value.children().for_each(|item| self.validate(element, path, item, diagnostics))
            }
            (Type::Map(element), Value::Map(entries)) => {
                for (key, entry) in entries {
                    self.validate(element, &path.then(Step::Key(key.clone())), entry, diagnostics);
                }
            }
            (Type::Integer, _) if value.as_integer().is_none() => {
                self.reject(path, value, "must be a whole number that fits 64 bits", diagnostics);
            }
            _ => {
                for problem in self.checks.iter().filter_map(|check| check.apply(value).err()) {
                    self.reject(path, value, &problem, diagnostics);
                }
            }
        }
    }

    fn validate_count(&self, parent: &Path, value: &Value, diagnostics: &mut Diagnostics) {
        let (name, count) = (&self.name, value.children().count());
        let least = self.least_items();
        if count < least {
            diagnostics.invalid(parent.attribute(name), format!("`{name}` needs at least {least}, but has {count}."));
        }
        if let Some(most) = self.max_items.filter(|most| count > *most && !value.contains_unknown()) {
            diagnostics.invalid(parent.attribute(name), format!("`{name}` takes at most {most}, but has {count}."));
        }
    }

    fn reject(&self, path: &Path, value: &Value, problem: &str, diagnostics: &mut Diagnostics) {
        let quoted = Some(format!(" {value}")).filter(|text| !self.is_sensitive && text.len() <= LONGEST_QUOTE);
        diagnostics.invalid(path.clone(), format!("The value{} {problem}.", quoted.unwrap_or_default()));
    }
}
