//! Write-only twins: `x_wo` reaches the server but never a plan or state, and `x_wo_version`,
//! which does, says when to send it again.

use crate::model::{Attribute, Diagnostics, Mode, Object, Path, Step, Type, Value};

/// Stands for a secret that was sent once and is no longer known, so that removing it is a change.
pub const EARLIER_SECRET: &str = "(an earlier write-only value)";

/// Adds the twins of every argument that asks for them.
pub fn declare_twins(object: Object) -> Object {
    let mut object = object.each(|mut attribute| {
        if let Some(nested) = attribute.ty.object_mut() {
            *nested = declare_twins(nested.clone());
        }
        attribute
    });
    let originals: Vec<_> = object.attributes.iter().filter(|it| it.has_twin && it.is_argument()).cloned().collect();
    for original in originals {
        let name = &original.name;
        let description = format!("As `{name}`, but kept out of plans and state. Needs `{name}_wo_version`.");
        let mut twin = Attribute::new(&original.twin_name(), &description, original.ty.clone()).optional().sensitive();
        twin.is_write_only = true;
        twin.checks = original.checks.clone();

        let description = format!("Change this number to send `{name}_wo` again.");
        let mut version =
            Attribute::new(&original.twin_version_name(), &description, Type::Integer).optional().exact().unreadable();
        version.forces_replacement = original.forces_replacement;
        version.erases = original.erases;
        let names = [original.twin_name(), original.twin_version_name()];
        // A type may have declared the version itself.
        object = object
            .attribute(twin)
            .attribute(version)
            .each(|it| if names.contains(&it.name) { it.addition() } else { it });
    }
    object
}

/// Checks that twin and version come together, and that a required secret is given in some form.
pub fn validate(object: &Object, path: &Path, config: &Value, client_allows: bool, diagnostics: &mut Diagnostics) {
    let Value::Map(_) = config else { return };
    for attribute in &object.attributes {
        let name = &attribute.name;
        if let Some(nested) = attribute.ty.object().filter(|nested| nested.any(&|it| it.has_twin)) {
            for (index, item) in elements(config.get(name)).iter().enumerate() {
                let path = if attribute.is_block {
                    path.attribute(name).then(Step::Index(index))
                } else {
                    path.attribute(name)
                };
                validate(nested, &path, item, client_allows, diagnostics);
            }
        }
        if !attribute.has_twin {
            continue;
        }
        let (twin, version) = (attribute.twin_name(), attribute.twin_version_name());
        let is_given = |name: &str| !config.get(name).is_null() && !config.get(name).is_unknown();
        if is_given(&twin) && !client_allows {
            let problem = "Write-only arguments need Terraform 1.11 or OpenTofu 1.11, or newer.";
            diagnostics.invalid(path.attribute(&twin), problem);
        }
        for (given, missing) in [(&twin, &version), (&version, &twin)] {
            if is_given(given) && config.get(missing).is_null() {
                diagnostics.invalid(path.attribute(given), format!("`{given}` needs `{missing}` to be set too."));
            }
        }
        if attribute.mode == Mode::Required && config.get(name).is_null() && config.get(&twin).is_null() {
            diagnostics.error(path.clone(), "Missing argument", format!("One of `{name}`, `{twin}` must be set."));
        }
    }
}

fn elements(value: &Value) -> &[Value] {
    if let Value::Map(_) = value { std::slice::from_ref(value) } else { value.items() }
}

/// Removes every secret that was given through a twin. Everything sent to the CLI passes here last.
pub fn conceal(object: &Object, mut value: Value) -> Value {
    object.walk(&mut value, &mut |object, value| {
        for attribute in &object.attributes {
            if attribute.is_write_only || (attribute.has_twin && !value.get(&attribute.twin_version_name()).is_null()) {
                value.set(&attribute.name, Value::Null);
            }
        }
    });
    value
}

/// Copies each twin's value from the configuration into its plain argument, where the version in
/// `value` is the configured one. So the planned object always has the secret, and the prior one
/// has it exactly when it need not be sent again.
pub fn reveal(object: &Object, config: &Value, value: &mut Value) {
    for attribute in &object.attributes {
        let (name, version) = (&attribute.name, attribute.twin_version_name());
        if attribute.has_twin && !value.get(&version).is_null() {
            let is_current = config.get(&version) == value.get(&version);
            value
                .set(name, if is_current { config.get(&attribute.twin_name()).clone() } else { EARLIER_SECRET.into() });
        }
        for_each_nested(attribute, config.get(name), value, reveal);
    }
}

/// Whether the configuration asks for a write-only secret to be sent again.
pub fn has_new_version(config: &Value, prior: &Value) -> bool {
    let differs = |(name, value): (&String, &Value)| match name.ends_with("_wo_version") {
        true => value != prior.get(name),
        false => has_new_version(value, prior.get(name)),
    };
    match config {
        Value::Map(attributes) => attributes.iter().any(differs),
        other => other.items().iter().enumerate().any(|(index, item)| has_new_version(item, prior.at(index))),
    }
}

/// After a failed update, the server may hold a secret that was to become write-only. A version other than the
/// configured one keeps the next refresh from storing it, and has the next apply send it again.
/// No refresh can store an unreadable one, and there the made-up version would pass for one that was sent.
pub fn mark_in_doubt(object: &Object, config: &Value, state: &mut Value) {
    for attribute in &object.attributes {
        let (name, version) = (&attribute.name, attribute.twin_version_name());
        if let (true, Some(configured)) = (attribute.has_twin, config.get(&version).as_integer())
            && state.get(&version).is_null()
            && !attribute.forces_replacement
            && !attribute.is_unreadable
        {
            state.set(&version, configured.wrapping_sub(1));
        }
        for_each_nested(attribute, config.get(name), state, mark_in_doubt);
    }
}

/// Visits each object in `attribute` of `value`, together with its part of the configuration.
fn for_each_nested(attribute: &Attribute, config: &Value, value: &mut Value, visit: fn(&Object, &Value, &mut Value)) {
    match (attribute.ty.object(), value.get_mut(&attribute.name)) {
        (Some(nested), Some(Value::List(items))) if nested.any(&|it| it.has_twin) => {
            items.iter_mut().enumerate().for_each(|(index, item)| visit(nested, config.at(index), item));
        }
        (Some(nested), Some(item @ Value::Map(_))) => visit(nested, config, item),
        _ => {}
    }
}
