//! An attribute's rules in words, so that descriptions need not repeat them and cannot contradict them.

use super::Attribute;

impl Attribute {
    /// The description, followed by what the declaration says.
    pub fn documentation(&self) -> String {
        let quoted = |names: &[&str]| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        let listed = |lead: &str, names: &[&str]| (!names.is_empty()).then(|| format!("{lead} {}.", quoted(names)));
        let choices: Vec<_> =
            self.checks.iter().flat_map(|check| check.choices.iter().copied()).filter(|it| !it.is_empty()).collect();
        let rules = [
            listed("One of", &choices),
            self.default
                .as_ref()
                .filter(|default| !default.is_null())
                .map(|default| format!("Defaults to `{default}`.")),
            listed("Conflicts with", &self.conflicts),
            listed("Needs", &self.requirements),
            self.forces_replacement.then(|| "Changing it replaces the resource.".to_owned()),
            self.erases.map(|data| format!("Changing it erases {data}.")),
            self.deprecation.map(|advice| format!("Deprecated: {advice}")),
        ];
        let rules = rules.into_iter().flatten().filter(|_| self.is_argument());
        [self.description.clone()].into_iter().chain(rules).collect::<Vec<_>>().join(" ")
    }
}
