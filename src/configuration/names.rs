//! Which attributes of which types a configuration names.
//!
//! An argument is named where it is written. An attribute is named by a reference that leads to it, or in two steps: a
//! reference hands on an object that holds it, and some expression takes that name from a value of unknown origin.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::modules::Source;
use super::syntax::{CREATES_FIRST, IGNORED, INDEX, Node, Use};
use crate::model::Json;

type Words = Vec<String>;

/// Types are given by their subject: `etcd_key`, or `data.etcd_key`.
#[derive(Default)]
pub struct Names {
    /// The paths of all that is written in each type's blocks, or stored for it.
    written: BTreeMap<String, BTreeSet<Words>>,
    /// By type and name, whether instances have keys. Modules may disagree.
    declared: BTreeMap<String, BTreeMap<String, BTreeSet<bool>>>,
    references: BTreeSet<Words>,
    /// Taken from a value that no reference leads to.
    members: BTreeSet<String>,
    /// Words that may be any type's attributes, and under a type's subject those that are that type's.
    vague: BTreeMap<String, BTreeSet<String>>,
    /// The words of each part that was too large to parse. It may name those of the types that it mentions.
    skimmed: Vec<BTreeSet<String>>,
    /// Some file was not parsed, or not all of it.
    is_partial: bool,
    /// By type, whether all of its blocks have `create_before_destroy`.
    creates_first: BTreeMap<String, bool>,
    has_identity: bool,
    has_everything: bool,
    resolved: OnceLock<Resolved>,
}

struct Resolved {
    /// The paths that references take within each type.
    reads: BTreeMap<String, BTreeSet<Words>>,
    /// The names that are taken from values of unknown origin.
    loose: BTreeSet<String>,
}

const ANY_TYPE: &str = "";

impl Names {
    /// Whether an `import` block gives an identity.
    pub fn has_identity(&self) -> bool {
        self.has_identity
    }

    pub fn always_creates_first(&self, subject: &str) -> bool {
        !self.is_partial && self.creates_first.get(subject) == Some(&true)
    }

    /// Whether a type's attribute, by its path, is set in one of its blocks or is in the state.
    pub fn is_written(&self, subject: &str, path: &[String]) -> bool {
        self.written.get(subject).is_some_and(|written| written.contains(path))
    }

    /// False only if it is certain that nothing sets or reads a type's attribute.
    pub fn may_name(&self, subject: &str, path: &[String]) -> bool {
        self.is_partial || self.is_written(subject, path) || self.reads()(subject, path)
    }

    /// Gives the test of whether an expression reads a type's attribute.
    pub fn reads(&self) -> impl Fn(&str, &[String]) -> bool {
        let Resolved { reads, loose } = self.resolved.get_or_init(|| self.resolve());
        move |subject, path| {
            let is_vague =
                |owner: &str| self.vague.get(owner).is_some_and(|all| path.iter().all(|it| all.contains(it)));
            let leads_there = |read: &Words| {
                let rest = path.get(read.len()..).unwrap_or_default();
                read.iter().zip(path).all(|(a, b)| a == b) && rest.iter().all(|name| loose.contains(name))
            };
            let is_mentioned = |words: &BTreeSet<String>| {
                subject.split('.').chain(path.iter().map(String::as_str)).all(|word| words.contains(word))
            };
            self.has_everything
                || self.skimmed.iter().any(is_mentioned)
                || reads.get(subject).is_some_and(|reads| reads.iter().any(leads_there))
                || is_vague(subject)
                || is_vague(ANY_TYPE)
        }
    }

    pub(super) fn include_everything(&mut self) {
        self.has_everything = true;
    }

