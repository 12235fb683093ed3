//! YAML in strings, such as chart values, which Rancher stores as JSON and so gives back in other words.

use serde_saphyr::DuplicateKeyPolicy;

use crate::model::Json;

/// Integers up to this size survive being a float.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

/// The mapping in `text`, read as Helm and Kubernetes read it: `yes` is true, `0644` is octal, the last of two equal
/// keys wins, and only the first document counts. A text without content is an empty mapping.
pub fn parse(text: &str) -> Result<Json, String> {
    // A snippet would show the lines around the mistake, passwords included.
    let options = serde_saphyr::options! {
        with_snippet: false,
        legacy_octal_numbers: true,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
    };
    match serde_saphyr::from_str_with_options::<Option<Json>>(first_document(text), options) {
        Ok(None | Some(Json::Null)) => Ok(Json::Object(serde_json::Map::new())),
        Ok(Some(mapping @ Json::Object(_))) => Ok(with_whole_numbers(mapping)),
        Ok(Some(_)) => Err("must be a YAML mapping, with lines such as `key: value`".into()),
        Err(error) => Err(format!("is not valid YAML: {error}")),
    }
}

/// For `#[tf(check = check::text(yaml::is_mapping))]`.
pub fn is_mapping(text: &str) -> Result<(), String> {
    parse(text).map(drop)
}

/// For `#[tf(same_as = yaml::same)]`: key order, quoting, comments and layout are no difference.
pub fn same(a: &str, b: &str) -> bool {
    a == b || matches!((parse(a), parse(b)), (Ok(a), Ok(b)) if a == b)
}

/// A text that [`parse`] turns into `mapping` again. It is empty for an empty mapping.
pub fn render(mapping: &Json) -> String {
    if mapping.is_null() || mapping.as_object().is_some_and(serde_json::Map::is_empty) {
        return String::new();
    }
    let is_faithful = |text: &String| parse(text).is_ok_and(|read| read == with_whole_numbers(mapping.clone()));
    // JSON is YAML too.
    serde_saphyr::to_string(mapping).ok().filter(is_faithful).unwrap_or_else(|| mapping.to_string())
}

/// A document ends at a marker in the first column, which no scalar may hold.
fn first_document(text: &str) -> &str {
    let (mut length, mut has_begun) = (0, false);
    for line in text.split_inclusive('\n') {
        let is_marker =
            line.strip_prefix("---").is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace));
        if is_marker && has_begun {
            break;
        }
        has_begun |= !line.trim().is_empty() && !line.trim_start().starts_with(['#', '%']);
        length += line.len();
    }
    &text[..length]
}

/// Rancher does not tell `1.0` from `1`.
fn with_whole_numbers(json: Json) -> Json {
    match json {
        Json::Number(number) if number.is_f64() => match number.as_f64() {
            Some(float) if float.fract() == 0.0 && float.abs() <= LARGEST_EXACT => (float as i64).into(),
            _ => number.into(),
        },
        Json::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Json::Object(entries) => entries.into_iter().map(|(key, entry)| (key, with_whole_numbers(entry))).collect(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn spelling_is_no_difference() {
        for (a, b) in [
            ("a: 1\nb: [x, 'z']", "# note\n\"b\":\n- \"x\"\n- z\n\"a\": 1.0\n"),
            ("", "{}"),
            ("# nothing\n", "---\n"),
            ("a: yes\nb: 0644", r#"{"a": true, "b": 420}"#),
            ("a: 1\na: 2", "---\na: 2\n---\nb: 3"),
            ("80: web", "'80': web"),
            ("a: &x {b: 1}\nc: {<<: *x}", "a: {b: 1}\nc: {b: 1}"),
        ] {
            assert!(same(a, b), "{a:?} against {b:?}: {:?}, {:?}", parse(a), parse(b));
        }
    }

    #[test]
    fn types_order_and_nulls_are() {
        for (a, b) in [("a: 1", "a: '1'"), ("a: [1, 2]", "a: [2, 1]"), ("a: null", ""), ("a: [", "a:  [")] {
            assert!(!same(a, b), "{a:?} against {b:?}");
        }
    }

    #[test]
    fn a_rendered_mapping_reads_back() {
        let mapping = json!({"a": ["yes", "0644", "1e3", "", null], "b": {"c": "one\n---\ntwo\n", "d": {}}, "e": 0.5});
        assert_eq!(parse(&render(&mapping)), Ok(mapping));
    }

    #[test]
    fn a_mistake_is_reported_without_the_text() {
        assert!(!parse("password: hunter2\nlist: [").unwrap_err().contains("hunter2"));
        assert!(parse("- a").is_err());
    }
}
