//! What the provider block and the environment ask of the gate.

use std::path::PathBuf;

use crate::framework::lifecycle::{entries, object_name};
use crate::model::{Diagnostics, Field, Model, Object, Value};

pub const REFUSE_VARIABLE: &str = "TETRA_REFUSE_DATA_LOSS";
pub const ALLOW_VARIABLE: &str = "TETRA_ALLOW_DATA_LOSS";
pub const REPORT_VARIABLE: &str = "TETRA_DATA_LOSS_REPORT";
/// Set by whatever starts several CLIs or providers whose losses belong in one list.
pub const RUN_VARIABLE: &str = "TETRA_RUN";

/// The settings that every provider block has.
#[derive(Model)]
struct Settings {
    /// Makes every loss of data an error, in the plan and again before anything is deleted. `TETRA_REFUSE_DATA_LOSS=1`
    /// does so whatever this says.
    #[tf(optional)]
    refuse_data_loss: Field<bool>,
    /// The objects that may lose data all the same, each as `TYPE:ID`, `TYPE:NAME` or `TYPE`. Those in
    /// `TETRA_ALLOW_DATA_LOSS` are added.
    #[tf(optional)]
    allow_data_loss: Field<Vec<String>>,
    /// A file that gets the run's losses as JSON. `TETRA_DATA_LOSS_REPORT` takes its place.
    #[tf(optional)]
    data_loss_report: Field<String>,
    /// Makes a run on the upstream provider fail, since that lacks the setting. The error quotes this line, so let the
    /// text say what to do.
    #[tf(optional)]
    requires_tetra: Field<String>,
}

pub fn with_settings(own: &Object) -> Object {
    own.clone().flatten(Settings::schema().clone())
}

pub fn without_settings(mut settings: Value) -> Value {
    if let Value::Map(settings) = &mut settings {
        settings.retain(|name, _| Settings::schema().find(name).is_none());
    }
    settings
}

#[derive(Default)]
pub struct Rules {
    pub refuses: bool,
    allowed: Vec<String>,
    pub report: Option<PathBuf>,
}

impl Rules {
    /// A configuration cannot open a gate that its pipeline has closed.
    pub fn new(settings: &Value, variable: &dyn Fn(&str) -> Option<String>, diagnostics: &mut Diagnostics) -> Self {
        let settings = Settings::from_value(settings);
        let variable = |name| variable(name).unwrap_or_default().trim().to_owned();
        let is_demanded = match variable(REFUSE_VARIABLE).to_lowercase().as_str() {
            "" | "0" | "false" | "no" | "off" => false,
            "1" | "true" | "yes" | "on" => true,
            other => {
                diagnostics.error("", format!("Invalid {REFUSE_VARIABLE}"), format!("Give 1 or 0, not {other:?}."));
                true
            }
        };
        let written = settings.allow_data_loss.items().iter().map(|entry| entry.trim());
        let (listed, report) = (variable(ALLOW_VARIABLE), variable(REPORT_VARIABLE));
        Self {
            refuses: is_demanded || settings.refuse_data_loss.is_true(),
            allowed: written.chain(entries(&listed)).map(str::to_owned).collect(),
            report: [&report, settings.data_loss_report.text()].into_iter().find(|it| !it.is_empty()).map(Into::into),
        }
    }

    pub fn allows<'a>(&self, type_name: &str, names: impl Iterator<Item = &'a str>) -> bool {
        let spellings = names.flat_map(|name| [format!("{type_name}:{name}"), object_name(type_name, name)]);
        spellings.chain([type_name.to_owned()]).any(|spelling| self.allowed.contains(&spelling))
    }
}

pub fn how_to_allow(type_name: &str, name: Option<&str>) -> String {
    let entry = name.map_or(type_name.to_owned(), |name| object_name(type_name, name));
    format!(
        "This run refuses to lose data. If the loss is meant, give this to `tetra exec --allow-data-loss`, or add it \
         to the provider's `allow_data_loss` or to {ALLOW_VARIABLE}:\n\n  {entry}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(settings: &Settings, variables: &[(&str, &str)]) -> (Rules, Diagnostics) {
        let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        let mut diagnostics = Diagnostics::default();
        (Rules::new(&settings.to_value(), &variable, &mut diagnostics), diagnostics)
    }

    #[test]
    fn either_side_closes_the_gate_and_a_typo_does_not_open_it() {
        for (written, variable, refuses, is_mistake) in [
            (false, "", false, false),
            (false, " TRUE\r", true, false),
            (true, "0", true, false),
            (false, "ture", true, true),
        ] {
            let settings = Settings { refuse_data_loss: written.into(), ..Settings::from_value(&Value::Null) };
            let (rules, diagnostics) = rules(&settings, &[(REFUSE_VARIABLE, variable)]);
            assert_eq!((rules.refuses, diagnostics.has_errors()), (refuses, is_mistake), "{variable:?}");
        }
    }

    #[test]
    fn an_exception_names_a_whole_object_or_a_type() {
        let allow_data_loss = vec!["disk:my data".to_owned()].into();
        let settings = Settings { allow_data_loss, ..Settings::from_value(&Value::Null) };
        let (rules, _) = rules(&settings, &[(ALLOW_VARIABLE, "zone, disk:a%2Cb\r\n")]);
        for (type_name, name, is_allowed) in [
            ("disk", "my data", true),
            ("disk", "a,b", true),
            ("zone", "any", true),
            ("disk", "my", false),
            ("share", "my data", false),
        ] {
            assert_eq!(rules.allows(type_name, [name].into_iter()), is_allowed, "{type_name}:{name}");
        }
    }
}
