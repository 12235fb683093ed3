//! Key ranges, as a configuration writes them.

/// As a range's end, it means "no upper bound".
pub const UNBOUNDED: &str = "\0";

/// The end of the range of keys that start with `prefix`.
///
/// etcd raises the last byte, which can leave bytes that are not text and that Terraform cannot
/// hold. Raising the last character gives the same end wherever that one is text, and otherwise
/// an end that admits no further text key, because UTF-8 sorts as its characters do.
pub fn prefix_end(prefix: &str) -> String {
    let mut end = prefix.to_owned();
    while let Some(last) = end.pop() {
        if let Some(next) = (last..=char::MAX).nth(1) {
            end.push(next);
            return end;
        }
    }
    UNBOUNDED.to_owned()
}

/// Says why `[key, end)` can hold no key, if so.
pub fn why_empty(key: &str, end: &str) -> Option<String> {
    (end != UNBOUNDED && end <= key).then(|| {
        format!(
            "The range from {key:?} to {end:?} holds no key, because its end is excluded and must sort after its \
             start. For this key alone, end it at \"{}\\u0000\". For every key with this prefix, end it at {:?}.",
            key.escape_debug(),
            prefix_end(key)
        )
    })
}

/// Whether some key lies under both prefixes.
pub fn overlap(first: &str, second: &str) -> bool {
    first.starts_with(second) || second.starts_with(first)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn ends_are_text() {
        for (prefix, end) in [("/app/", "/app0"), ("é", "ê"), ("¿", "À"), ("a\u{10ffff}", "b"), ("", "\0")] {
            assert_eq!(prefix_end(prefix), end);
        }
    }

    #[test]
    fn only_a_range_that_ends_after_its_start_holds_keys() {
        assert!(why_empty("a", "a").is_some() && why_empty("b", "a").is_some());
        assert_eq!([why_empty("a", "a\0"), why_empty("a", "\0"), why_empty("\0", "\0")], [None, None, None]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_prefix_range_holds_exactly_the_keys_with_the_prefix(
            prefix in "[ab\u{7f}¿À\u{d7ff}\u{10ffff}]{1,2}",
            key in "[ab\u{7f}\u{80}¿À\u{d7ff}\u{e000}\u{10ffff}]{1,3}",
        ) {
            let end = prefix_end(&prefix);
            for key in [format!("{prefix}{key}"), key] {
                prop_assert_eq!(key >= prefix && (end == UNBOUNDED || key < end), key.starts_with(&prefix));
            }
        }
    }
}
