//! The Public Cloud project that an object is in, which most types may take from the environment.

use crate::clients::ovh::settings::variable;
use crate::engine::prelude::*;

pub const PROJECT: &str = "service_name";
pub const PROJECT_VARIABLE: &str = "OVH_CLOUD_PROJECT_SERVICE";

/// Whether a route lies within the project that the attribute [`PROJECT`] names.
pub fn contains(path: &str) -> bool {
    ["cloud/project/{service_name}", "v2/publicCloud/project/{service_name}"].iter().any(|root| path.starts_with(root))
}

pub fn locate(object: &mut Value) -> Result<()> {
    if object.get(PROJECT).is_empty() {
        object.set(PROJECT, default(PROJECT, PROJECT_VARIABLE, None)?);
    }
    Ok(())
}

pub fn plan(planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
    if call.config().get(PROJECT).is_null() {
        planned.set(PROJECT, default(PROJECT, PROJECT_VARIABLE, prior.get(PROJECT).as_str())?);
    }
    Ok(())
}

/// The service of an object whose configuration names none: the variable's, else the one in state.
pub fn default(argument: &str, variable_name: &str, stored: Option<&str>) -> Result<String> {
    let missing = || Error::new(format!("`{argument}` is not set, and neither is the variable {variable_name}."));
    variable(variable_name).or(stored.map(Into::into)).ok_or_else(|| missing().at(argument))
}
