//! Writes HCL as `tofu fmt` would lay it out.

use std::collections::BTreeSet;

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

fn quoted(text: &str) -> String {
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
    let width = arguments.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    let mut text = format!("{header} {{\n");
    text.extend(arguments.iter().map(|(name, value)| format!("  {name:width$} = {value}\n")));
    for block in nested {
        text.push('\n');
        text.extend(block.lines().map(|line| format!("  {line}\n")));
    }
    text + "}\n"
}

/// The lower-case letters and digits of `text`, with one `separator` wherever there was something else.
pub fn slug(text: &str, separator: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(separator).to_lowercase()
}

/// Hands out each name once.
#[derive(Default)]
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn claim(&mut self, wish: &str) -> String {
        let mut name = slug(wish, "_");
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert(0, '_');
        }
        while !self.0.insert(name.clone()) {
            name = format!("{name}_{}", self.0.len() + 1);
        }
        name
    }
}
