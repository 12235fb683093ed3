//! When user data is sent. The API never returns it, and erases the root disk when it changes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UserData {
    Untouched,
    /// Goes into state only: the instance was imported, and is taken to have been installed with it.
    Recorded,
    Reinstalls,
}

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
