//! Gives a value the exact shape of its schema, so that `==` means "the same to Terraform".

use std::collections::BTreeMap;

use super::{Attribute, Number, Object, Type, Value};

impl Object {
    /// Adds missing attributes, drops foreign ones, sorts sets, and converts between text, numbers
    /// and booleans as Terraform does. What cannot be converted is left for [`Type::accepts`] to find.
    pub fn shape(&self, value: Value) -> Value {
        let Value::Map(mut entries) = value else { return value };
        let shaped = |it: &Attribute| (it.name.clone(), it.shape(entries.remove(&it.name).unwrap_or_default()));
        Value::Map(self.attributes.iter().map(shaped).collect::<BTreeMap<_, _>>())
    }

    /// Every attribute null, and no nested block.
    pub fn blank(&self) -> Value {
        self.shape(Value::empty_object())
    }

    /// Visits this object and each one nested in it, outermost first.
    pub fn walk(&self, value: &mut Value, visit: &mut impl FnMut(&Object, &mut Value)) {
        if !matches!(value, Value::Map(_)) {
            return;
        }
        visit(self, value);
        for attribute in &self.attributes {
            let (Some(nested), Some(child)) = (attribute.ty.object(), value.get_mut(&attribute.name)) else { continue };
            match attribute.ty {
                Type::Object(_) => nested.walk(child, visit),
                _ => child.for_each_child(|element| nested.walk(element, visit)),
            }
            attribute.ty.sort_if_set(child);
        }
    }

    /// The name of the first attribute whose value is not of its type.
    pub fn misfit(&self, value: &Value) -> Option<&str> {
        self.attributes.iter().find(|it| !it.ty.accepts(value.get(&it.name))).map(|it| it.name.as_str())
    }
}

impl Attribute {
    pub fn shape(&self, value: Value) -> Value {
        self.ty.shape(match value {
            Value::Map(_) if self.is_single => Value::List(vec![value]),
            Value::Null if self.is_block => self.ty.zero(),
            other => other,
        })
    }
}

impl Type {
    pub fn shape(&self, value: Value) -> Value {
        match (self, value) {
            (Self::Object(object), value) => object.shape(value),
            (Self::List(element) | Self::Set(element) | Self::Map(element), mut collection) => {
                collection.for_each_child(|child| *child = element.shape(std::mem::take(child)));
                self.sort_if_set(&mut collection);
                collection
            }
            (Self::Integer | Self::Number, Value::String(text)) => {
                Number::parse(&text).map_or(Value::String(text), Value::Number)
            }
            (Self::Bool, Value::String(text)) => {
                text.to_ascii_lowercase().parse().map_or(Value::String(text), Value::Bool)
            }
            (Self::String, value @ (Value::Bool(_) | Value::Number(_))) => Value::String(value.to_string()),
            (_, value) => value,
        }
    }

    pub fn accepts(&self, value: &Value) -> bool {
        match (self, value) {
            (_, Value::Null | Value::Unknown)
            | (Self::Bool, Value::Bool(_))
            | (Self::Integer | Self::Number, Value::Number(_))
            | (Self::String, Value::String(_)) => true,
            (Self::List(element) | Self::Set(element), Value::List(_)) | (Self::Map(element), Value::Map(_)) => {
                value.children().all(|child| element.accepts(child))
            }
            (Self::Object(object), Value::Map(_)) => object.misfit(value).is_none(),
            _ => false,
        }
    }

    pub fn sort_if_set(&self, value: &mut Value) {
        if let (Self::Set(_), Value::List(items)) = (self, value) {
            items.sort();
            // Two unknown elements may yet turn out to differ.
            items.dedup_by(|a, b| a == b && !a.contains_unknown());
        }
    }
}
