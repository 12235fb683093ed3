//! What a check found, in words and as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::catalog::{Kind, Provider, Route};
use super::finding::Finding;
pub use super::finding::{Lack, Place};

/// A provider's name, and how the stack reaches it.
pub type Key = (&'static str, Route);

/// What the user runs, if not a CLI itself.
#[derive(Clone, Copy)]
pub enum Wrapper {
    Terragrunt,
    Pulumi,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Remark {
    #[serde(flatten)]
    place: Place,
    message: String,
}

#[derive(Default)]
struct Usage {
    findings: BTreeSet<Finding>,
    /// How many resources a Pulumi stack has of each type that tetra serves.
    served: BTreeMap<String, usize>,
}

#[derive(Default)]
pub struct Report {
    pub wrapper: Option<Wrapper>,
    providers: BTreeMap<Key, Usage>,
    /// The provider of each block, by its kind and labels.
    blocks: BTreeMap<(Kind, String, String), BTreeSet<Key>>,
    /// The first that is declared. A Terragrunt tree has one for each unit.
    backend: Option<Place>,
    unchecked: BTreeSet<Remark>,
    /// Why the providers that lack nothing could not be validated.
    unvalidated: BTreeSet<Remark>,
    notes: BTreeSet<Remark>,
}

impl Report {
    pub fn found_in_use(&mut self, provider: &Provider) {
        self.usage(provider);
    }

    pub fn declares(&mut self, provider: &Provider, kind: Kind, first_label: &str, second_label: &str) {
        let owners = self.blocks.entry((kind, first_label.into(), second_label.into())).or_default();
        owners.insert((provider.name, provider.route));
    }

    /// Which of these providers a block with these labels belongs to.
    pub fn owner(&self, kind: Kind, first_label: &str, second_label: &str, among: &[Key]) -> Option<Key> {
        let owners = self.blocks.get(&(kind, first_label.into(), second_label.into()))?;
        owners.iter().find(|owner| among.contains(owner)).copied()
    }

    pub fn serves(&mut self, provider: &Provider, token: String, count: usize) {
        *self.usage(provider).served.entry(token).or_default() += count;
    }

    pub fn lacks(&mut self, provider: &Provider, place: Place, kind: Kind, type_name: &str, lack: Lack) {
        self.usage(provider).findings.insert(Finding { place, kind, type_name: type_name.into(), lack });
    }

    pub fn refuses(&mut self, provider: Key, place: Place, kind: Kind, type_name: &str, error: String) {
        let finding = Finding { place, kind, type_name: type_name.into(), lack: Lack::Validity(error) };
        self.providers.entry(provider).or_default().findings.insert(finding);
    }

    pub fn could_not_validate(&mut self, place: Place, message: String) {
        self.unvalidated.insert(Remark { place, message });
    }

    pub fn could_not_check(&mut self, place: Place, message: String) {
        self.unchecked.insert(Remark { place, message });
    }

    pub fn note(&mut self, place: Place, message: String) {
        self.notes.insert(Remark { place, message });
    }

    pub fn backend_at(&mut self, place: Place) {
        self.backend.get_or_insert(place);
    }

    pub fn note_unread_backend(&mut self) {
        if let Some(place) = self.backend.take() {
            self.note(
                place,
                "the backend's state was not read: give the output of `tofu state pull` to --state".into(),
            );
        }
    }

    pub fn is_complete(&self) -> bool {
        self.unchecked.is_empty()
    }

    pub fn has_findings(&self) -> bool {
        self.providers.values().any(|usage| !usage.findings.is_empty())
    }

    /// The providers against which nothing speaks so far.
    pub fn ready(&self) -> Vec<Key> {
        self.providers.iter().filter(|(_, usage)| self.can_switch(usage)).map(|(key, _)| *key).collect()
    }

    pub fn all_can_switch(&self) -> bool {
        self.is_complete() && self.ready().len() == self.providers.len()
    }

    /// A line for each use, under upstream's address, of a type that tetra does not have at all.
    pub fn missing_types(&self) -> Vec<String> {
        let taken_over = self.providers.iter().filter(|((_, route), _)| *route == Route::Upstream);
        let missing = taken_over.flat_map(|(_, usage)| &usage.findings).filter(|finding| finding.lack == Lack::Type);
        missing.map(|finding| format!("{}: {}", finding.place, finding.message())).collect()
    }

    pub fn to_json(&self) -> Value {
        let provider = |((name, route), usage): (&Key, &Usage)| {
            let lacking: Vec<_> = usage.findings.iter().map(Finding::to_json).collect();
            let mut entry = json!({ "name": name, "can_switch": self.can_switch(usage), "findings": lacking });
            match route {
                Route::Upstream => {}
                Route::Installed => entry["on_tetra"] = true.into(),
                Route::Pulumi => entry["served"] = json!(usage.served),
            }
            entry
        };
        json!({
            "can_switch": self.all_can_switch(),
            "providers": self.providers.iter().map(provider).collect::<Vec<_>>(),
            "unchecked": self.unchecked.iter().chain(&self.unvalidated).collect::<Vec<_>>(),
            "notes": self.notes,
        })
    }

    fn usage(&mut self, provider: &Provider) -> &mut Usage {
        self.providers.entry((provider.name, provider.route)).or_default()
    }

    fn can_switch(&self, usage: &Usage) -> bool {
        self.is_complete() && self.unvalidated.is_empty() && usage.findings.is_empty()
    }

    fn verdict(&self, (name, route): Key, usage: &Usage) -> String {
        let is_on_tetra = route == Route::Installed;
        let part = match route {
            Route::Installed => " at tetra.invalid",
            Route::Upstream if self.providers.contains_key(&(name, Route::Installed)) => " on upstream",
            _ => "",
        };
        let verdict = match (usage.findings.is_empty(), self.can_switch(usage)) {
            (false, _) if is_on_tetra => "cannot run",
            (false, _) => "cannot be switched yet",
            (true, false) => "nothing is lacking in what could be checked",
            (true, true) if is_on_tetra => "runs on tetra already",
            (true, true) => "can be switched",
        };
        format!("{name}{part}: {verdict}")
    }

    fn next_step(&self) -> Option<String> {
        let names = switched(&self.ready());
        if names.is_empty() {
            let is_unused = self.is_complete() && self.providers.is_empty();
            return is_unused.then(|| "None of tetra's providers is used.".to_owned());
        }
        let (what, only) =
            if self.all_can_switch() { ("", String::new()) } else { (" what is ready", format!(" --only {names}")) };
        Some(match self.wrapper {
            None => format!("\nTo switch{what}: tetra exec{only} -- tofu plan"),
            Some(Wrapper::Terragrunt) => format!("\nTo switch{what}: tetra exec{only} -- terragrunt run --all plan"),
            Some(Wrapper::Pulumi) => format!("\nTo switch{what}: tetra pulumi enable{only}"),
        })
    }
}

/// Those of these providers that are not on tetra yet, as `--only` takes them.
pub fn switched(providers: &[Key]) -> String {
    let names = providers.iter().filter(|(_, route)| *route != Route::Installed).map(|(name, _)| *name);
    names.collect::<Vec<_>>().join(",")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (key, usage) in &self.providers {
            writeln!(f, "{}", self.verdict(*key, usage))?;
            usage.findings.iter().try_for_each(|finding| writeln!(f, "  {}: {}", finding.place, finding.message()))?;
            usage.served.iter().try_for_each(|(token, count)| writeln!(f, "  tetra has {token} ({count} in use)"))?;
        }
        for (heading, remarks) in
            [("Could not check", &self.unchecked), ("Could not validate", &self.unvalidated), ("Note", &self.notes)]
        {
            remarks.iter().try_for_each(|Remark { place, message }| writeln!(f, "{heading}: {place}: {message}"))?;
        }
        self.next_step().map_or(Ok(()), |step| writeln!(f, "{step}"))
    }
}
