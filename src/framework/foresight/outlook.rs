//! What an object needs, offers and takes, in terms that no provider is part of.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Empty where the login decides.
    pub project: String,
    pub region: String,
}

/// Something that an object refers to.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thing {
    /// A noun, such as `key pair`.
    pub kind: String,
    pub place: Place,
    pub key: Key,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Id(String),
    /// One that no other thing may have.
    Name(String),
    NameOrId(String),
    /// Not known until apply.
    Unknown,
}

impl Key {
    pub fn text(&self) -> &str {
        match self {
            Self::Id(text) | Self::Name(text) | Self::NameOrId(text) => text,
            Self::Unknown => "",
        }
    }

    /// Completes "No image …".
    pub(super) fn predicate(&self) -> String {
        match self {
            Self::Id(id) => format!("has the id {id:?}"),
            Self::Name(name) => format!("is named {name:?}"),
            other => format!("has the name or id {:?}", other.text()),
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Amount {
    Fixed(i64),
    /// One of the numbers among a thing's facts.
    Of(Thing, String),
}

impl Thing {
    pub fn fact(&self, name: &str) -> Amount {
        Amount::Of(self.clone(), name.to_owned())
    }
}

/// One quota.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meter {
    /// Such as `compute quota`. It is also the kind that a type offers which may raise it.
    pub family: String,
    /// The API's own.
    pub name: String,
    pub place: Place,
}

/// An object's part in a quota.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Use {
    pub meter: Meter,
    /// The project that is charged, if the object names one.
    pub owner: String,
    pub amount: Amount,
    /// Deleting the object does not free it.
    pub outlives: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need {
    /// The attribute to blame.
    pub path: String,
    pub test: Test,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Test {
    Exists(Thing),
    /// `problem` is a sentence without its full stop, in which `{have}` and `{want}` stand for the numbers.
    AtLeast {
        have: Amount,
        want: Amount,
        problem: String,
    },
    Room {
        meter: Meter,
        takes: Vec<Use>,
        frees: Vec<Use>,
    },
}

impl Need {
    pub fn things(&self) -> Vec<&Thing> {
        fn thing(amount: &Amount) -> Option<&Thing> {
            if let Amount::Of(thing, _) = amount { Some(thing) } else { None }
        }
        match &self.test {
            Test::Exists(thing) => vec![thing],
            Test::AtLeast { have, want, .. } => [have, want].into_iter().filter_map(thing).collect(),
            Test::Room { .. } => Vec::new(),
        }
    }

    pub fn room(meter: &Meter, takes: &[Use], frees: &[Use]) -> Self {
        let on_meter = |uses: &[Use]| uses.iter().filter(|it| it.meter == *meter).cloned().collect();
        let test = Test::Room { meter: meter.clone(), takes: on_meter(takes), frees: on_meter(frees) };
        Self { path: String::new(), test }
    }
}

/// What creating or changing an object brings about that others may need.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer {
    pub kind: &'static str,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Only what refers to its future id.
    FutureId,
    Text(String),
    /// Its name is not known yet.
    AnyName,
    Everything,
}

impl Offer {
    pub fn may_be(&self, thing: &Thing) -> bool {
        self.kind == thing.kind
            && match (&self.reach, &thing.key) {
                (Reach::Everything, _) | (_, Key::Unknown) => true,
                (Reach::FutureId, _) | (Reach::AnyName, Key::Id(_)) => false,
                (Reach::AnyName, _) => true,
                (Reach::Text(text), key) => text.trim() == key.text().trim(),
            }
    }
}

#[derive(Default)]
pub(super) struct Outlook {
    pub needs: Vec<Need>,
    pub offers: Vec<Offer>,
    pub uses: Vec<Use>,
    /// The change in place erases data.
    pub erases: bool,
}

impl Outlook {
    /// What deleting the object frees.
    pub fn frees(&self) -> Vec<Use> {
        self.uses.iter().filter(|it| !it.outlives).cloned().collect()
    }
}
