//! A secret goes only to the URL that it was given with.
//!
//! The sources are the provider block, the environment, and the files that describe the cloud. A secret
//! whose source names no URL is meant for whichever is in effect.

use super::keys::{self, Key, Role};
use super::layers::{Layers, Value};
use super::mistake;
use crate::clients::openstack::catalog::split_version;
use crate::transport::Result;
use crate::transport::url::Url;

const IDENTITY_PROVIDER: [&Key; 2] = [keys::ACCESS_TOKEN_ENDPOINT, keys::DISCOVERY_ENDPOINT];

/// Whether two URLs name one Keystone, with or without its version.
pub fn same_keystone(a: &Url, b: &Url) -> bool {
    let root = |url: &Url| {
        let root = split_version(url).map_or_else(|| url.clone(), |(root, _)| root);
        (root.origin(), root.path().trim_end_matches('/').to_owned())
    };
    root(a) == root(b)
}

/// Refuses a secret of `login` that `all` the sources show to be meant for another address.
pub fn check(login: &Layers, all: &Layers) -> Result<()> {
    for secret in keys::ALL.iter().filter(|key| key.role == Role::Secret).filter_map(|key| login.taken(&[key])) {
        check_address(&secret, login, all, &[keys::AUTH_URL], same_keystone)?;
        check_address(&secret, login, all, &IDENTITY_PROVIDER, |a, b| a.origin() == b.origin())?;
    }
    Ok(())
}

fn check_address(
    secret: &Value,
    login: &Layers,
    all: &Layers,
    names: &[&'static Key],
    same: fn(&Url, &Url) -> bool,
) -> Result<()> {
    let (Some(used), Some(given)) = (login.taken(names), all.beside(secret, names)) else { return Ok(()) };
    let address = used.url()?;
    if given.url().is_ok_and(|given| same(&given, &address)) {
        return Ok(());
    }
    let message = format!(
        "`{}` (from {}) was given for {}, and is not sent to {}",
        secret.key.name,
        secret.origin,
        given.with_origin(),
        used.with_origin()
    );
    Err(mistake(message).with_hint("Give the secret where that URL is given, or remove one of the two URLs."))
}
