//! The one order of precedence, and a record of which value won.

use std::collections::BTreeMap;
use std::fmt;
use std::mem::discriminant;

use super::clouds::Section;
use super::keys::{self, Key, Role};
use super::{Block, Environment, mistake};
use crate::transport::tls::Pem;
use crate::transport::url::{self, Url};
use crate::transport::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Block,
    Variable(&'static str),
    /// The file, and the place in it.
    File(String),
    Default,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Block => "the provider block",
            Self::Variable(name) => name,
            Self::File(place) => place,
            Self::Default => "the default",
        })
    }
}

/// A setting that is in effect, fit to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effective {
    pub name: String,
    /// Masked if it is secret.
    pub value: String,
    pub origin: Origin,
    /// Weaker sources that say something else.
    pub overrides: Vec<Origin>,
}

#[derive(Clone)]
pub struct Value {
    pub key: &'static Key,
    pub text: String,
    pub origin: Origin,
    /// Lower is stronger.
    pub rank: usize,
}

pub struct Layers {
    /// The strongest first.
    values: Vec<Value>,
    pub effective: Vec<Effective>,
}

impl Layers {
    pub fn new(block: &Block, environment: &Environment, sections: &[Section]) -> Self {
        let from_block = |key: &Key| Some((block.settings.get(key.name)?.clone(), Origin::Block));
        let from_variable = |key: &Key| {
            key.variables.iter().find_map(|name| Some((environment.variable(name)?.to_owned(), Origin::Variable(name))))
        };
        let mut layers = Self { values: Vec::new(), effective: Vec::new() };
        layers.push(from_block);
        layers.push(|key| from_variable(key).filter(|_| key.role == Role::Connection));
        for section in sections {
            layers.push(|key| {
                let text = key.aliases.iter().chain([&key.name]).find_map(|name| section.entry.values.get(*name))?;
                // In a file, `cloud` names a profile.
                (key != keys::CLOUD).then(|| (text.clone(), section.origin()))
            });
        }
        layers.push(|key| from_variable(key).filter(|_| key.role != Role::Connection));
        layers
    }

    /// Values that are all equally strong.
    pub fn of(values: Vec<Value>) -> Self {
        Self { values, effective: Vec::new() }
    }

