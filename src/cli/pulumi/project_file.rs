//! Adds and removes tetra's entries under `plugins.providers` in a Pulumi.yaml, and leaves every other byte alone.
//!
//! Lines are edited, since a YAML writer would lose comments and layout. The parser then confirms each edit.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use serde_json::{Value as Json, json};

/// The folder of the plugin's links. It is relative, so the file holds for every clone.
pub const LINKS: &str = ".tetra/pulumi";
const BOM: &str = "\u{feff}";

#[derive(Clone)]
pub struct ProjectFile {
    bom: &'static str,
    /// Each but the last ends with its own line break.
    lines: Vec<String>,
    providers: Vec<Json>,
    /// What the file says apart from `providers`.
    rest: Json,
}

impl ProjectFile {
    pub fn parse(text: &str) -> Result<Self> {
        let (bom, text) = text.strip_prefix(BOM).map_or(("", text), |text| (BOM, text));
        // A snippet could quote a secret.
        let mut rest: Json = serde_saphyr::from_str_with_options(text, serde_saphyr::options! { with_snippet: false })?;
        let settings = rest.as_object_mut().context("it is not a mapping of settings")?;
        let mut plugins = settings.remove("plugins").unwrap_or_default();
        let providers = plugins.as_object_mut().and_then(|kinds| kinds.remove("providers")).unwrap_or_default();
        if !plugins.is_null() && plugins != json!({}) {
            settings.insert("plugins".into(), plugins);
        }
        let providers: Option<_> = serde_json::from_value(providers).context("`plugins.providers` is not a list")?;
        let lines = text.split_inclusive('\n').map(str::to_owned).collect();
        Ok(Self { bom, lines, providers: providers.unwrap_or_default(), rest })
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.bom, self.lines.concat())
    }

    /// Those that use tetra.
    pub fn packages(&self) -> Vec<&str> {
        self.providers.iter().filter(|entry| is_ours(entry)).filter_map(|entry| entry["name"].as_str()).collect()
    }

    pub fn with(&self, packages: &[&str]) -> Result<Self> {
        let missing: Vec<_> = packages.iter().filter(|name| !self.packages().contains(name)).collect();
        if let Some(name) = missing.iter().find(|name| self.providers.iter().any(|entry| entry["name"] == ***name)) {
            bail!("it names another plugin for {name}: remove that entry, or leave the package out with --only");
        }
        if missing.is_empty() {
            return Ok(self.clone());
        }
        let entry = |name| format!("- {{ name: {name}, path: {LINKS} }} # made by `tetra pulumi enable`");
        let entries: Vec<_> = missing.iter().map(entry).collect();
        let added = missing.iter().map(|name| json!({"name": name, "path": LINKS}));
        let expected: Vec<_> = self.providers.iter().cloned().chain(added).collect();
        self.edited(&expected, |lines| add(lines, &entries)).with_context(|| {
            format!("tetra cannot keep its layout. Add this to `plugins.providers` by hand:\n{}", entries.join("\n"))
        })
    }

    pub fn without(&self, packages: &[&str]) -> Result<Self> {
        let goes = |entry: &Json| is_ours(entry) && packages.iter().any(|name| entry["name"] == *name);
        let going: Vec<_> = self.providers.iter().map(goes).collect();
        let expected: Vec<_> = self.providers.iter().filter(|entry| !goes(entry)).cloned().collect();
        if expected == self.providers {
            return Ok(self.clone());
        }
        self.edited(&expected, |lines| remove(lines, &going).unwrap_or_default()).with_context(|| {
            format!("tetra cannot keep its layout. Remove the entries for {LINKS} from `plugins.providers` by hand")
        })
    }

    /// `None` unless the result has these providers and says all else as before.
    fn edited(&self, providers: &[Json], edit: impl FnOnce(&mut Vec<String>)) -> Option<Self> {
        let (mut lines, end) = (self.lines.clone(), line_break(&self.lines));
        let unended = lines.last_mut().filter(|last| !last.ends_with('\n')).map(|last| last.push_str(end)).is_some();
        edit(&mut lines);
        let text = format!("{}{}", self.bom, lines.concat());
        let edited = Self::parse(if unended { text.strip_suffix(end)? } else { &text }).ok()?;
        (edited.providers == providers && edited.rest == self.rest).then_some(edited)
    }
}

fn is_ours(entry: &Json) -> bool {
    entry["path"].as_str().is_some_and(|path| path.trim_start_matches("./").trim_end_matches('/') == LINKS)
}

fn line_break(lines: &[String]) -> &'static str {
    if lines.first().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" }
}

fn add(lines: &mut Vec<String>, entries: &[String]) {
    let end = line_break(lines);
    let line = |indent: usize, text: &str| format!("{}{text}{end}", " ".repeat(indent));
    let plugins = find_key(lines, 0..lines.len(), "plugins").unwrap_or_else(|| {
        lines.push(line(0, "plugins:"));
        lines.len() - 1
    });
    let providers = find_key(lines, body(lines, plugins), "providers").unwrap_or_else(|| {
        let place = body(lines, plugins).end;
        lines.insert(place, line(indent_within(lines, plugins), "providers:"));
        place
    });
    let (place, indent) = (body(lines, providers).end, indent_within(lines, providers));
    lines.splice(place..place, entries.iter().map(|entry| line(indent, entry)));
}

