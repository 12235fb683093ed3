//! What a provider says about adopting its types. Names go without the provider's prefix.

use std::collections::BTreeMap;

use super::{Census, Draft, Found, List, Lister};
use crate::framework::Catalog;
use crate::model::{Json, Value};

pub type Test = fn(&Found, &Census) -> bool;
type Tidy = fn(&mut Draft, &Found, &Census);
type Narrowing = fn(&Found) -> Vec<(String, String)>;
type Holder = (&'static str, fn(&Json, &Found) -> bool);

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Usual,
    /// Adopted only if a pattern of types is given that fits it, for this reason.
    OnRequest(&'static str),
    /// Another way to manage what this other type does. Adopted only if it is named in full.
    Alternative(&'static str),
    Unlisted(&'static str),
}

/// The argument at `path` holds the `attribute` of an object of this `kind`.
#[derive(Clone, Copy)]
pub struct Link {
    pub path: &'static str,
    pub kind: &'static str,
    pub attribute: &'static str,
    /// The object is a part of that one, and is filtered and named with it.
    pub is_parent: bool,
}

/// All that is known of one type, or of a scope: something that is listed only for what lies within it.
#[derive(Clone, Default)]
pub struct Rule {
    /// The type's full name. A scope has none.
    pub type_name: Option<&'static str>,
    pub(super) lister: Option<Lister>,
    standing: Option<Standing>,
    pub(super) within: Option<&'static str>,
    pub(super) applies: Option<fn(&Found) -> bool>,
    pub(super) narrowing: Option<Narrowing>,
    pub(super) consults: Vec<&'static str>,
    pub(super) ours: Vec<Test>,
    pub(super) systems_own: Vec<Test>,
    pub(super) import_id: Option<fn(&Found) -> String>,
    pub(super) omitted: Vec<&'static str>,
    pub(super) usual: Vec<(&'static str, Value)>,
    pub(super) tidies: Vec<Tidy>,
    pub links: Vec<Link>,
    pub offers: Vec<&'static str>,
    pub holders: Vec<Holder>,
    pub label: Option<fn(&Found) -> String>,
    pub tags_at: Vec<&'static str>,
    pub looked_up_by: Vec<&'static str>,
    pub unread_upstream: Vec<&'static str>,
    pub family: Option<&'static str>,
}

impl Rule {
    pub fn standing(&self) -> Standing {
        match (self.standing, self.lister) {
            (Some(standing @ (Standing::Alternative(_) | Standing::Unlisted(_))), _) => standing,
            (standing, Some(Lister { is_collection: true, .. })) => standing.unwrap_or(Standing::Usual),
            _ => Standing::Unlisted("there is no list of them"),
        }
    }

    pub fn can_list(&self) -> bool {
        self.lister.is_some_and(|it| it.is_collection) && !matches!(self.standing, Some(Standing::Unlisted(_)))
    }

    pub fn is_within(&self, kind: &str) -> bool {
        self.within == Some(kind)
    }

    /// What must be listed first.
    pub(super) fn prerequisites(&self) -> impl Iterator<Item = &'static str> {
        let parents = self.links.iter().filter(|link| link.is_parent).map(|link| link.kind);
        self.within.into_iter().chain(parents).chain(self.consults.iter().copied())
    }
}

pub struct Rules {
    rules: BTreeMap<&'static str, Rule>,
    /// Names that fit no type.
    strays: Vec<&'static str>,
}

impl Rules {
    pub fn of_catalog(catalog: &Catalog) -> Self {
        let mut rules = Self { rules: BTreeMap::new(), strays: Vec::new() };
        for (name, resource) in &catalog.resources {
            let standing = (resource.import_form == Some("")).then_some(Standing::Unlisted("it cannot be imported"));
            let rule = Rule { type_name: Some(*name), lister: resource.lister, standing, ..Rule::default() };
            rules.rules.insert(name.split_once('_').map_or(*name, |(_, kind)| kind), rule);
        }
        (catalog.adoption)(&mut rules);
        rules
    }

    pub fn get(&self, kind: &str) -> Option<&Rule> {
        self.rules.get(kind)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Rule)> {
        self.rules.iter().map(|(kind, rule)| (*kind, rule))
    }

    /// The types that fit any of these patterns, which spaces separate.
    pub fn of(&mut self, patterns: &'static str) -> Selection<'_> {
        let fits = |pattern: &str, kind: &str, rule: &Rule| rule.type_name.is_some() && matches_pattern(pattern, kind);
        let is_stray = |pattern: &&'static str| !self.rules.iter().any(|(kind, rule)| fits(pattern, kind, rule));
        self.strays.extend(patterns.split_whitespace().filter(is_stray));
        let chosen = self
            .rules
            .iter_mut()
            .filter(|(kind, rule)| patterns.split_whitespace().any(|pattern| fits(pattern, kind, rule)));
        Selection(chosen.map(|(_, rule)| rule).collect())
    }

    /// Declares a scope. The attributes of its sightings are passed on to whatever is listed within it.
    pub fn scope(&mut self, name: &'static str, list: List) -> Selection<'_> {
        Selection(vec![self.rules.entry(name).or_default()]).listed_by(list)
    }

    /// Mistakes in the rules. A test asserts that there are none.
    pub fn faults(&self, catalog: &Catalog) -> Vec<String> {
        let mut faults: Vec<_> = self.strays.iter().map(|name| format!("{name}: fits no type")).collect();
        let schema = |kind: &str| Some(catalog.resources.get(self.get(kind)?.type_name?)?.schema());
        let lacks = |kind: &str, path: &str| schema(kind).is_some_and(|it| it.find_nested(path).is_none());
        for (kind, rule) in self.iter() {
            let alternative = if let Standing::Alternative(other) = rule.standing() { Some(other) } else { None };
            let others = rule.links.iter().map(|it| it.kind).chain(rule.holders.iter().map(|it| it.0));
            let unknown = rule.prerequisites().chain(others).chain(alternative).filter(|it| self.get(it).is_none());
            faults.extend(unknown.map(|other| format!("{kind}: names {other}, which is no type or scope")));
            let linked = rule.links.iter().flat_map(|it| [(kind, it.path), (it.kind, it.attribute)]);
            let named = rule.offers.iter().chain(&rule.looked_up_by).map(|path| (kind, *path));
            let undeclared = linked.chain(named).filter(|(kind, path)| lacks(kind, path));
            faults.extend(undeclared.map(|(kind, path)| format!("{kind}.{path}: is not declared")));
        }
        faults
    }
}

/// Some rules, to which each method adds. Lists of names are separated by spaces.
pub struct Selection<'a>(Vec<&'a mut Rule>);

impl Selection<'_> {
    fn each(mut self, change: impl Fn(&mut Rule)) -> Self {
        self.0.iter_mut().for_each(|rule| change(rule));
        self
    }

    fn link(self, link: Link) -> Self {
        self.each(|rule| rule.links.push(link))
    }

    /// Listed once for each object of a type or scope.
    pub fn within(self, kind: &'static str) -> Self {
        self.each(|rule| rule.within = Some(kind))
    }

    /// Listed under each object of `kind`, whose `attribute` the argument `path` holds.
    pub fn under(self, path: &'static str, kind: &'static str, attribute: &'static str) -> Self {
        self.within(kind).part_of(path, kind, attribute).listed()
    }

    /// The same relation, for a type whose objects are all in one list.
    pub fn part_of(self, path: &'static str, kind: &'static str, attribute: &'static str) -> Self {
        self.link(Link { path, kind, attribute, is_parent: true })
    }

    /// A reference that the look of an id does not give away.
    pub fn refers(self, path: &'static str, kind: &'static str, attribute: &'static str) -> Self {
        self.link(Link { path, kind, attribute, is_parent: false })
    }

    /// Only some of the objects that it is listed within can have it.
    pub fn when(self, applies: fn(&Found) -> bool) -> Self {
        self.each(|rule| rule.applies = Some(applies))
    }

    /// The query of the list, given what it is listed within.
    pub fn asking(self, narrowing: Narrowing) -> Self {
        self.each(|rule| rule.narrowing = Some(narrowing))
    }

    /// For a singleton, a link or an entry that the engine can list.
    pub fn listed(self) -> Self {
        self.each(|rule| rule.lister.iter_mut().for_each(|lister| lister.is_collection = true))
    }

    pub fn listed_by(self, list: List) -> Self {
        self.each(|rule| rule.lister = Some(Lister { list, is_collection: true }))
    }

    pub fn on_request(self, reason: &'static str) -> Self {
        self.each(|rule| _ = rule.standing.get_or_insert(Standing::OnRequest(reason)))
    }

    /// A state that has an object under either type has it under both.
    pub fn alternative_to(self, kind: &'static str) -> Self {
        self.each(|rule| rule.standing = Some(Standing::Alternative(kind)))
    }

    pub fn unlisted(self, reason: &'static str) -> Self {
        self.each(|rule| rule.standing = Some(Standing::Unlisted(reason)))
    }

    /// The types and scopes that its hooks look at in the census.
    pub fn consults(self, kinds: &[&'static str]) -> Self {
        self.each(|rule| rule.consults.extend(kinds))
    }

    /// Any other object is someone else's, with all that lies under it.
    pub fn only(self, is_ours: Test) -> Self {
        self.each(|rule| rule.ours.push(is_ours))
    }

    /// The system made such an object for itself. What a user has put under it is still adopted.
    pub fn except(self, is_systems_own: Test) -> Self {
        self.each(|rule| rule.systems_own.push(is_systems_own))
    }

    /// Where upstream does not take the identity's parts joined by `/`.
    pub fn imported_as(self, import_id: fn(&Found) -> String) -> Self {
        self.each(|rule| rule.import_id = Some(import_id))
    }

    /// Arguments that the system chooses. A path that a type lacks is passed over.
    pub fn omits(self, paths: &'static str) -> Self {
        self.each(|rule| rule.omitted.extend(paths.split_whitespace()))
    }

    /// A default that the server has, and the schema does not tell.
    pub fn usually(self, paths: &'static str, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.each(|rule| rule.usual.extend(paths.split_whitespace().map(|path| (path, value.clone()))))
    }

    pub fn tidied_by(self, tidy: Tidy) -> Self {
        self.each(|rule| rule.tidies.push(tidy))
    }

    /// Attributes besides `id` that others refer to.
    pub fn offers(self, attributes: &'static str) -> Self {
        self.each(|rule| rule.offers.extend(attributes.split_whitespace()))
    }

    /// A resource of another `kind` manages the object too, if `holds` says so of its stored attributes.
    pub fn held_by(self, kind: &'static str, holds: fn(&Json, &Found) -> bool) -> Self {
        self.each(|rule| rule.holders.push((kind, holds)))
    }

    /// What to call an object that has no `name`. A part's label follows that of its parent.
    pub fn labelled(self, label: fn(&Found) -> String) -> Self {
        self.each(|rule| rule.label = Some(label))
    }

    /// JSON pointers to a list of tags, or to a map of them.
    pub fn tagged_at(self, pointers: &'static str) -> Self {
        self.each(|rule| rule.tags_at.extend(pointers.split_whitespace()))
    }

    /// One that is not adopted is referred to through the type's data source, with these arguments.
    pub fn looked_up_by(self, arguments: &'static str) -> Self {
        self.each(|rule| rule.looked_up_by.extend(arguments.split_whitespace()))
    }

    /// The file that its resources go into, if that is not named after the first word of the type.
    pub fn filed_under(self, family: &'static str) -> Self {
        self.each(|rule| rule.family = Some(family))
    }

    /// Arguments that upstream's import leaves out of state, so that it would plan to change them.
    pub fn unread_upstream(self, paths: &'static str) -> Self {
        self.each(|rule| rule.unread_upstream.extend(paths.split_whitespace()))
    }
}

/// Whether `text` fits `pattern`, in which `*` stands for any text.
pub fn matches_pattern(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    between.and_then(|text| middle.split('*').try_fold(text, |text, piece| Some(text.split_once(piece)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text_and_nothing_else_is_special() {
        for (pattern, text) in [("*", ""), ("a*", "a"), ("*b*", "abc"), ("a*b*c", "a.b.b.c"), ("[a]?", "[a]?")] {
            assert!(matches_pattern(pattern, text), "{pattern} {text}");
        }
        for (pattern, text) in [("a", "ab"), ("a*a", "a"), ("*b*c*", "cb"), ("a?", "ab")] {
            assert!(!matches_pattern(pattern, text), "{pattern} {text}");
        }
    }
}
