//! Containers and objects, on Swift.

mod account;
mod account_dialect;
mod container;
mod content;
mod inherited;
mod metadata;
mod object;
mod ownership;
mod tempurl;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .resource::<account::Account>()
        .resource::<container::Container>()
        .resource::<object::StoredObject>()
        .resource::<tempurl::StoredTempUrl>()
        .ephemeral::<tempurl::TempUrl>();
}

/// A slash would make it the name of an object.
fn container_name() -> check::Check {
    check::text(|name| match name {
        "" => Err("must not be empty".to_owned()),
        _ if name.contains('/') => Err("must not contain a slash".to_owned()),
        _ => Ok(()),
    })
}
