//! What costs an instance its root disk: new user data, or another source to boot from.

use crate::model::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Boot {
    Kept,
    /// Only a new instance can do it.
    Changed,
    /// It hangs on a value that is known only during apply.
    Undecided,
}

/// What `config` does to an instance that boots from `volume`, or from an image. The API may have told neither.
pub fn boot(volume: Option<&str>, has_image: bool, config: &Value) -> Boot {
    let (image, ids, entries) = (config.get("image_id"), config.get("volume_ids"), config.get("volumes"));
    let named = entries.items().iter().find(|entry| entry.get("role").as_str() == Some("BOOT")).map(|it| it.get("id"));
    let Some(volume) = volume.map(Value::from) else {
        return if has_image && named.is_some() { Boot::Changed } else { Boot::Kept };
    };
    let is_not_data = |entry: &&Value| entry.get("role").as_str() != Some("DATA");
    let candidates: Vec<_> = match named {
        Some(id) => vec![id],
        None => {
            let listed = entries.items().iter().filter(is_not_data);
            listed.map(|entry| if entry.is_unknown() { entry } else { entry.get("id") }).chain(ids.items()).collect()
        }
    };
    if image.as_str().is_some_and(|image| !image.is_empty()) {
        Boot::Changed
    } else if candidates.contains(&&volume) && !image.is_unknown() {
        Boot::Kept
    } else if candidates.into_iter().chain([ids, entries]).any(|it| it.is_unknown() || *it == volume) {
        Boot::Undecided
    } else {
        Boot::Changed
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UserData {
    Untouched,
    /// Goes into state only: the instance was imported, and is taken to have been installed with it.
    Recorded,
    Reinstalls,
}

/// The API never returns user data, and erases the root disk when it changes.
///
/// `recorded` is the value in state and `wanted` the configured one. Leaving the argument out keeps
/// what the instance has, and `""` clears it.
pub fn user_data(recorded: Option<&str>, wanted: Option<&str>, was_imported: bool) -> UserData {
    match (recorded, wanted) {
        (_, None) => UserData::Untouched,
        (None, Some(_)) if was_imported => UserData::Recorded,
        (recorded, Some(wanted)) if recorded.unwrap_or_default() == wanted => UserData::Untouched,
        _ => UserData::Reinstalls,
    }
}
