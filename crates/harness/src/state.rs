//! The state file, read directly.

use std::collections::BTreeMap;

use serde_json::Value;

/// A state file. Addresses are written as the CLI prints them: `etcd_key.a`, `data.etcd_key.b["x"]`, `module.m.…`.
#[derive(Clone, Debug, Default)]
pub struct State {
    text: String,
    document: Value,
    instances: BTreeMap<String, Value>,
}

impl State {
    pub(crate) fn parse(text: String) -> Self {
        let document = if text.is_empty() { Value::Null } else { serde_json::from_str(&text).unwrap() };
        let instances = items(&document["resources"])
            .flat_map(|resource| items(&resource["instances"]).map(move |one| (address(resource, one), one.clone())))
            .collect();
        Self { text, document, instances }
    }

    /// The file as it is on disk.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn addresses(&self) -> Vec<&str> {
        self.instances.keys().map(String::as_str).collect()
    }

    /// The addresses of resources, without data sources.
    pub fn managed(&self) -> Vec<&str> {
        let is_data = |address: &str| address.starts_with("data.") || address.contains(".data.");
        self.addresses().into_iter().filter(|address| !is_data(address)).collect()
    }

    pub fn has(&self, address: &str) -> bool {
        self.instances.contains_key(address)
    }

    /// The whole record, with `attributes`, `schema_version`, `private`, `identity` and so on.
    #[track_caller]
    pub fn instance(&self, address: &str) -> &Value {
        let Some(instance) = self.instances.get(address) else {
            panic!("{address} is not in the state, which has {:?}", self.addresses())
        };
        instance
    }

    /// The value at a path such as `name`, `network.0.id` or `tags.#` (a length). A missing map key or item is null.
    #[track_caller]
    pub fn get(&self, address: &str, path: &str) -> Value {
        let attributes = &self.instance(address)["attributes"];
        let name = path.split('.').next().unwrap_or(path);
        assert!(attributes.get(name).is_some(), "{address} has no attribute {name}");
        lookup(attributes, path).unwrap_or_default()
    }

    #[track_caller]
    pub fn string(&self, address: &str, path: &str) -> String {
        match self.get(address, path) {
            Value::String(text) => text,
            other => panic!("{address}.{path} is {other}, not a string"),
        }
    }

    #[track_caller]
    pub fn id(&self, address: &str) -> String {
        self.string(address, "id")
    }

    pub fn output(&self, name: &str) -> Value {
        self.document["outputs"][name]["value"].clone()
    }

    #[track_caller]
    pub fn is_tainted(&self, address: &str) -> bool {
        self.instance(address)["status"] == "tainted"
    }

    /// The text of this state with some instances forgotten.
    pub(crate) fn without(&self, addresses: &[&str]) -> String {
        let mut document = self.document.clone();
        for resource in document["resources"].as_array_mut().into_iter().flatten() {
            let kept = items(&resource["instances"]).filter(|one| !addresses.contains(&&*address(resource, one)));
            resource["instances"] = kept.cloned().collect();
        }
        document.to_string()
    }
}

pub(crate) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn address(resource: &Value, instance: &Value) -> String {
    let text = |key: &str| resource[key].as_str().unwrap_or_default();
    let module = resource["module"].as_str().map(|module| format!("{module}.")).unwrap_or_default();
    let mode = if text("mode") == "managed" { String::new() } else { format!("{}.", text("mode")) };
    let index = instance.get("index_key").map(|key| format!("[{key}]")).unwrap_or_default();
    let deposed = instance.get("deposed").map(|key| format!(" (deposed {key})")).unwrap_or_default();
    format!("{module}{mode}{}.{}{index}{deposed}", text("type"), text("name"))
}

/// Follows a dotted path. Map keys may themselves hold dots.
pub(crate) fn lookup(value: &Value, path: &str) -> Option<Value> {
    let child = |key: &str| match value {
        Value::Array(list) => list.get(key.parse::<usize>().ok()?),
        other => other.get(key),
    };
    match value {
        Value::Array(list) if path == "#" => Some(list.len().into()),
        Value::Object(map) if path == "#" => Some(map.len().into()),
        _ => child(path)
            .cloned()
            .or_else(|| path.match_indices('.').find_map(|(dot, _)| lookup(child(&path[..dot])?, &path[dot + 1..]))),
    }
}

/// What a value must be. Anything that converts to JSON, such as `"a"`, `3` or `json!([..])`, means "equal to this".
#[derive(Clone, Debug)]
pub enum Matcher {
    Equals(Value),
    Null,
    /// Neither null nor an empty string, list or map.
    NotEmpty,
    /// A string with this text in it, or a list or set with this item.
    Contains(Value),
}

impl<T: Into<Value>> From<T> for Matcher {
    fn from(value: T) -> Self {
        Self::Equals(value.into())
    }
}

impl Matcher {
    pub fn contains(part: impl Into<Value>) -> Self {
        Self::Contains(part.into())
    }

    pub(crate) fn accepts(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Equals(wanted), _) => wanted == value,
            (Self::Null, _) => value.is_null(),
            (Self::NotEmpty, _) => !value.is_null() && value != "" && lookup(value, "#") != Some(0.into()),
            (Self::Contains(Value::String(part)), Value::String(text)) => text.contains(part),
            (Self::Contains(item), _) => items(value).any(|found| found == item),
        }
    }
}
