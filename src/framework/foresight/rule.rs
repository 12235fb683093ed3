//! How a provider says what a type needs, offers and takes.

use super::outlook::{Need, Offer, Outlook, Reach, Test, Use};
use super::{Amount, Key, Meter, Place, Thing};
use crate::framework::Catalog;
use crate::model::Value;

/// Makes a key of a text, as `Key::Id` does.
pub type By = fn(String) -> Key;

/// A path, with the kind of thing that it names.
pub type Reference = (&'static str, &'static str, By);

/// The attributes in which an object may name the project that it is charged to.
const OWNERS: [&str; 2] = ["tenant_id", "project_id"];

/// A path is dotted, and leads through every item of a list.
#[derive(Clone, Copy)]
pub struct Rule {
    pub type_name: &'static str,
    pub refers: &'static [Reference],
    /// Filled in from [`super::Seer::common_references`].
    pub in_common: &'static [Reference],
    /// By kind.
    pub offers: &'static [(&'static str, Offered)],
    /// By the family and the name of the quota.
    pub takes: &'static [(&'static str, &'static str, Share)],
    /// Adds what the lists cannot say.
    pub more: fn(&mut Sketch),
}

pub enum Offered {
    /// A thing that is only referred to by the id that it gets.
    Nameless,
    /// A thing that goes by this attribute.
    As(&'static str),
    /// Access to, or more of, any thing of the kind.
    Any,
}

pub enum Share {
    One,
    /// The number in this attribute.
    Size(&'static str),
    /// One for each item of this list.
    Each(&'static str),
    /// One, unless this attribute brings an existing one along.
    OneUnless(&'static str),
}

/// One object's outlook, while a rule draws it.
pub struct Sketch<'a> {
    /// As configured if it is yet to be created, and otherwise as stored or planned.
    pub object: &'a Value,
    /// Null if it is yet to be created.
    pub prior: &'a Value,
    place: Place,
    outlook: Outlook,
}

impl Rule {
    pub const fn of(type_name: &'static str) -> Self {
        Self { type_name, refers: &[], in_common: &[], offers: &[], takes: &[], more: |_| {} }
    }

    /// An object that exists needs only what its changed attributes refer to.
    pub(super) fn outlook(&self, object: &Value, prior: &Value, place: Place) -> Outlook {
        let mut sketch = Sketch { object, prior, place, outlook: Outlook::default() };
        for (path, kind, by) in self.in_common.iter().chain(self.refers) {
            sketch.refer(path, kind, *by);
        }
        for (family, name, share) in self.takes {
            let amount = match share {
                Share::One => Some(1),
                Share::Size(attribute) => object.get(attribute).as_integer(),
                Share::Each(list) => object.get(list).items().len().try_into().ok(),
                Share::OneUnless(attribute) => sketch.makes_its_own(object.get(attribute)).then_some(1),
            };
            amount.into_iter().for_each(|amount| sketch.take(family, name, Amount::Fixed(amount)));
        }
        (self.more)(&mut sketch);
        let is_changed = |need: &Need| {
            let attribute = need.path.split('.').next().unwrap_or_default();
            prior.is_null() || prior.get(attribute) != object.get(attribute)
        };
        sketch.outlook.needs.retain(is_changed);
        Outlook { offers: self.offers_of(object, prior), ..sketch.outlook }
    }

    fn offers_of(&self, object: &Value, prior: &Value) -> Vec<Offer> {
        let offer = |(kind, offered): &(&'static str, Offered)| {
            let reach = match offered {
                Offered::Any => Reach::Everything,
                Offered::As(name) if object.get(name) != prior.get(name) => match object.get(name) {
                    Value::String(text) => Reach::Text(text.clone()),
                    Value::Unknown => Reach::AnyName,
                    _ => Reach::FutureId,
                },
                _ if prior.is_null() => Reach::FutureId,
                _ => return None,
            };
            Some(Offer { kind, reach })
        };
        self.offers.iter().filter_map(offer).collect()
    }

    fn attributes(&self) -> impl Iterator<Item = &'static str> {
        let offered =
            self.offers.iter().filter_map(|(_, it)| if let Offered::As(name) = it { Some(*name) } else { None });
        let counted = self.takes.iter().filter_map(|(.., share)| match share {
            Share::One => None,
            Share::Size(name) | Share::Each(name) | Share::OneUnless(name) => Some(*name),
        });
        self.refers.iter().map(|(path, ..)| *path).chain(offered).chain(counted)
    }
}

impl Catalog {
    /// What the rules name that no schema has.
    pub(in crate::framework) fn faults_of_rules(&self) -> Vec<String> {
        let is_declared = |rule: &Rule, path: &str| {
            self.resources
                .get(rule.type_name)
                .is_some_and(|it| path.is_empty() || it.schema().find_nested(path).is_some())
        };
        let faults = |rule: &'static Rule| {
            let undeclared = rule.attributes().chain([""]).filter(move |path| !is_declared(rule, path));
            undeclared.map(|path| format!("{}.{path}: is named in a foresight rule but not declared", rule.type_name))
        };
        self.seer.iter().flat_map(|seer| seer.rules()).flat_map(faults).collect()
    }
}

impl Sketch<'_> {
    /// The thing that `value` names; `None` if it names none.
    pub fn thing(&self, kind: &str, value: &Value, by: By) -> Option<Thing> {
        let key = match value {
            Value::Unknown => Key::Unknown,
            Value::String(text) if !text.is_empty() => by(text.clone()),
            _ => return None,
        };
        Some(Thing { kind: kind.to_owned(), place: self.place.clone(), key })
    }

