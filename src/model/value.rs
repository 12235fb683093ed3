//! A Terraform value. The schema says whether a list is a set, and a map an object.

use std::collections::BTreeMap;
use std::fmt;

use super::Number;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    #[default]
    Null,
    /// Not known until apply.
    Unknown,
    Bool(bool),
    Number(Number),
    String(String),
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
}

static NULL: Value = Value::Null;

impl Value {
    pub fn empty_object() -> Self {
        Self::Map(BTreeMap::new())
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    /// Null, or what Go calls a zero value: `""`, `0`, `false`, or a collection with no element.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Unknown => false,
            Self::Bool(flag) => !flag,
            Self::Number(number) => *number == Number::Integer(0),
            Self::String(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
        }
    }

    pub fn contains_unknown(&self) -> bool {
        self.is_unknown() || self.children().any(Self::contains_unknown)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// A text or a number as it stands in an id or an address; `""` for anything else.
    pub fn as_id_part(&self) -> String {
        match self {
            Self::String(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            _ => String::new(),
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        if let Self::Number(Number::Integer(integer)) = self { Some(*integer) } else { None }
    }

    /// The elements of a list; none for anything else.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The elements of a list or the values of a map.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let entries = if let Self::Map(entries) = self { Some(entries.values()) } else { None };
        self.items().iter().chain(entries.into_iter().flatten())
    }

    pub fn for_each_child(&mut self, visit: impl FnMut(&mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(visit),
            Self::Map(entries) => entries.values_mut().for_each(visit),
            _ => {}
        }
    }

    /// The element at `index`; null if there is none.
    pub fn at(&self, index: usize) -> &Self {
        self.items().get(index).unwrap_or(&NULL)
    }

    /// The entry called `name`; null if there is none.
    pub fn get(&self, name: &str) -> &Self {
        if let Self::Map(entries) = self { entries.get(name).unwrap_or(&NULL) } else { &NULL }
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        if let Self::Map(entries) = self { entries.get_mut(name) } else { None }
    }

    /// Sets an entry of a map. Any other value is left as it is.
    pub fn set(&mut self, name: &str, value: impl Into<Self>) {
        if let Self::Map(entries) = self {
            entries.insert(name.to_owned(), value.into());
        }
    }

    /// Takes from `other` the entries that are missing or null here.
    pub fn fill_from(&mut self, other: Self) {
        let Self::Map(entries) = other else { return };
        for (name, value) in entries {
            if self.get(&name).is_null() {
                self.set(&name, value);
            }
        }
    }

    pub fn replace_unknowns_with_null(&mut self) {
        if self.is_unknown() {
            *self = Self::Null;
        }
        self.for_each_child(Self::replace_unknowns_with_null);
    }
}

/// As a user would write it in HCL.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Unknown => f.write_str("(known after apply)"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => write!(f, "{text:?}"),
            Self::List(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Map(entries) => {
                let entries: Vec<_> = entries.iter().map(|(name, value)| format!("{name} = {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Number(Number::Integer(integer))
    }
}

impl From<f64> for Value {
    /// The shortest decimal that rounds to the float, which is what its author wrote.
    fn from(float: f64) -> Self {
        Number::parse(&float.to_string()).map_or(Self::Null, Self::Number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
