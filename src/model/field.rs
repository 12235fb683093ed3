//! The typed view of values, through which resources work.

use std::collections::BTreeMap;

use super::{Json, Mismatch, Object, Type, Value};

pub type Map<T = String> = BTreeMap<String, T>;

/// One attribute of a model.
///
/// A collection of plain values reads as `Unknown` while any element is unknown, and leaves out
/// null elements. The framework keeps the original, so nothing is lost by that.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Field<T> {
    #[default]
    Null,
    Unknown,
    Known(T),
}

impl<T> Field<T> {
    pub fn get(&self) -> Option<&T> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    pub fn set(&mut self, value: impl Into<T>) {
        *self = Self::Known(value.into());
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    pub fn is_known(&self) -> bool {
        matches!(self, Self::Known(_))
    }

    /// A copy of the value, or the type's zero value.
    pub fn or_default(&self) -> T
    where
        T: Clone + Default,
    {
        self.get().cloned().unwrap_or_default()
    }
}

impl Field<String> {
    /// The text, or `""`.
    pub fn text(&self) -> &str {
        self.get().map_or("", String::as_str)
    }

    /// The text unless it is empty. Modules often pass `""` to mean "not set".
    pub fn non_empty(&self) -> Option<&str> {
        Some(self.text()).filter(|text| !text.is_empty())
    }
}

impl Field<bool> {
    pub fn is_true(&self) -> bool {
        *self == Self::Known(true)
    }
}

impl<T> Field<Vec<T>> {
    /// The elements, or none.
    pub fn items(&self) -> &[T] {
        self.get().map_or(&[], Vec::as_slice)
    }
}

impl<T: Typed> Field<T> {
    pub fn ty() -> Type {
        T::ty()
    }

    pub fn from_value(value: &Value) -> Self {
        match T::decode(value) {
            Some(known) => Self::Known(known),
            None if value.contains_unknown() => Self::Unknown,
            None => Self::Null,
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Unknown => Value::Unknown,
            Self::Known(known) => known.encode(),
        }
    }
}

impl<T> From<T> for Field<T> {
    fn from(value: T) -> Self {
        Self::Known(value)
    }
}

impl<T> From<Option<T>> for Field<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Known)
    }
}

impl From<&str> for Field<String> {
    fn from(text: &str) -> Self {
        Self::Known(text.to_owned())
    }
}

/// A struct whose fields are attributes. Derive it.
pub trait Model: Sized + Send + Sync + 'static {
    fn schema() -> &'static Object;
    fn from_value(value: &Value) -> Self;
    fn to_value(&self) -> Value;

    /// Every field null.
    fn blank() -> Self {
        Self::from_value(&Value::Null)
    }

    /// The value as the CLI sees it, in which a single block is a list of one.
    fn shaped(&self) -> Value {
        Self::schema().shape(self.to_value())
    }

    /// The body that creates the object: every argument that has a value.
    fn to_json(&self) -> Json {
        Self::schema().creation_json(self.to_value())
    }

    /// The body for an API that takes the whole object again: the same, less what forces replacement.
    fn mutable_json(&self) -> Json {
        Self::schema().mutable_json(self.to_value())
    }

    /// The body for an API that takes only changes; `None` if there are none. A removed argument
    /// is sent as its zero value.
    fn changes_json(&self, prior: &Self) -> Option<Json> {
        Self::schema().changes_json(prior.to_value(), self.to_value())
    }

    /// Takes over what the server says of the *whole* object.
    fn absorb(&mut self, reply: &Json) -> Result<(), Mismatch> {
        *self = Self::from_value(&Self::schema().absorb(self.to_value(), reply)?);
        Ok(())
    }

    fn from_json(reply: &Json) -> Result<Self, Mismatch> {
        let mut model = Self::blank();
        model.absorb(reply)?;
        Ok(model)
    }
}

/// A Rust type that a [`Field`] can hold.
pub trait Typed: Sized {
    fn ty() -> Type;
    fn decode(value: &Value) -> Option<Self>;
    fn encode(&self) -> Value;
}

macro_rules! scalar {
    ($rust:ty, $ty:ident, $pattern:pat => $decoded:expr) => {
        impl Typed for $rust {
            fn ty() -> Type {
                Type::$ty
            }

            fn decode(value: &Value) -> Option<Self> {
                if let $pattern = value { Some($decoded) } else { None }
            }

            fn encode(&self) -> Value {
                self.to_owned().into()
            }
        }
    };
}

scalar!(bool, Bool, Value::Bool(flag) => *flag);
scalar!(i64, Integer, Value::Number(super::Number::Integer(integer)) => *integer);
scalar!(f64, Number, Value::Number(number) => number.nearest_float());
scalar!(String, String, Value::String(text) => text.clone());

impl<T: Typed> Typed for Vec<T> {
    fn ty() -> Type {
        Type::List(Box::new(T::ty()))
    }

    fn decode(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().filter(|item| !item.is_null()).map(T::decode).collect()
    }

    fn encode(&self) -> Value {
        Value::List(self.iter().map(T::encode).collect())
    }
}

impl<T: Typed> Typed for Map<T> {
    fn ty() -> Type {
        Type::Map(Box::new(T::ty()))
    }

    fn decode(value: &Value) -> Option<Self> {
        let Value::Map(entries) = value else { return None };
        let present = entries.iter().filter(|(_, entry)| !entry.is_null());
        present.map(|(key, entry)| Some((key.clone(), T::decode(entry)?))).collect()
    }

    fn encode(&self) -> Value {
        Value::Map(self.iter().map(|(key, entry)| (key.clone(), entry.encode())).collect())
    }
}

impl<M: Model> Typed for M {
    fn ty() -> Type {
        Type::Object(M::schema().clone())
    }

    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::Map(_) => Some(M::from_value(value)),
            // A block that may appear once is a list to Terraform.
            Value::List(items) => items.first().and_then(Self::decode),
            _ => None,
        }
    }

    fn encode(&self) -> Value {
        self.to_value()
    }
}