    pub(super) fn add(&mut self, source: &Source) {
        self.is_partial |= !source.document.as_ref().is_ok_and(|document| document.skipped.is_empty());
        let Ok(document) = &source.document else {
            // The CLI may understand what we do not, and then the configuration must still work.
            return self.add_vague(ANY_TYPE, &source.text);
        };
        for part in document.skipped.iter().filter_map(|part| source.text.get(part.range.clone())) {
            let mut words = BTreeSet::new();
            add_words(&mut words, part);
            self.skimmed.push(words);
        }
        let root = &document.root;
        root.within("resource").for_each(|by_type| self.add_blocks(by_type.name.clone(), by_type));
        for by_type in root.within("data").chain(root.within("check").flat_map(|check| check.within("data"))) {
            self.add_blocks(format!("data.{}", by_type.name), by_type);
        }
        self.has_identity |= root.within("import").any(|argument| argument.name == "identity");
        let is_for_tests =
            |node: &&Node| node.name == "run" || ["mock_", "override_"].iter().any(|it| node.name.starts_with(it));
        root.children.iter().filter(is_for_tests).for_each(|block| self.add_mocked(block, false));
        for (used, _) in &document.uses {
            match used {
                Use::Reference(words) if words.first().is_some_and(|first| first == "self") => {
                    self.add_vague(ANY_TYPE, &words.join(" "));
                }
                Use::Reference(words) => drop(self.references.insert(words.clone())),
                Use::Member(name) => drop(self.members.insert(name.clone())),
                Use::Function { .. } => {}
            }
        }
    }

    pub(super) fn add_stored(&mut self, subject: &str, attributes: &Json) {
        fn collect(value: &Json, path: &mut Words, paths: &mut BTreeSet<Words>) {
            value.as_array().into_iter().flatten().for_each(|item| collect(item, path, paths));
            for (name, member) in value.as_object().into_iter().flatten() {
                path.push(name.clone());
                paths.insert(path.clone());
                collect(member, path, paths);
                path.pop();
            }
        }
        collect(attributes, &mut Vec::new(), self.written.entry(subject.to_owned()).or_default());
    }

    fn add_blocks(&mut self, subject: String, by_type: &Node) {
        fn collect(body: &Node, path: &mut Words, paths: &mut BTreeSet<Words>) {
            for (node, inner) in body.arguments() {
                path.push(node.name.clone());
                paths.insert(path.clone());
                collect(inner, path, paths);
                path.pop();
            }
        }
        for block in &by_type.children {
            collect(block, &mut Vec::new(), self.written.entry(subject.clone()).or_default());
            let names = self.declared.entry(subject.clone()).or_default();
            names.entry(block.name.clone()).or_default().insert(block.named("for_each").next().is_some());
            let mut orders = block.named("lifecycle").filter_map(|lifecycle| lifecycle.text_of(CREATES_FIRST));
            *self.creates_first.entry(subject.clone()).or_insert(true) &= orders.any(|it| it.contains("true"));
            for ignored in block.named("lifecycle").filter_map(|lifecycle| lifecycle.text_of(IGNORED)) {
                self.add_vague(&subject, ignored);
            }
        }
    }

    /// The keys of the values that a test puts in the place of a provider's.
    fn add_mocked(&mut self, node: &Node, is_value: bool) {
        if is_value {
            self.add_vague(ANY_TYPE, &node.name);
        }
        let holds_values = is_value || matches!(&*node.name, "defaults" | "values");
        node.children.iter().for_each(|child| self.add_mocked(child, holds_values));
    }

    fn add_vague(&mut self, owner: &str, text: &str) {
        add_words(self.vague.entry(owner.to_owned()).or_default(), text);
    }

    fn resolve(&self) -> Resolved {
        let (mut reads, mut loose) = (BTreeMap::<_, BTreeSet<_>>::new(), self.members.clone());
        for words in &self.references {
            let Some(first) = words.first() else { continue };
            let subject_length = if first == "data" { 2 } else { 1 };
            let subject = words.get(..subject_length).unwrap_or_default().join(".");
            let named_from = |start: usize| words.iter().skip(start).filter(|word| *word != INDEX).cloned();
            let Some((subject, names)) = self.declared.get_key_value(&subject) else {
                // These name a variable, a local value, a module and its output, or `each.value`.
                let own_words = match first.as_str() {
                    "var" | "local" | "each" => 1,
                    "module" => 2,
                    _ => 0,
                };
                loose.extend(named_from(1).skip(own_words));
                continue;
            };
            let steps = subject_length + 1;
            // An instance's key may be written after a dot.
            let may_be_key = words.get(steps).is_some_and(|word| word != INDEX);
            for is_keyed in words.get(subject_length).and_then(|name| names.get(name)).into_iter().flatten() {
                let path: Vec<_> = named_from(steps + usize::from(*is_keyed && may_be_key)).collect();
                // An attribute can hold any object, as `terraform_data` does.
                loose.extend(path.iter().skip(1).cloned());
                reads.entry(subject.clone()).or_default().insert(path);
            }
        }
        Resolved { reads, loose }
    }
}

