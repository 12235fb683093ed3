//! Naming keys and files in messages.

/// How many names a message lists before it only counts.
pub const NAMES_SHOWN: u8 = 5;

/// Quotes the first few of `count` names, each with `prefix` in front.
pub fn sample(prefix: &str, count: usize, names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let quote = |name: &[u8]| format!("{:?}", format!("{prefix}{}", String::from_utf8_lossy(name)));
    let shown: Vec<_> = names.into_iter().take(NAMES_SHOWN.into()).map(|name| quote(name.as_ref())).collect();
    match count.saturating_sub(shown.len()) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
