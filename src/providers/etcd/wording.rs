//! Naming keys and files in messages.

use crate::framework::Call;
use crate::planning::etcd::paths::quoted;
use crate::transport::{Error, ErrorKind};

/// How many names a message lists before it only counts.
pub const NAMES_SHOWN: u8 = 5;

/// Quotes the first few of `count` names, each with `prefix` in front.
pub fn sample(prefix: &str, count: usize, names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let shown: Vec<_> = names.into_iter().take(NAMES_SHOWN.into()).map(|name| quoted(prefix, name.as_ref())).collect();
    match count.saturating_sub(shown.len()) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

pub fn warn_of_loss(call: &Call, attribute: &str, action: &str, names: &str) {
    let detail = format!("{action} {names}, which this resource did not write.");
    call.loses(attribute, "Data that is not managed here will be lost", detail);
}

/// `kind` is "user" or "role".
pub fn warn_of_adoption(call: &Call, attribute: &str, kind: &str, name: &str) {
    let detail = format!(
        "The {kind} {name:?} already exists. This plan takes it over: it loses any access that is not configured, \
         and is deleted when the resource is."
    );
    call.warn(attribute, format!("An existing etcd {kind} will be taken over"), detail);
}

pub fn changed_by_others(what: &str) -> Error {
    Error::new(ErrorKind::Conflict, format!("someone else has written {what} since the last read"))
        .with_hint("Their write was left as it is. Plan again, with a refresh, to see it and decide.")
}
