//! Ids that are JSON objects, spelled exactly as upstream's Go encoder spells them.

use crate::framework::prelude::*;

pub fn encode(names: [&str; 2], values: [&str; 2]) -> String {
    let ([first, second], [one, two]) = (names.map(Json::from), values.map(Json::from));
    let escape = |id: String, c: char| id.replace(c, &format!("\\u{:04x}", u32::from(c)));
    ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(format!("{{{first}:{one},{second}:{two}}}"), escape)
}

/// An import id's members.
pub struct Decoded(Map);

impl Decoded {
    /// `optional` names further members, with the values that each may have.
    pub fn new(id: &str, required: [&str; 2], optional: &[(&str, &[&str])]) -> Result<Self> {
        let members: Map = serde_json::from_str(id).unwrap_or_default();
        if required.iter().any(|name| members.get(*name).is_none_or(String::is_empty)) {
            let form = encode(required, ["...", "..."]);
            return Err(Error::new(format!("The import id {id:?} does not have the form {form}.")));
        }
        for (name, value) in members.iter().filter(|(name, _)| !required.contains(&name.as_str())) {
            match optional.iter().find(|(known, _)| known == name) {
                Some((_, choices)) if choices.contains(&value.as_str()) => {}
                Some((_, choices)) => return Err(Error::new(format!("{name} must be one of {choices:?}."))),
                None => return Err(Error::new(format!("The import id has the unknown member {name:?}."))),
            }
        }
        Ok(Self(members))
    }

    pub fn get(&self, name: &str) -> Field<String> {
        self.0.get(name).cloned().into()
    }
}
