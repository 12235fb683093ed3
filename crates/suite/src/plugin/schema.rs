//! A provider's schemas, as its binary tells them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use prost::Message;
use serde_json::{Value, json};

use super::wire;
use crate::value::{entries, is_unknown, items, leaves, text};

#[derive(Clone)]
pub enum Type {
    Bool,
    Number,
    String,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Object(Object),
}

#[derive(Clone)]
pub struct Attribute {
    pub ty: Type,
    pub is_argument: bool,
    pub is_computed: bool,
    pub is_secret: bool,
    pub is_write_only: bool,
    pub is_block: bool,
}

#[derive(Clone, Default)]
pub struct Object(pub BTreeMap<String, Attribute>);

pub struct Schemas {
    pub provider: Object,
    /// Each with its version.
    pub resources: BTreeMap<String, (i64, Object)>,
    pub data_sources: BTreeMap<String, (i64, Object)>,
    pub plans_destroy: bool,
}

impl Schemas {
    pub fn decode(told: wire::Schemas, protocol: u8) -> Result<Self> {
        let object = |schema: wire::Schema| Object::decode(schema.block.unwrap_or_default(), protocol);
        let all = |schemas: BTreeMap<String, wire::Schema>| -> Result<_> {
            schemas.into_iter().map(|(name, schema)| Ok((name, (schema.version, object(schema)?)))).collect()
        };
        Ok(Self {
            provider: object(told.provider.unwrap_or_default())?,
            resources: all(told.resources)?,
            data_sources: all(told.data_sources)?,
            plans_destroy: told.capabilities.is_some_and(|it| it.plan_destroy),
        })
    }

    pub fn resource(&self, kind: &str) -> Result<&Object> {
        Ok(&self.resources.get(kind).with_context(|| format!("the provider has no resource {kind}"))?.1)
    }
}

impl Object {
    fn decode(block: wire::Block, protocol: u8) -> Result<Self> {
        let mut attributes = BTreeMap::new();
        for bytes in block.attributes.iter().map(Vec::as_slice) {
            let told = wire::Attribute::decode(bytes)?;
            let (nested, is_write_only) = match protocol {
                5 => (None, wire::AttributeIn5::decode(bytes)?.write_only),
                _ => wire::AttributeIn6::decode(bytes).map(|it| (it.nested, it.write_only))?,
            };
            let ty = match nested {
                Some(wire::NestedType { attributes, nesting }) => {
                    Self::decode(wire::Block { attributes, blocks: Vec::new() }, protocol)?.nested(nesting)
                }
                None => Type::decode(&serde_json::from_slice(&told.ty)?),
            };
            let (is_argument, is_secret) = (told.required || told.optional, told.sensitive || is_write_only);
            let attribute =
                Attribute { is_argument, is_computed: told.computed, is_secret, is_write_only, ..ty.plain() };
            attributes.insert(told.name, attribute);
        }
        for nested in block.blocks {
            let ty = Self::decode(nested.block.unwrap_or_default(), protocol)?.nested(nested.nesting);
            attributes.insert(nested.name, Attribute { is_block: true, ..ty.plain() });
        }
        Ok(Self(attributes))
    }

    fn nested(self, nesting: i32) -> Type {
        let object = Type::Object(self);
        match nesting {
            2 => Type::List(object.into()),
            3 => Type::Set(object.into()),
            4 => Type::Map(object.into()),
            _ => object,
        }
    }

    /// Gives a value every attribute, each of its type.
    pub fn conform(&self, value: &Value) -> Result<Value> {
        if value.is_null() || is_unknown(value) {
            return Ok(value.clone());
        }
        if let Some((stranger, _)) = entries(value).find(|(name, _)| !self.0.contains_key(*name)) {
            bail!("there is no attribute `{stranger}`");
        }
        let conform = |attribute: &Attribute, value: &Value| match (&attribute.ty, value) {
            (Type::Object(object), Value::Array(blocks)) => object.conform(blocks.first().unwrap_or_default()),
            (Type::List(_) | Type::Set(_), Value::Null) if attribute.is_block => Ok(json!([])),
            (ty, value) => ty.conform(value),
        };
        self.0.iter().map(|(name, it)| Ok((name, conform(it, &value[name]).context(name.clone())?))).collect()
    }

