//! Writes HCL as `tofu fmt` would lay it out.

use std::collections::{BTreeMap, BTreeSet};

use hcl_edit::expr::Expression;
use serde_json::Value;

/// An expression, on one line, whose value is exactly `value`.
pub fn literal(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(key, it)| format!("{} = {}", quoted(key), literal(it))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        other => other.to_string(),
    }
}

pub fn quoted(text: &str) -> String {
    // hcl-edit cannot tell a literal `$${` from an escape, so it is shown no brace. Spelling the brace by its code
    // then keeps `${` and `%{` from starting a template, whatever comes before them.
    let escaped = |piece: &str| {
        let quoted = Expression::from(piece).to_string();
        quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&quoted).to_owned()
    };
    let inner = text.split('{').map(escaped).collect::<Vec<_>>().join("{");
    format!("\"{}\"", inner.replace("${", "$\\u007b").replace("%{", "%\\u007b"))
}

pub fn comment(text: &str) -> String {
    format!("# {}\n", text.replace(char::is_control, " "))
}

/// A block with aligned arguments, followed by `nested` blocks.
pub fn block(header: &str, arguments: &[(String, String)], nested: &[String]) -> String {
    format!("{header} {}\n", object(arguments, nested))
}

/// The same between braces alone, which is also an object's expression.
pub fn object(arguments: &[(String, String)], nested: &[String]) -> String {
    let paragraphs = std::iter::once(aligned(arguments)).chain(nested.iter().cloned()).filter(|it| !it.is_empty());
    match paragraphs.map(|paragraph| indented(&paragraph)).collect::<Vec<_>>().join("\n") {
        body if body.is_empty() => "{}".to_owned(),
        body => format!("{{\n{body}}}"),
    }
}

pub fn aligned(arguments: &[(String, String)]) -> String {
    let width = arguments.iter().map(|(name, _)| name.chars().count()).max().unwrap_or_default();
    arguments.iter().map(|(name, value)| format!("{name:width$} = {value}\n")).collect()
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect()
}

/// A map's key, in quotes unless it is a plain word.
pub fn key(text: &str) -> String {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_word && !["for", "null", "true", "false"].contains(&text) { text.to_owned() } else { quoted(text) }
}

/// The lower-case letters and digits of `text`, with one `separator` wherever there was something else.
pub fn slug(text: &str, separator: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(separator).to_lowercase()
}

/// Hands out each name once.
#[derive(Default)]
pub struct Names {
    taken: BTreeSet<String>,
    /// The last number that each wish was given.
    numbers: BTreeMap<String, usize>,
}

impl Names {
    pub fn besides(taken: BTreeSet<String>) -> Self {
        Self { taken, ..Self::default() }
    }

    pub fn claim(&mut self, wish: &str) -> String {
        let mut name = slug(wish, "_");
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert(0, '_');
        }
        let (number, mut free) = (self.numbers.entry(name.clone()).or_insert(1), name.clone());
        while !self.taken.insert(free.clone()) {
            *number += 1;
            free = format!("{name}_{number}");
        }
        free
    }
}
