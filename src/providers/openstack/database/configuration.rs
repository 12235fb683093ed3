//! `openstack_db_configuration_v1`

use super::{CONFIGURATIONS, Datastore, timeouts};
use crate::providers::openstack::shared::prelude::*;

/// Settings for database servers of one datastore version.
#[derive(Model)]
pub struct Configuration {
    #[tf(flatten)]
    base: Base,
    /// The group's name. It need not be unique.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// What the settings are for.
    #[tf(required, replace)]
    description: Field<String>,
    /// The software that they are for.
    #[tf(required, block, replace, unreadable)]
    datastore: Field<Datastore>,
    /// One setting.
    #[tf(block, replace, unsent, unreadable)]
    configuration: Field<Vec<Setting>>,
}

#[derive(Model)]
#[tf(each = Attribute::replace)]
struct Setting {
    /// The setting's name.
    #[tf(required)]
    name: Field<String>,
    /// Its value. A whole number, `true` and `false` are sent as such.
    #[tf(required)]
    value: Field<String>,
    /// Sends the value as text, whatever it looks like.
    #[tf(optional)]
    string_type: Field<bool>,
}

impl Setting {
    fn typed(&self) -> Json {
        let text = self.value.text();
        match (text.parse::<i64>(), text.to_lowercase().as_str()) {
            _ if self.string_type.is_true() => text.into(),
            (Ok(number), _) => number.into(),
            (_, "true" | "t") => true.into(),
            (_, "false" | "f") => false.into(),
            _ => text.into(),
        }
    }
}

impl Managed for Configuration {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_db_configuration_v1", Upstream::Sdk, Loses::Nothing, "database/Configuration")
            .timeouts(timeouts(10))
            .immutable();
    const REST: Rest = Rest::object(&CONFIGURATIONS, Proof::None).found_by(&[]);

    fn amend_creation(&self, body: &mut Json) {
        body["values"] = self.configuration.items().iter().map(|it| (it.name.text(), it.typed())).collect();
    }
}
