//! Finding every object that a login has, and the arguments that describe each: the work behind `tetra adopt`.
//!
//! The engine lists any collection. A provider's [`Rules`] add what only it knows: which type lies under which, what
//! the system made for itself, and which values go without saying.

mod census;
mod draft;
mod rules;

pub use census::{Census, Failure, Found, Verdict};
pub use draft::Draft;
use futures_util::future::BoxFuture;
pub use rules::{Link, Rule, Rules, Standing, matches_pattern};

use super::{Call, Result};
use crate::model::{Json, Value};

/// Private entry: this read is not for any state.
const ONLY_LOOKING: &str = "only_looking";

/// One object of a list.
pub struct Sighting {
    /// Its identity, and whatever other attributes the list tells.
    pub value: Value,
    /// As the server shows it.
    pub json: Json,
}

/// Where to list.
pub struct Place<'a> {
    /// The attributes that name the collection, such as a parent's id.
    pub scope: &'a Value,
    pub query: Vec<(String, String)>,
    pub call: &'a Call,
}

pub type Listing<'a> = BoxFuture<'a, Result<Vec<Sighting>>>;
pub type List = for<'a> fn(Place<'a>) -> Listing<'a>;

/// How a type lists its objects.
#[derive(Clone, Copy)]
pub struct Lister {
    pub list: List,
    /// Otherwise it lists only where a rule says so: a setting exists whether or not anyone has made it.
    pub is_collection: bool,
}

impl Sighting {
    /// With these attributes, of an object that the list has nothing more to say about.
    pub fn with<'a>(attributes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let value = Value::Map(attributes.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect());
        Self { value, json: Json::Null }
    }
}

impl Call {
    /// Whether the result of this read is thrown away, so that it must make nothing, not even a token for an output.
    pub fn is_only_looking(&self) -> bool {
        self.recall(ONLY_LOOKING).unwrap_or_default()
    }
}