    /// A value without the attributes that this object lacks.
    pub fn known(&self, value: &Value) -> Value {
        let known = |(name, value): (&String, &Value)| {
            let nested = self.0.get(name)?.ty.object();
            Some((name.clone(), nested.map_or_else(|| value.clone(), |nested| nested.known(value))))
        };
        match value {
            Value::Array(items) => items.iter().map(|item| self.known(item)).collect(),
            Value::Object(entries) => entries.iter().filter_map(known).collect(),
            plain => plain.clone(),
        }
    }

    /// The texts in secret attributes.
    pub fn secrets(&self, value: &Value) -> Vec<String> {
        let mut secrets = Vec::new();
        for (name, attribute) in &self.0 {
            let value = &value[name];
            if let Some(nested) = attribute.ty.object() {
                secrets.extend(items(value).iter().chain([value]).flat_map(|it| nested.secrets_if_object(it)));
            } else if attribute.is_secret {
                secrets.extend(leaves(value).into_iter().filter(|it| it.is_string() && !is_unknown(it)).map(text));
            }
        }
        secrets
    }

    fn secrets_if_object(&self, value: &Value) -> Vec<String> {
        if value.is_object() { self.secrets(value) } else { Vec::new() }
    }
}

impl Type {
    fn decode(told: &Value) -> Self {
        let element = || Box::new(Self::decode(&told[1]));
        match told.as_str().or(told[0].as_str()) {
            Some("bool") => Self::Bool,
            Some("number") => Self::Number,
            Some("list") => Self::List(element()),
            Some("set") => Self::Set(element()),
            Some("map") => Self::Map(element()),
            Some("object") => Self::Object(Object(
                entries(&told[1]).map(|(name, ty)| (name.clone(), Self::decode(ty).plain())).collect(),
            )),
            _ => Self::String,
        }
    }

    fn plain(self) -> Attribute {
        Attribute {
            ty: self,
            is_argument: true,
            is_computed: false,
            is_secret: false,
            is_write_only: false,
            is_block: false,
        }
    }

    /// The object that this is, or is a collection of.
    pub fn object(&self) -> Option<&Object> {
        match self {
            Self::Object(object) => Some(object),
            Self::List(element) | Self::Set(element) | Self::Map(element) => element.object(),
            _ => None,
        }
    }

    fn conform(&self, value: &Value) -> Result<Value> {
        Ok(match (self, value) {
            _ if value.is_null() || is_unknown(value) => value.clone(),
            (Self::Bool, Value::Bool(_)) | (Self::Number, Value::Number(_)) => value.clone(),
            (Self::Bool | Self::Number, Value::String(text)) => self.conform(&text.parse()?)?,
            (Self::String, Value::String(_) | Value::Bool(_) | Value::Number(_)) => text(value).into(),
            (Self::List(element) | Self::Set(element), Value::Array(items)) => {
                let mut items = items.iter().map(|item| element.conform(item)).collect::<Result<Vec<_>>>()?;
                if let Self::Set(_) = self {
                    items.sort_by_key(Value::to_string);
                }
                items.into()
            }
            (Self::Map(element), Value::Object(entries)) => {
                entries.iter().map(|(key, entry)| Ok((key, element.conform(entry)?))).collect::<Result<_>>()?
            }
            (Self::Object(object), Value::Object(_)) => object.conform(value)?,
            _ => bail!("{value} is of the wrong type"),
        })
    }

    /// The value that says "none".
    pub fn zero(&self) -> Value {
        match self {
            Self::Bool => json!(false),
            Self::Number => json!(0),
            Self::String => json!(""),
            Self::List(_) | Self::Set(_) => json!([]),
            Self::Map(_) => json!({}),
            Self::Object(_) => Value::Null,
        }
    }

    /// A value that is neither this one nor empty, unless it is `false`. None can be made up for objects.
    pub fn other_than(&self, value: &Value) -> Option<Value> {
        Some(match self {
            Self::Bool => json!(value != true),
            Self::Number => json!(value.as_i64().unwrap_or_default().max(0) + 1),
            Self::String => json!(format!("{}x", value.as_str().unwrap_or_default())),
            Self::List(element) | Self::Set(element) => {
                let more = element.other_than(items(value).last().unwrap_or_default())?;
                items(value).iter().cloned().chain([more]).collect()
            }
            Self::Map(element) => {
                let (key, entry) = entries(value).next().map_or(("x", &Value::Null), |(key, it)| (key.as_str(), it));
                let mut other = if value.is_null() { json!({}) } else { value.clone() };
                other[key] = element.other_than(entry)?;
                other
            }
            Self::Object(_) => return None,
        })
    }
}
