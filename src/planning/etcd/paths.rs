//! Which file each key becomes. Keys come from the server, so none is trusted to stay in its directory.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

/// Each file's key without the prefix, by its path inside the directory.
pub type Layout<'a> = BTreeMap<PathBuf, &'a [u8]>;

/// Gives every key under `prefix` its file, or says which key cannot have one.
pub fn layout<'a>(prefix: &str, keys: impl IntoIterator<Item = &'a [u8]>) -> Result<Layout<'a>, String> {
    let mut files = Layout::new();
    for key in keys {
        if let Some(other) = files.insert(file_of(prefix, key)?, key) {
            return Err(format!(
                "the keys {} and {} would be the same file",
                quoted(prefix, other),
                quoted(prefix, key)
            ));
        }
    }
    for (path, key) in &files {
        if let Some(parent) = path.ancestors().skip(1).find_map(|parent| files.get(parent)) {
            let (parent, key) = (quoted(prefix, parent), quoted(prefix, key));
            return Err(format!("the key {parent} is a file, but {key} needs it to be a directory"));
        }
    }
    Ok(files)
}

/// The path of one key's file inside the directory.
pub fn file_of(prefix: &str, key: &[u8]) -> Result<PathBuf, String> {
    path_of(key).map_err(|reason| format!("the key {} {reason}", quoted(prefix, key)))
}

/// The whole key, for a message.
pub fn quoted(prefix: &str, key: &[u8]) -> String {
    format!("{:?}", format!("{prefix}{}", String::from_utf8_lossy(key)))
}

fn path_of(relative: &[u8]) -> Result<PathBuf, &'static str> {
    let text = str::from_utf8(relative).ok().filter(|text| !text.contains('\0')).ok_or("is not a valid file name")?;
    let mut path = PathBuf::new();
    for component in Path::new(text).components() {
        match component {
            Component::Normal(name) => path.push(name),
            // A prefix written without its last slash leaves one at the start of every key.
            Component::RootDir | Component::CurDir => {}
            Component::ParentDir | Component::Prefix(_) => return Err("would be written outside the directory"),
        }
    }
    if text.ends_with('/') || path.as_os_str().is_empty() {
        return Err("names a directory, not a file");
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn paths(keys: &[&str]) -> Result<Vec<PathBuf>, String> {
        layout("/p/", keys.iter().map(|key| key.as_bytes())).map(|files| files.into_keys().collect())
    }

    #[test]
    fn stray_slashes_and_dots_stay_inside() {
        assert_eq!(paths(&["/a", "b//./c", "..d"]).unwrap(), ["..d", "a", "b/c"].map(PathBuf::from));
    }

    #[test]
    fn refusals_name_the_keys() {
        for (keys, message) in [
            (&["a/../../b"][..], r#"the key "/p/a/../../b" would be written outside the directory"#),
            (&[""], r#"the key "/p/" names a directory, not a file"#),
            (&["a/"], r#"the key "/p/a/" names a directory, not a file"#),
            (&["a\0"], r#"the key "/p/a\0" is not a valid file name"#),
            (&["/a", "a"], r#"the keys "/p//a" and "/p/a" would be the same file"#),
            (&["a", "a/b/c"], r#"the key "/p/a" is a file, but "/p/a/b/c" needs it to be a directory"#),
        ] {
            assert_eq!(paths(keys).unwrap_err(), message);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_accepted_key_only_descends(key in r"(\.\.|[a./\\]){0,8}") {
            for path in paths(&[&key]).unwrap_or_default() {
                prop_assert!(path.components().all(|component| matches!(component, Component::Normal(_))));
            }
        }
    }
}