/// Adds those that could be the name of a type or an attribute.
fn add_words(words: &mut BTreeSet<String>, text: &str) {
    for word in text.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        if word.starts_with(|first: char| first.is_ascii_lowercase()) && !words.contains(word) {
            words.insert(word.to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DISK: &str = "resource \"disk\" \"a\" { size = 1 }\n";

    fn names(file: &str, text: &str, subject: &str, path: &str) -> bool {
        let mut names = Names::default();
        names.add(&Source::parse(file.into(), Ok(text.to_owned())));
        let path: Vec<_> = path.split('.').map(str::to_owned).collect();
        names.is_written(subject, &path) || names.reads()(subject, &path)
    }

    #[test]
    fn an_attribute_is_named_however_it_is_reached() {
        for text in [
            "resource \"disk\" \"b\" {\n place { zone = 1 }\n}",
            "resource \"disk\" \"b\" {\n dynamic \"place\" {\n content { zone = 1 }\n}\n}",
            "resource \"disk\" \"b\" {\n lifecycle { ignore_changes = [place[0].zone] }\n}",
            "resource \"disk\" \"b\" {\n provisioner \"x\" { command = self.place.zone }\n}",
            "resource \"disk\" \"b\" { for_each = {} }\nlocals { a = disk.b.one.place.zone }",
            "locals { a = \"${disk.a.place[0].zone}\" }",
            "locals { a = disk.a[*][\"place\"][\"zone\"] }",
            "locals { a = [for it in disk.a.place : it.zone] }",
            "locals { a = one(disk.a.place).zone }",
            "locals { a = lookup(disk.a.place, \"zone\", null) }",
            "locals { a = disk.a }\noutput \"b\" { value = module.m.disk.place.zone }",
            "locals { a = disk.a.place }\nvariable \"b\" { type = list(object({ zone = string })) }",
            "mock_provider \"p\" {\n mock_resource \"disk\" {\n defaults = { place = { zone = 1 } }\n}\n}",
            "a syntax of the future: place zone",
        ] {
            assert!(names("main.tf", &format!("{DISK}{text}"), "disk", "place.zone"), "{text}");
        }
        let json = r#"{"data": {"disk": {"a": {}}}, "output": {"a": {"value": "${data.disk.a.zone}"}}}"#;
        assert!(names("main.tf.json", json, "data.disk", "zone"));
        assert!(!names("main.tf.json", json, "disk", "zone"));
    }

    #[test]
    fn a_block_that_is_too_large_to_parse_names_words_of_the_types_in_it() {
        let large = |item: &str| format!("{DISK}locals {{ a = [{}{item}] }}", "1,".repeat(500_000));
        assert!(names("main.tf", &large("disk.a.zone"), "disk", "zone"));
        assert!(!names("main.tf", &large("{ zone = 1 }"), "disk", "zone"));
    }

    #[test]
    fn the_same_word_elsewhere_names_nothing() {
        for text in [
            "# zone\nlocals { zone = \"zone\" }\noutput \"all\" { value = disk.a }",
            "locals { a = [disk.a, var.zone, local.zone, module.m.zone, module.m[0].zone] }",
            "resource \"server\" \"a\" { zone = 1 }\nlocals { a = [disk.a, server.a.zone] }",
            "resource \"server\" \"a\" {\n lifecycle { ignore_changes = [zone] }\n}",
            "resource \"server\" \"a\" {\n depends_on = [disk.a]\n name = each.value.zone\n}",
            "locals { a = [disk.a.id, var.settings.zone] }",
        ] {
            assert!(!names("main.tf", &format!("{DISK}{text}"), "disk", "zone"), "{text}");
        }
    }
}