    pub fn need(&mut self, path: &str, thing: &Thing) {
        self.outlook.needs.push(Need { path: path.to_owned(), test: Test::Exists(thing.clone()) });
    }

    /// Needs each thing that `path` names, and gives the first. A number in the path picks one item of a list.
    pub fn refer(&mut self, path: &str, kind: &str, by: By) -> Option<Thing> {
        let mut named = Vec::new();
        collect(self.object, &path.split('.').collect::<Vec<_>>(), &mut named);
        let things: Vec<_> = named.into_iter().filter_map(|value| self.thing(kind, value, by)).collect();
        things.iter().for_each(|thing| self.need(path, thing));
        things.into_iter().next()
    }

    /// `problem` is a sentence without its full stop, in which `{have}` and `{want}` stand for the numbers.
    pub fn need_at_least(&mut self, path: &str, have: Amount, want: Amount, problem: impl Into<String>) {
        let test = Test::AtLeast { have, want, problem: problem.into() };
        self.outlook.needs.push(Need { path: path.to_owned(), test });
    }

    pub fn take(&mut self, family: &str, name: &str, amount: Amount) {
        self.charge(family, name, amount, false);
    }

    /// As [`Self::take`], for what may `outlive` the object.
    pub fn charge(&mut self, family: &str, name: &str, amount: Amount, outlives: bool) {
        let meter = Meter { family: family.to_owned(), name: name.to_owned(), place: self.place.clone() };
        let named = OWNERS.iter().map(|name| self.object.get(name)).find(|it| !it.is_empty());
        // One that is not known yet is a new project, and so not the login's.
        let owner = named.map_or("", |it| it.as_str().unwrap_or("?")).to_owned();
        self.outlook.uses.push(Use { meter, owner, amount, outlives });
    }

    /// Whether the object counts as making a part that it could be `given`. State shows the two cases alike, and
    /// to free too much only ever withholds a warning.
    pub fn makes_its_own(&self, given: &Value) -> bool {
        given.is_empty() || !self.prior.is_null()
    }

    /// The change in place erases data if one of these attributes changes.
    pub fn erases_with(&mut self, attributes: &[&str]) {
        self.outlook.erases = attributes.iter().any(|name| self.prior.get(name) != self.object.get(name));
    }
}

fn collect<'a>(value: &'a Value, steps: &[&str], found: &mut Vec<&'a Value>) {
    match (value, steps) {
        (Value::List(items), [step, rest @ ..]) if step.parse::<usize>().is_ok() => {
            step.parse().ok().and_then(|index: usize| items.get(index)).inspect(|item| collect(item, rest, found));
        }
        (Value::List(items), _) => items.iter().for_each(|item| collect(item, steps, found)),
        (Value::Map(_), [step, rest @ ..]) => collect(value.get(step), rest, found),
        _ => found.push(value),
    }
}
