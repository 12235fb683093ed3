//! Which object an id stands for, and whether referring to it would close a cycle.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::Survey;
use crate::framework::adoption::Found;
use crate::model::Value;

/// An attribute of the object at a place in the census.
pub type Target = (usize, &'static str);

pub struct References<'a> {
    survey: &'a Survey<'a>,
    /// The ids, and what else the objects offer.
    by_id: BTreeMap<String, Vec<Target>>,
    /// By the kind and attribute that some rule links to, and the value.
    by_link: BTreeMap<(&'static str, &'static str, String), Vec<usize>>,
    graph: Graph,
}

impl<'a> References<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        let (census, rules) = (&survey.census, &survey.system.rules);
        let (mut by_id, mut by_link) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        let linked: BTreeSet<_> = rules.iter().flat_map(|it| &it.1.links).map(|it| (it.kind, it.attribute)).collect();
        for (at, found) in census.all.iter().enumerate() {
            let Some((_, rule)) = survey.system.declared(found.kind) else { continue };
            // A setting has the id of what it is a setting of.
            let has_own_id = census.parent_of(found).is_none_or(|parent| parent.text("id") != found.text("id"));
            for attribute in rule.offers.iter().copied().chain(has_own_id.then_some("id")) {
                by_id.entry(found.text(attribute)).or_default().push((at, attribute));
            }
            for &(kind, attribute) in linked.iter().filter(|(kind, _)| *kind == found.kind) {
                by_link.entry((kind, attribute, found.text(attribute))).or_default().push(at);
            }
        }
        Self { survey, by_id, by_link, graph: Graph::default() }
    }

    /// What the `value` of the argument at `path` stands for, among the objects that `can_be_named`.
    pub fn resolve(
        &mut self,
        from: usize,
        path: &str,
        value: &Value,
        can_be_named: &dyn Fn(usize) -> bool,
    ) -> Option<Target> {
        let (all, text) = (&self.survey.census.all, Some(value.as_id_part()).filter(|it| !it.is_empty())?);
        let (resource, rule) = self.survey.system.declared(all[from].kind)?;
        let mut candidates: Vec<Target> = Vec::new();
        for link in rule.links.iter().filter(|link| link.path == path) {
            let places = self.by_link.get(&(link.kind, link.attribute, text.clone())).into_iter().flatten();
            candidates.extend(places.map(|at| (*at, link.attribute)));
        }
        if candidates.is_empty() && looks_like_reference(path, &text) {
            candidates.extend(self.by_id.get(&text).into_iter().flatten());
        }
        candidates.retain(|(at, _)| *at != from && can_be_named(*at));
        if candidates.iter().any(|(_, attribute)| *attribute == "id") {
            candidates.retain(|(_, attribute)| *attribute == "id");
        }
        if candidates.len() > 1 {
            let is_beside = |other: &Found| {
                let mut shared = resource.identity.iter().filter(|name| **name != "id" && !other.text(name).is_empty());
                shared.all(|name| other.text(name) == all[from].text(name))
            };
            let parent = candidates.iter().copied().find(|(at, _)| all[from].parent == Some(*at));
            candidates.retain(|it| parent.map_or_else(|| is_beside(&all[it.0]), |parent| parent == *it));
        }
        let [target] = candidates[..] else { return None };
        self.graph.add(from, target.0).then_some(target)
    }
}

/// A small number is some object's id by chance, and so is a word outside an argument that is meant for ids.
fn looks_like_reference(path: &str, text: &str) -> bool {
    let name = path.rsplit('.').next().unwrap_or(path);
    let is_meant_for_ids = name.ends_with("_id") || name.ends_with("_ids");
    let is_free_text = name == "name" || name == "description";
    is_meant_for_ids && text.parse::<u64>().is_err() || !is_free_text && uuid::Uuid::try_parse(text).is_ok()
}

/// Who refers to whom.
#[derive(Default)]
struct Graph(BTreeMap<usize, BTreeSet<usize>>);

impl Graph {
    /// Adds the edge, unless it would close a cycle.
    fn add(&mut self, from: usize, to: usize) -> bool {
        let (mut pending, mut reached) = (vec![to], BTreeSet::new());
        while let Some(node) = pending.pop() {
            if node == from {
                return false;
            }
            if reached.insert(node) {
                pending.extend(self.0.get(&node).into_iter().flatten());
            }
        }
        self.0.entry(from).or_default().insert(to);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edge_that_would_close_a_cycle_is_refused() {
        let mut graph = Graph::default();
        let added = [(1, 2), (2, 3), (1, 3), (1, 2), (3, 1), (4, 4), (3, 4)].map(|(from, to)| graph.add(from, to));
        assert_eq!(added, [true, true, true, true, false, false, true]);
    }

    #[test]
    fn words_and_numbers_are_not_taken_for_ids() {
        let id = "7d1e0a9c-52b4-4c57-8a43-9b1d6e0f2c88";
        assert!(looks_like_reference("network.port", id) && looks_like_reference("user_id", "u-x7k2p"));
        assert!(![("name", id), ("vlan_id", "7"), ("role", "admin")].iter().any(|it| looks_like_reference(it.0, it.1)));
    }
}