    fn push(&mut self, source: impl Fn(&Key) -> Option<(String, Origin)>) {
        let rank = self.values.last().map_or(0, |value| value.rank + 1);
        let value = |key: &&'static Key| {
            let (text, origin) = source(key)?;
            Some(Value { rank, ..Value::new(key, &text, origin)? })
        };
        self.values.extend(keys::ALL.iter().filter_map(value));
    }

    /// The strongest value of any of `keys`. Within one source the earlier key wins.
    pub fn peek(&self, keys: &[&'static Key]) -> Option<&Value> {
        let first_of = |key: &&Key| self.values.iter().find(|value| value.key == *key);
        keys.iter().filter_map(first_of).min_by_key(|value| value.rank)
    }

    /// As [`Self::peek`], and records the value as being in effect.
    pub fn take(&mut self, keys: &[&'static Key]) -> Option<Value> {
        let value = self.peek(keys)?.clone();
        let differs =
            |other: &&Value| other.origin != value.origin && other.rank > value.rank && other.text != value.text;
        let rivals = self.values.iter().filter(|other| keys.contains(&other.key)).filter(differs);
        let overrides = rivals.map(|other| other.origin.clone()).collect();
        let value = self.filled_in(&value);
        self.record(Effective {
            name: value.key.name.to_owned(),
            value: value.shown(),
            origin: value.origin.clone(),
            overrides,
        });
        Some(value)
    }

    /// What [`Self::take`] gave for `keys`, if it was asked.
    pub fn taken(&self, keys: &[&'static Key]) -> Option<Value> {
        let value = self.peek(keys)?;
        self.effective.iter().any(|it| it.name == value.key.name).then(|| self.filled_in(value))
    }

    /// The strongest value of `keys` in the source that `other` is from. A cloud's files are one source.
    pub fn beside(&self, other: &Value, keys: &[&Key]) -> Option<Value> {
        let is_beside = |value: &&Value| discriminant(&value.origin) == discriminant(&other.origin);
        self.values.iter().filter(is_beside).find(|value| keys.contains(&value.key)).map(|value| self.filled_in(value))
    }

    /// One line for each setting in effect so far.
    pub fn lines(&self) -> String {
        let line = |setting: &Effective| format!("  {} = {} (from {})", setting.name, setting.value, setting.origin);
        self.effective.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn filled_in(&self, value: &Value) -> Value {
        let is_template = matches!(value.origin, Origin::File(_)) && value.key.role != Role::Secret;
        Value { text: if is_template { self.fill_in(&value.text) } else { value.text.clone() }, ..value.clone() }
    }

    pub fn text(&mut self, key: &'static Key) -> Option<String> {
        self.take(&[key]).map(|value| value.text)
    }

    pub fn text_or(&mut self, key: &'static Key, default: &str) -> String {
        self.text(key).unwrap_or_else(|| {
            self.note(key.name, default, Origin::Default);
            default.to_owned()
        })
    }

    pub fn flag(&mut self, key: &'static Key, default: bool) -> Result<bool> {
        let given = self.take(&[key]);
        self.note(key.name, &default.to_string(), Origin::Default);
        given.map_or(Ok(default), |value| value.flag())
    }

    pub fn note(&mut self, name: &str, value: &str, origin: Origin) {
        self.record(Effective { name: name.to_owned(), value: value.to_owned(), origin, overrides: Vec::new() });
    }

    fn record(&mut self, setting: Effective) {
        if !self.effective.iter().any(|known| known.name == setting.name) {
            self.effective.push(setting);
        }
    }

    /// Replaces `{region_name}` and the like, as clouds.yaml allows.
    pub fn fill_in(&self, text: &str) -> String {
        let mut known = BTreeMap::new();
        for value in self.values.iter().rev().filter(|value| value.key.role != Role::Secret && value.key != keys::KEY) {
            known.extend(value.key.aliases.iter().chain([&value.key.name]).map(|name| (*name, value.text.as_str())));
        }
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some([*known.get(name)?, rest])) {
                Some(parts) if filled.len() < LONGEST_FILLED_IN => filled.extend(parts),
                _ => filled.extend(["{", piece]),
            }
        }
        filled
    }
}

/// Keeps values that quote each other from multiplying.
const LONGEST_FILLED_IN: usize = 8 << 10;

impl Section {
    pub fn origin(&self) -> Origin {
        Origin::File(format!("{} ({})", self.path.display(), self.place))
    }
}

impl Value {
    /// `None` if `text` is empty, which counts as unset.
    pub fn new(key: &'static Key, text: &str, origin: Origin) -> Option<Self> {
        // A password or a chosen secret may really begin or end with a space.
        let is_verbatim = [keys::PASSWORD, keys::CREDENTIAL_SECRET].contains(&key);
        let kept = if is_verbatim { text } else { text.trim() };
        (!text.trim().is_empty()).then(|| Self { key, text: kept.to_owned(), origin, rank: 0 })
    }

    pub fn with_origin(&self) -> String {
        format!("{} (from {})", self.shown(), self.origin)
    }

    pub fn flag(&self) -> Result<bool> {
        match self.text.to_lowercase().as_str() {
            "true" | "t" | "yes" | "y" | "on" | "1" => Ok(true),
            "false" | "f" | "no" | "n" | "off" | "0" => Ok(false),
            "all" if self.key == keys::SYSTEM_SCOPE => Ok(true),
            _ => Err(self.refuse("it must be true or false")),
        }
    }

    pub fn url(&self) -> Result<Url> {
        url::parse(&self.text).map_err(|error| self.refuse(&error.message))
    }

    pub fn pem(self) -> Pem {
        Pem::new(format!("`{}` (from {})", self.key.name, self.origin), self.text)
    }

    pub fn refuse(&self, cause: &str) -> Error {
        mistake(format!("`{}` is {:?} (from {}): {cause}", self.key.name, self.shown(), self.origin))
    }

    fn shown(&self) -> String {
        let is_pem = [keys::CACERT, keys::CERT, keys::KEY].contains(&self.key) && Pem::is_inline(&self.text);
        match self.key.role {
            Role::Secret => "********".to_owned(),
            _ if is_pem => "(PEM text)".to_owned(),
            _ => url::without_password(&self.text),
        }
    }
}
