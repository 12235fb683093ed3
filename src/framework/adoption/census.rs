//! Lists types, parents first, and judges whose each object is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use futures_util::{StreamExt, stream};

use super::{Place, Rule, Rules, Sighting};
use crate::framework::{Private, Result, Session};
use crate::model::{Json, Value};
use crate::transport::{self, ErrorKind, operation};

const LISTS_AT_ONCE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Ours,
    SystemsOwn,
    Foreign,
}

/// An object in the census.
pub struct Found {
    pub kind: &'static str,
    pub value: Value,
    pub json: Json,
    /// Empty for a scope.
    pub import_id: String,
    /// The place in the census of the object that it is a part of.
    pub parent: Option<usize>,
    pub verdict: Verdict,
    /// What names the collections within it.
    scope: Value,
}

impl Found {
    /// An attribute as it stands in an id.
    pub fn text(&self, attribute: &str) -> String {
        self.value.get(attribute).as_id_part()
    }
}

/// A list that was not given.
pub struct Failure {
    pub kind: &'static str,
    pub error: transport::Error,
}

impl Failure {
    /// The server has no such service or collection, and so no such objects.
    pub fn is_absence(&self) -> bool {
        let kinds = [ErrorKind::NotFound, ErrorKind::Unsupported, ErrorKind::Settings];
        kinds.contains(&self.error.kind) || self.error.status == Some(404)
    }
}

#[derive(Default)]
pub struct Census {
    pub all: Vec<Found>,
    pub failures: Vec<Failure>,
    places: BTreeMap<&'static str, Range<usize>>,
    by_id: BTreeMap<(&'static str, String), usize>,
}

impl Census {
    /// Lists the `wanted` kinds and what they need. `progress` is told how many kinds are done, and of how many.
    pub async fn take(
        session: &Session,
        rules: &Rules,
        wanted: &[&'static str],
        progress: &dyn Fn(usize, usize),
    ) -> Self {
        let (mut census, mut waiting) = (Self::default(), with_prerequisites(rules, wanted));
        let total = waiting.len();
        loop {
            let is_ready = |(_, rule): &(&str, &Rule)| rule.prerequisites().all(|it| !waiting.contains_key(it));
            let ready: Vec<_> = waiting.iter().map(|(kind, rule)| (*kind, *rule)).filter(is_ready).collect();
            if ready.is_empty() {
                return census;
            }
            let errands = ready.iter().flat_map(|&(kind, rule)| {
                census.containers(rule).into_iter().map(move |container| (kind, rule, container))
            });
            let so_far = &census;
            let listing = stream::iter(errands).map(|(kind, rule, container)| async move {
                let scope = so_far.scope_within(rule, container);
                let listed = list(session, rule, &scope, container.map(|at| &so_far.all[at])).await;
                (kind, container, scope, listed)
            });
            let mut lists: Vec<_> = listing.buffered(LISTS_AT_ONCE).collect().await;
            for (kind, rule) in ready {
                let start = census.all.len();
                for (_, container, scope, listed) in lists.extract_if(.., |list| list.0 == kind) {
                    match listed {
                        Ok(listed) => {
                            listed.into_iter().for_each(|it| census.add(session, (kind, rule), container, &scope, it))
                        }
                        Err(error) => census.failures.push(Failure { kind, error: *error.cause }),
                    }
                }
                census.places.insert(kind, start..census.all.len());
                census.judge(rule, start);
                waiting.remove(kind);
                progress(total - waiting.len(), total);
            }
        }
    }

    pub fn of(&self, kind: &str) -> &[Found] {
        &self.all[self.places_of(kind)]
    }

    pub fn places_of(&self, kind: &str) -> Range<usize> {
        self.places.get(kind).cloned().unwrap_or_default()
    }

    pub fn with_id(&self, kind: &'static str, id: &str) -> Option<&Found> {
        self.by_id.get(&(kind, id.to_owned())).map(|at| &self.all[*at])
    }

    pub fn parent_of(&self, found: &Found) -> Option<&Found> {
        found.parent.map(|at| &self.all[at])
    }

    /// The objects to list within; `None` stands for the system as a whole.
    fn containers(&self, rule: &Rule) -> Vec<Option<usize>> {
        let Some(kind) = rule.within else { return vec![None] };
        let can_hold = |it: &Found| it.verdict != Verdict::Foreign && rule.applies.is_none_or(|applies| applies(it));
        self.places_of(kind).filter(|at| can_hold(&self.all[*at])).map(Some).collect()
    }

    fn scope_within(&self, rule: &Rule, container: Option<usize>) -> Value {
        let Some(container) = container.map(|at| &self.all[at]) else { return Value::empty_object() };
        let mut scope = container.scope.clone();
        for link in rule.links.iter().filter(|link| link.is_parent && link.kind == container.kind) {
            scope.set(link.path, container.value.get(link.attribute).clone());
        }
        scope
    }

    fn add(
        &mut self,
        session: &Session,
        (kind, rule): (&'static str, &Rule),
        container: Option<usize>,
        scope: &Value,
        Sighting { mut value, json }: Sighting,
    ) {
        value.fill_from(scope.clone());
        let resource = rule.type_name.and_then(|name| session.catalog.resources.get(name));
        let import_id = resource.and_then(|it| it.import_id_of(&value)).unwrap_or_default();
        let scope = if resource.is_some() { scope.clone() } else { value.clone() };
        let parent = rule.links.iter().rev().filter(|link| link.is_parent).find_map(|link| match rule.within {
            Some(within) if within == link.kind => container,
            _ => self.by_id.get(&(link.kind, value.get(link.path).as_id_part())).copied(),
        });
        let mut found = Found { kind, value, json, import_id, parent, verdict: Verdict::Ours, scope };
        if let Some(import_id) = rule.import_id {
            found.import_id = import_id(&found);
        }
        if !found.text("id").is_empty() {
            self.by_id.insert((kind, found.text("id")), self.all.len());
        }
        self.all.push(found);
    }

    fn judge(&mut self, rule: &Rule, start: usize) {
        for at in start..self.all.len() {
            let found = &self.all[at];
            let has_foreign_parent = self.parent_of(found).is_some_and(|it| it.verdict == Verdict::Foreign);
            self.all[at].verdict = if has_foreign_parent || !rule.ours.iter().all(|test| test(found, self)) {
                Verdict::Foreign
            } else if rule.systems_own.iter().any(|test| test(found, self)) {
                Verdict::SystemsOwn
            } else {
                Verdict::Ours
            };
        }
    }
}

fn with_prerequisites<'a>(rules: &'a Rules, wanted: &[&'static str]) -> BTreeMap<&'static str, &'a Rule> {
    let (mut needed, mut pending) = (BTreeSet::new(), wanted.to_vec());
    while let Some(kind) = pending.pop() {
        if needed.insert(kind) {
            pending.extend(rules.get(kind).into_iter().flat_map(Rule::prerequisites));
        }
    }
    rules.iter().filter(|(kind, rule)| needed.contains(kind) && rule.can_list()).collect()
}

async fn list(session: &Session, rule: &Rule, scope: &Value, container: Option<&Found>) -> Result<Vec<Sighting>> {
    let Some(lister) = rule.lister else { return Ok(Vec::new()) };
    let call = session.call(Value::Null, Private::default());
    let query = rule.narrowing.zip(container).map(|(narrowing, it)| narrowing(it)).unwrap_or_default();
    operation::within(None, call.guard((lister.list)(Place { scope, query, call: &call }))).await
}
