//! From the provider block, the environment and clouds.yaml to [`Settings`].
//!
//! Each setting comes from the first of these that has it:
//! 1. the provider block;
//! 2. the variables that say how to reach the cloud (OS_CLOUD, OS_REGION_NAME, interface, TLS);
//! 3. the cloud's entry: its region's `values`, secure.yaml, clouds.yaml, its profile;
//! 4. the variables that say who logs in.
//!
//! An id and a name of one thing count as one setting, so a stale OS_PROJECT_ID cannot beat a `tenant_name`.
//! Two rules stand above this order: see [`addressee`] and [`upstream`].

mod addressee;
mod clouds;
mod connection;
mod credentials;
mod environment;
mod keys;
mod layers;
#[cfg(test)]
mod tests;
mod upstream;
mod yaml;

use std::collections::BTreeMap;

use self::clouds::{Cloud, Files};
pub use self::connection::parse_override;
pub use self::environment::Environment;
use self::keys::Role;
pub use self::keys::service_names;
pub use self::layers::{Effective, Origin};
use self::layers::{Layers, Value};
use super::settings::{Credentials, Origins, Protocol, Scope, Settings};
use crate::transport::{Error, ErrorKind, Result};

/// What the provider block says.
#[derive(Clone, Default)]
pub struct Block {
    /// By attribute name, with numbers and flags as text. Holds `""` too.
    pub settings: BTreeMap<String, String>,
    pub endpoint_overrides: BTreeMap<String, String>,
}

pub struct Resolution {
    /// The settings in effect, as far as they could be worked out.
    pub effective: Vec<Effective>,
    pub settings: Result<Settings>,
}

/// Reads files, and makes no call.
pub fn resolve(block: &Block, environment: &Environment) -> Resolution {
    let mut layers = Layers::new(block, environment, &[]);
    let settings = choose_cloud(&mut layers, block, environment).and_then(|mut cloud| {
        let with_cloud = Layers::new(block, environment, &cloud.sections);
        if let Some(region) = with_cloud.peek(&[keys::REGION]) {
            cloud.select_region(&region.text);
        }
        let chosen = std::mem::take(&mut layers.effective);
        layers = Layers::new(block, environment, &cloud.sections);
        layers.effective = chosen;
        settings(&mut layers, block, environment, &cloud)
    });
    Resolution { effective: layers.effective, settings }
}

/// Whether anything outside a provider block points to a cloud.
pub fn is_configured(environment: &Environment) -> bool {
    Layers::new(&Block::default(), environment, &[]).peek(&[keys::CLOUD, keys::AUTH_URL]).is_some()
        || Files::load(environment).map_or(true, |files| !files.names().is_empty())
}

fn choose_cloud(layers: &mut Layers, block: &Block, environment: &Environment) -> Result<Cloud> {
    let no_cloud = Cloud { sections: Vec::new(), missing_profile: None };
    if has_own_cloud(layers, block, environment) {
        return Ok(no_cloud);
    }
    if let Some(name) = layers.take(&[keys::CLOUD]) {
        return Files::load(environment)?.cloud(&name.text, &name.origin);
    }
    if layers.peek(&[keys::AUTH_URL]).is_some() {
        return Ok(no_cloud);
    }
    // Even a lone entry may be for something else entirely.
    let known = match Files::load(environment)?.names().as_slice() {
        [] => String::new(),
        names => format!(" clouds.yaml has: {}.", names.join(", ")),
    };
    Err(mistake("no OpenStack cloud is chosen")
        .with_hint(format!("Set `cloud` (OS_CLOUD), or `auth_url` (OS_AUTH_URL) with credentials.{known}")))
}

