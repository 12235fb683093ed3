//! Seeded mutations, which keep most of a sound input so that they reach deep into its decoder.

use fastrand::Rng;
use serde_json::{Value, json};

/// Separated by spaces.
const FRAGMENTS: &str = r#"[ ] { } ( ) " ' : , . / \ = # % & * - ${ <<E 0 -1 1e999 99999999999999999999 é 💥 null"#;

/// Inserts, deletes or repeats a few characters.
pub fn text(sound: &str, dice: &mut Rng) -> String {
    let fragments: Vec<_> = FRAGMENTS.split(' ').chain(["\0", "\n", " "]).collect();
    let mut characters: Vec<_> = sound.chars().collect();
    for _ in 0..dice.usize(1..4) {
        let start = dice.usize(..=characters.len());
        let span = start..characters.len().min(start + dice.usize(..6));
        let replacement = match dice.u8(..4) {
            0 => Vec::new(),
            1 => characters[span.clone()].repeat(dice.usize(2..200)),
            _ => dice.choice(&fragments).unwrap().chars().collect(),
        };
        characters.splice(span, replacement);
    }
    characters.into_iter().collect()
}

/// Gives some of the values another type, an extreme size or damaged text.
pub fn json(value: &mut Value, dice: &mut Rng) {
    let is_struck = dice.u8(..16) == 0;
    match value {
        Value::String(sound) if is_struck && dice.bool() => *sound = text(sound, dice),
        _ if is_struck => {
            let oddities = json!([null, true, -1, u64::MAX, 1e308, "", [], [null], [[]], {}, {"": null}]);
            *value = dice.choice(oddities.as_array().unwrap()).unwrap().clone();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| json(item, dice)),
        Value::Object(fields) => fields.values_mut().for_each(|field| json(field, dice)),
        _ => {}
    }
}
