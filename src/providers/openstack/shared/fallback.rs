//! An argument that is taken from an environment variable when the configuration leaves it out.

use super::prelude::*;

/// The argument is declared `optional, computed`.
pub struct Fallback {
    pub argument: &'static str,
    pub variable: &'static str,
}

impl Fallback {
    pub fn require(&self, config: &impl Model, diagnostics: &mut Diagnostics) {
        let Self { argument, variable: name } = self;
        let given = config.to_value().get(argument).clone();
        if given.as_str() == Some("") || given.is_null() && variable(name).is_none() {
            diagnostics.error("", "Missing argument", format!("Set `{argument}`, or the variable {name}."));
        }
    }

    /// Without the variable the argument is empty.
    pub fn plan(&self, planned: &mut impl Model, plan: &Call) {
        match plan.config().get(self.argument) {
            Value::Null => planned.set_text(self.argument, &variable(self.variable).unwrap_or_default()),
            Value::String(text) if text.is_empty() => planned.set_text(self.argument, ""),
            _ => {}
        }
    }
}
