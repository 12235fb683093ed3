//! Which types and objects were asked for.

use anyhow::{Result, bail};

use super::survey::System;
use crate::framework::adoption::{Census, Found, Rule, Rules, Standing, matches_pattern};
use crate::transport::json::{items, text};

#[derive(clap::Args)]
pub struct Filters {
    /// Only these resource types; `*` stands for any text
    #[arg(long = "type", value_name = "PATTERN,...", value_delimiter = ',', value_parser = type_pattern)]
    types: Vec<String>,
    /// Only objects with such a name, and their parts; `*` stands for any text; may be repeated
    #[arg(long, value_name = "PATTERN")]
    name: Vec<String>,
    /// Only objects with this tag or label, and their parts; if repeated, with all of them
    #[arg(long, value_name = "TAG|KEY=VALUE")]
    tag: Vec<String>,
}

fn type_pattern(typed: &str) -> Result<String> {
    Ok(typed.trim().to_lowercase())
}

impl Filters {
    /// Refuses a pattern that can find nothing, which would otherwise pass for an empty project.
    pub fn check(&self, systems: &[System]) -> Result<()> {
        for pattern in &self.types {
            let fits = |rule: &&Rule| rule.type_name.is_some_and(|name| matches_pattern(pattern, name));
            let fitting: Vec<_> = systems.iter().flat_map(|it| it.rules.iter()).map(|it| it.1).filter(fits).collect();
            match fitting.first() {
                None => bail!("no resource type fits {pattern:?}; `tetra adopt --list-types` has them all"),
                Some(rule) if !fitting.iter().any(|it| it.can_list()) => {
                    bail!("{pattern} cannot be adopted: {}", super::report::standing(rule))
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    pub fn admits_type(&self, name: &str) -> bool {
        self.types.is_empty() || self.types.iter().any(|pattern| matches_pattern(pattern, name))
    }

    pub fn kinds(&self, system: &System) -> Vec<&'static str> {
        let is_wanted = |rule: &Rule| {
            rule.type_name.is_some_and(|name| match rule.standing() {
                Standing::Usual => self.admits_type(name),
                Standing::OnRequest(_) => self.admits_type(name) && !self.types.is_empty(),
                Standing::Alternative(_) => rule.can_list() && self.types.iter().any(|it| it == name),
                Standing::Unlisted(_) => false,
            })
        };
        system.rules.iter().filter(|(_, rule)| is_wanted(rule)).map(|(kind, _)| kind).collect()
    }

    pub fn admits(&self, found: &Found, census: &Census, rules: &Rules) -> bool {
        let lineage = || std::iter::successors(Some(found), |it| census.parent_of(it));
        let is_named = |pattern: &String| lineage().any(|it| matches_pattern(pattern, &name_of(it, rules)));
        let is_tagged = |tag: &String| lineage().any(|it| has_tag(it, rules, tag));
        (self.name.is_empty() || self.name.iter().any(is_named)) && self.tag.iter().all(is_tagged)
    }
}

/// What people call an object; empty if it has no name.
pub fn name_of(found: &Found, rules: &Rules) -> String {
    match (found.text("name"), rules.get(found.kind).and_then(|rule| rule.label)) {
        (name, Some(label)) if name.is_empty() => label(found),
        (name, _) => name,
    }
}

fn has_tag(found: &Found, rules: &Rules, tag: &str) -> bool {
    let pointers = rules.get(found.kind).into_iter().flat_map(|rule| &rule.tags_at);
    pointers.filter_map(|pointer| found.json.pointer(pointer)).any(|tags| {
        items(tags).iter().any(|it| it == tag)
            || tags.get(tag).is_some()
            || tag.split_once('=').is_some_and(|(key, value)| tags.get(key).map(text) == Some(value))
    })
}
