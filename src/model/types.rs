//! The type of an attribute.

use super::{Object, Value};

#[derive(Clone)]
pub enum Type {
    Bool,
    /// A number that must be whole and fit 64 bits.
    Integer,
    Number,
    String,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Object(Object),
}

impl Type {
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(element),
            _ => None,
        }
    }

    /// The object that this is, or is a collection of.
    pub fn object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { self.element()?.object() }
    }

    pub fn object_mut(&mut self) -> Option<&mut Object> {
        match self {
            Self::Object(object) => Some(object),
            Self::List(element) | Self::Set(element) | Self::Map(element) => element.object_mut(),
            _ => None,
        }
    }

    pub fn zero(&self) -> Value {
        match self {
            Self::Bool => false.into(),
            Self::Integer | Self::Number => 0.into(),
            Self::String => "".into(),
            Self::List(_) | Self::Set(_) => Value::List(Vec::new()),
            Self::Map(_) => Value::empty_object(),
            Self::Object(_) => Value::Null,
        }
    }
}