/// `going` tells of each entry whether it is removed. A key that is left with nothing goes too.
fn remove(lines: &mut Vec<String>, going: &[bool]) -> Option<()> {
    let plugins = find_key(lines, 0..lines.len(), "plugins")?;
    let providers = find_key(lines, body(lines, plugins), "providers")?;
    for (entry, _) in members(lines, body(lines, providers)).into_iter().zip(going).rev().filter(|(_, goes)| **goes) {
        lines.drain(entry..body(lines, entry).end);
    }
    for key in [providers, plugins] {
        if body(lines, key).is_empty() {
            lines.remove(key);
        }
    }
    Some(())
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn has_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim().starts_with('#') && !line.starts_with("---")
}

fn is_item(line: &str) -> bool {
    line.split_whitespace().next() == Some("-")
}

/// The lines that belong to the key or item on line `head`. A key's items may be as far left as it is.
fn body(lines: &[String], head: usize) -> Range<usize> {
    let depth = |line: &str| (indent(line), is_item(line));
    let content = (head + 1..lines.len()).filter(|&at| has_content(&lines[at]));
    let last = content.take_while(|&at| depth(&lines[at]) > depth(&lines[head])).last();
    head + 1..last.unwrap_or(head) + 1
}

/// The first line of each key or item in a body.
fn members(lines: &[String], within: Range<usize>) -> Vec<usize> {
    let next = |from: usize| (from..within.end).find(|&at| has_content(&lines[at]));
    std::iter::successors(next(within.start), |&member| next(body(lines, member).end)).collect()
}

fn find_key(lines: &[String], within: Range<usize>, key: &str) -> Option<usize> {
    let is_key =
        |line: &str| line.split_once(':').is_some_and(|(name, _)| name.trim().trim_matches(['"', '\'']) == key);
    members(lines, within).into_iter().find(|&at| is_key(&lines[at]))
}

fn indent_within(lines: &[String], head: usize) -> usize {
    members(lines, body(lines, head)).first().map_or(indent(&lines[head]) + 2, |&first| indent(&lines[first]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVH: &str = "- { name: ovh, path: .tetra/pulumi } # made by `tetra pulumi enable`";

    fn file(text: &str) -> ProjectFile {
        ProjectFile::parse(text).unwrap()
    }

    #[test]
    fn an_entry_is_added_and_removed_and_nothing_else_changes() {
        for (before, after) in [
            ("name: a # ours\n\n# end\n", "name: a # ours\n\n# end\nplugins:\n  providers:\n    OVH\n"),
            ("\u{feff}---\r\nname: a", "\u{feff}---\r\nname: a\r\nplugins:\r\n  providers:\r\n    OVH"),
            (
                "\"plugins\" : # ours\n    analyzers:\n    - name: b\n\n# next\nname: a\n",
                "\"plugins\" : # ours\n    analyzers:\n    - name: b\n    providers:\n      OVH\n\n# next\nname: a\n",
            ),
            (
                "plugins:\n  providers:\n  # why\n  - name: b\n    path: c\n  languages: []\n",
                "plugins:\n  providers:\n  # why\n  - name: b\n    path: c\n  OVH\n  languages: []\n",
            ),
            (
                "description: |\n  plugins:\nvariables:\n  plugins: {1: on}\n",
                "description: |\n  plugins:\nvariables:\n  plugins: {1: on}\nplugins:\n  providers:\n    OVH\n",
            ),
        ] {
            let enabled = file(before).with(&["ovh"]).unwrap();
            assert_eq!(enabled.text(), after.replace("OVH", OVH));
            assert_eq!(enabled.with(&["ovh"]).unwrap().text(), enabled.text());
            assert_eq!(enabled.without(&["etcd", "ovh"]).unwrap().text(), before);
        }
    }

    #[test]
    fn an_entry_that_was_reformatted_is_removed_alone() {
        let kept = format!("plugins:\n  providers:\n    {OVH}\n");
        let both = file(&format!("{kept}    - path: ./.tetra/pulumi/\n      name: etcd\n"));
        assert_eq!(both.without(&["etcd"]).unwrap().text(), kept);
    }

    #[test]
    fn what_cannot_be_edited_safely_is_refused() {
        for (text, reason) in [
            ("plugins: {providers: [{name: b, path: c}]}\n", "by hand"),
            ("{\"name\": \"a\"}\n", "by hand"),
            ("plugins:\n  providers:\n  - {name: ovh, path: bin}\n", "another plugin for ovh"),
        ] {
            let refusal = file(text).with(&["ovh"]).err().unwrap().to_string();
            assert!(refusal.contains(reason), "{text}: {refusal}");
        }
    }
}
