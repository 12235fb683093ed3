//! What upstream makes of the same block, variables and files.
//!
//! It has another order of precedence, so a switch could lead to another project or region, where every
//! object seems deleted. The facts are those of `clientconfig` and `terraform/auth` in gophercloud/utils.

use super::clouds::{Files, Section};
use super::keys::{self, Key};
use super::layers::{Layers, Origin, Value};
use super::{Block, Environment, addressee, credentials};
use crate::clients::openstack::settings::{Protocol, Scope, UpstreamReading};

/// The login settings that upstream knows, each with its one spelling under `auth:`.
const LOGIN: [(&Key, &str); 18] = [
    (keys::AUTH_URL, "auth_url"),
    (keys::TOKEN, "token"),
    (keys::USER_ID, "user_id"),
    (keys::USER_NAME, "username"),
    (keys::PASSWORD, "password"),
    (keys::CREDENTIAL_ID, "application_credential_id"),
    (keys::CREDENTIAL_NAME, "application_credential_name"),
    (keys::CREDENTIAL_SECRET, "application_credential_secret"),
    (keys::PROJECT_ID, "project_id"),
    (keys::PROJECT_NAME, "project_name"),
    (keys::USER_DOMAIN_ID, "user_domain_id"),
    (keys::USER_DOMAIN_NAME, "user_domain_name"),
    (keys::PROJECT_DOMAIN_ID, "project_domain_id"),
    (keys::PROJECT_DOMAIN_NAME, "project_domain_name"),
    (keys::DOMAIN_ID, "domain_id"),
    (keys::DOMAIN_NAME, "domain_name"),
    (keys::DEFAULT_DOMAIN, "default_domain"),
    (keys::SYSTEM_SCOPE, "system_scope"),
];
const APPLICATION_CREDENTIAL: [&Key; 3] = [keys::CREDENTIAL_ID, keys::CREDENTIAL_NAME, keys::CREDENTIAL_SECRET];

pub struct Reading {
    pub address: Value,
    pub protocol: Protocol,
    pub settings: UpstreamReading,
}

struct Sources<'a> {
    block: &'a Block,
    environment: &'a Environment,
    /// Empty unless a cloud is named.
    sections: Vec<Section>,
}

/// `None` where upstream would not log in, or only by sending a secret to an address that it is not for.
pub fn read(block: &Block, environment: &Environment) -> Option<Reading> {
    let is_addition = |key: &&Key| key.role != keys::Role::Connection && !LOGIN.iter().any(|(known, _)| known == key);
    let additions = keys::ALL.iter().copied().filter(is_addition).filter(|key| *key != keys::SWAUTH);
    if additions.into_iter().any(|key| block.settings.contains_key(key.name)) {
        return None;
    }
    let mut sources = Sources { block, environment, sections: Vec::new() };
    let mut region = sources.argument(keys::REGION);
    if let Some(name) = Layers::new(block, environment, &[]).peek(&[keys::CLOUD]) {
        let mut cloud = Files::load_as_upstream(environment).ok()?.cloud(&name.text, &name.origin).ok()?;
        if let Some(region) = &region {
            cloud.select_region(&region.text);
        }
        sources.sections = cloud.sections;
        // Only a cloud that the argument itself names gives its region.
        if sources.argument(keys::CLOUD).is_some() {
            region = region.or_else(|| sources.in_file(keys::REGION, "region_name"));
        }
    }

    let (mut layers, is_scoped) = sources.login()?;
    // Upstream fills nothing in.
    let address = layers.take(&[keys::AUTH_URL]).filter(|address| !address.text.contains('{'))?;
    let (protocol, credentials, scope) = credentials::resolve(&mut layers, &address.url().ok()?).ok()?;
    addressee::check(&layers, &Layers::new(block, environment, &sources.sections)).ok()?;
    let (region, region_origin) = region.map(|region| (region.text, region.origin.to_string())).unzip();
    let scope = if is_scoped { scope } else { Scope::Implied };
    let settings = UpstreamReading { credentials, scope, login: layers.lines(), region, region_origin };
    Some(Reading { address, protocol, settings })
}

impl Sources<'_> {
    /// The settings that count, and whether a scope is asked for.
    fn login(&self) -> Option<(Layers, bool)> {
        let mut values: Vec<Value> = LOGIN.iter().filter_map(|(key, name)| self.login_setting(key, name)).collect();
        let has = |keys: &[&Key]| values.iter().any(|value| keys.contains(&value.key));
        let has_both = |a, b| has(&[a]) && has(&[b]);
        let by_password = has(&[keys::PASSWORD]) && !has(&[keys::TOKEN]);
        let user_domain = [keys::USER_DOMAIN_ID, keys::USER_DOMAIN_NAME];
        let is_ambiguous = has_both(keys::USER_ID, keys::USER_NAME) || has_both(user_domain[0], user_domain[1]);
        if by_password && (is_ambiguous || has(&[keys::USER_ID]) && has(&user_domain)) {
            return None;
        }
        // Any trace of an application credential drops the scope, even where a password wins over it.
        let is_scoped = !has(&APPLICATION_CREDENTIAL);
        let has_project = has(&[keys::PROJECT_ID, keys::PROJECT_NAME]);
        values.retain(|value| !(by_password && APPLICATION_CREDENTIAL.contains(&value.key)));
        values.retain(|value| !(has_project && value.key == keys::SYSTEM_SCOPE));
        Some((Layers::of(values), is_scoped))
    }

    /// A named cloud takes the place of the whole block. Variables fill the gaps of either, key by key.
    fn login_setting(&self, key: &'static Key, name_in_file: &str) -> Option<Value> {
        let first = match self.sections.is_empty() {
            true => self.argument(key).filter(|value| key != keys::SYSTEM_SCOPE || value.flag().unwrap_or_default()),
            false => self.in_file(key, &format!("auth.{name_in_file}")),
        };
        // Here the last of a key's variables counts.
        let value = first.or_else(|| self.variable(key, key.variables.iter().rev()))?;
        Some(if key == keys::SYSTEM_SCOPE { Value { text: "true".into(), ..value } } else { value })
    }

    /// The block's argument. Its variable is only a default, which `""` turns off.
    fn argument(&self, key: &'static Key) -> Option<Value> {
        match self.block.settings.get(key.name) {
            Some(text) => Value::new(key, text, Origin::Block),
            None => self.variable(key, key.variables.iter()),
        }
    }

    fn variable(&self, key: &'static Key, mut names: impl Iterator<Item = &'static &'static str>) -> Option<Value> {
        names.find_map(|name| Value::new(key, self.environment.variable(name)?, Origin::Variable(name)))
    }

    fn in_file(&self, key: &'static Key, name: &str) -> Option<Value> {
        self.sections.iter().find_map(|section| Value::new(key, section.entry.as_typed.get(name)?, section.origin()))
    }
}