/// A block with its own address and secret takes nothing from an OS_CLOUD that is elsewhere.
fn has_own_cloud(layers: &Layers, block: &Block, environment: &Environment) -> bool {
    let in_block = |key| layers.peek(&[key]).filter(|value| value.origin == Origin::Block);
    let has_secret = keys::ALL.iter().any(|key| key.role == Role::Secret && in_block(key).is_some());
    let Some(address) = in_block(keys::AUTH_URL).filter(|_| has_secret && in_block(keys::CLOUD).is_none()) else {
        return false;
    };
    let is_same_place = || {
        let name = layers.peek(&[keys::CLOUD])?;
        let cloud = Files::load(environment).ok()?.cloud(&name.text, &name.origin).ok()?;
        let mut without_address = block.clone();
        without_address.settings.remove(keys::AUTH_URL.name);
        let other = Layers::new(&without_address, environment, &cloud.sections).take(&[keys::AUTH_URL])?;
        Some(addressee::same_keystone(&address.url().ok()?, &other.url().ok()?))
    };
    is_same_place() != Some(true)
}

fn settings(layers: &mut Layers, block: &Block, environment: &Environment, cloud: &Cloud) -> Result<Settings> {
    let address = layers.take(&[keys::AUTH_URL]).ok_or_else(|| no_auth_url(cloud))?;
    let auth_url = address.url()?;
    let ours = credentials::resolve(layers, &auth_url);
    if ours.is_ok() {
        addressee::check(layers, layers)?;
    }
    let is_swauth = matches!(ours, Ok((Protocol::Swauth, ..)));
    let upstream = upstream::read(block, environment).filter(|_| !is_swauth);
    if let Some(other) = upstream.as_ref().map(|it| &it.address)
        && !addressee::same_keystone(&auth_url, &other.url()?)
    {
        return Err(two_clouds(&address, other, environment));
    }
    let ((protocol, credentials, scope), login) = match (ours, &upstream) {
        (Ok(ours), _) => (ours, layers.lines()),
        // Such as an `auth_type` that we lack, which upstream never looks at.
        (Err(_), Some(upstream::Reading { protocol, settings, .. })) => {
            ((*protocol, settings.credentials.clone(), settings.scope.clone()), settings.login.clone())
        }
        (Err(error), None) => ((Protocol::V3, Credentials::Incomplete(error), Scope::Implied), layers.lines()),
    };
    let (region, region_origin) = layers.take(&[keys::REGION]).map(|each| (each.text, each.origin.to_string())).unzip();
    Ok(Settings {
        auth_url,
        protocol,
        credentials,
        scope,
        region,
        interface: connection::interface(layers)?,
        services: connection::services(layers, block, &cloud.sections)?,
        http: connection::http_options(layers)?,
        delayed_auth: layers.flag(keys::DELAYED_AUTH, true)?,
        allow_reauth: layers.flag(keys::ALLOW_REAUTH, true)?,
        origins: Origins { auth_url: address.origin.to_string(), login, region: region_origin.unwrap_or_default() },
        upstream: upstream.map(|reading| reading.settings),
    })
}

fn two_clouds(ours: &Value, theirs: &Value, environment: &Environment) -> Error {
    let (ours, theirs) = (ours.with_origin(), theirs.with_origin());
    let way = if environment.variable("OS_CLOUD").is_some() { ", or unset OS_CLOUD" } else { "" };
    mistake(format!("the settings name two clouds: {ours}, and {theirs}, by which upstream goes")).with_hint(format!(
        "From the wrong one, every object would seem deleted. Remove the URL that you do not mean{way}."
    ))
}

fn no_auth_url(cloud: &Cloud) -> Error {
    let entry = cloud.sections.last().map_or(Origin::Default, clouds::Section::origin);
    let hint = match &cloud.missing_profile {
        Some(profile) => format!(
            "Its profile {profile:?} is not in a clouds-public.yaml. tetra has no built-in profiles and fetches \
             none: describe the profile there, or add `auth_url` to the entry."
        ),
        None => "Add `auth_url` under the entry's `auth:`, and check the indentation.".to_owned(),
    };
    mistake(format!("there is no `auth_url` in {entry}")).with_hint(hint)
}

fn mistake(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Settings, message)
}
