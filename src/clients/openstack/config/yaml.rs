//! The format of clouds.yaml, secure.yaml and clouds-public.yaml.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::keys;

/// serde-saphyr's own limits apply: 64 levels of nesting, 250,000 nodes, and a bound on aliases.
pub fn parse(text: &str) -> Result<Document, String> {
    // A snippet would show the lines around the mistake, passwords included.
    let options = serde_saphyr::options! { with_snippet: false };
    serde_saphyr::from_str_with_options(text, options).map(Option::unwrap_or_default).map_err(|error| {
        // Text copied from a web page often has these, and nobody can see them.
        match text.lines().position(|line| line.contains('\u{a0}')) {
            Some(index) => format!("{error}; line {} has a no-break space, which YAML takes as text", index + 1),
            None => error.to_string(),
        }
    })
}

#[derive(Default, Deserialize)]
pub struct Document {
    #[serde(alias = "Clouds", alias = "CLOUDS")]
    pub clouds: Option<BTreeMap<String, Option<Entry>>>,
    #[serde(rename = "public-clouds", alias = "public_clouds")]
    pub public_clouds: Option<BTreeMap<String, Option<Entry>>>,
}

/// One cloud, profile or region, with its `auth` section folded in.
#[derive(Clone, Default)]
pub struct Entry {
    /// Scalars exactly as they were typed, so that a password such as `0123` or `no` stays text.
    pub values: BTreeMap<String, String>,
    pub regions: Vec<(String, Entry)>,
    /// The same under their keys as typed, such as `auth.username`, since upstream knows one spelling of each.
    pub as_typed: BTreeMap<String, String>,
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping of settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entry, A::Error> {
        let mut entry = Entry::default();
        let mut auth = Entry::default();
        let mut names = Vec::new();
        while let Some(typed) = map.next_key::<String>()? {
            match typed.trim().to_lowercase().replace('-', "_").as_str() {
                "auth" => {
                    auth = map.next_value::<Option<Entry>>()?.unwrap_or_default();
                    entry.as_typed.extend(auth.as_typed.iter().map(|(key, it)| (format!("{typed}.{key}"), it.clone())));
                }
                "regions" => {
                    let regions: Option<Vec<Region>> = map.next_value()?;
                    entry.regions = regions.into_iter().flatten().map(|Region(name, values)| (name, values)).collect();
                }
                "region_name" => {
                    names = listed_names(&map.next_value()?);
                    entry.as_typed.extend(names.first().map(|name| (typed, name.clone())));
                }
                "auth_methods" => {
                    let methods = listed_names(&map.next_value()?).join(",");
                    entry.values.extend((!methods.is_empty()).then(|| ("auth_methods".to_owned(), methods)));
                }
                key if key == "profile" || keys::is_known_in_file(key) => {
                    let value = map.next_value::<Option<String>>()?.filter(|value| !value.trim().is_empty());
                    entry.as_typed.extend(value.clone().map(|value| (typed, value)));
                    entry.values.extend(value.map(|value| (key.to_owned(), value)));
                }
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        entry.values.extend(auth.values);
        let region = names.first().or(entry.regions.first().map(|(name, _)| name));
        entry.values.extend(region.map(|name| ("region_name".to_owned(), name.clone())));
        Ok(entry)
    }
}

/// A list, or names with commas between them.
fn listed_names(value: &Value) -> Vec<String> {
    match value {
        Value::Null | Value::Object(_) => Vec::new(),
        Value::Array(names) => names.iter().flat_map(listed_names).collect(),
        Value::String(names) => {
            names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Into::into).collect()
        }
        other => vec![other.to_string()],
    }
}

/// An item of `regions`: a name, or a mapping of `name` and `values`.
struct Region(String, Entry);

impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RegionVisitor)
    }
}

struct RegionVisitor;

impl<'de> Visitor<'de> for RegionVisitor {
    type Value = Region;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a region's name, or a mapping with `name` and `values`")
    }

    fn visit_str<E>(self, name: &str) -> Result<Region, E> {
        Ok(Region(name.trim().to_owned(), Entry::default()))
    }

    fn visit_u64<E>(self, name: u64) -> Result<Region, E> {
        Ok(Region(name.to_string(), Entry::default()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Region, A::Error> {
        #[derive(Deserialize)]
        struct Described {
            name: String,
            values: Option<Entry>,
        }
        let Described { name, values } = Described::deserialize(serde::de::value::MapAccessDeserializer::new(map))?;
        Ok(Region(name.trim().to_owned(), values.unwrap_or_default()))
    }
}
