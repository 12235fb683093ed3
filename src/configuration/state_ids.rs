//! The ids in a local state, in the groups in which a refresh is going to read them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::MAX_STATE_MIB;
use super::state::{Resource, State};
use crate::model::Json;

/// Ids that the objects of one type have in one attribute, and that belong to one collection.
pub struct IdGroup {
    pub type_name: String,
    /// The provider block that manages the objects.
    pub provider: String,
    pub ids: BTreeSet<String>,
    /// If the ids are the objects' own: the attributes that say where one of them is.
    pub address: Vec<(String, String)>,
}

/// All that is kept of an object while the file streams by.
#[derive(Default)]
struct References {
    region: String,
    /// The attributes `id` and `*_id`.
    ids: Vec<(String, String)>,
}

/// `None` if the file is not a state that can be read.
pub fn ids_in_state(file: &Path) -> Option<Vec<IdGroup>> {
    let text = BufReader::new(File::open(file).ok()?.take(MAX_STATE_MIB << 20));
    serde_json::from_reader(text).ok().map(grouped)
}

fn grouped(state: State<References>) -> Vec<IdGroup> {
    let mut groups = BTreeMap::new();
    for (Resource { type_name, provider, .. }, References { region, ids }) in state.objects() {
        for (attribute, id) in ids {
            let (parent, id) = id.rsplit_once('/').unwrap_or(("", id));
            let new = || {
                let address = ids.iter().cloned().chain([("region".to_owned(), region.clone())]);
                let address = address.filter(|(_, value)| attribute == "id" && !value.is_empty()).collect();
                IdGroup { type_name: type_name.clone(), provider: provider.clone(), ids: BTreeSet::new(), address }
            };
            // An id that is in several groups is taken for the first's, so the objects' own come first.
            let key = (type_name, attribute != "id", attribute, provider, region, parent);
            groups.entry(key).or_insert_with(new).ids.insert(id.to_owned());
        }
    }
    groups.into_values().collect()
}

impl<'de> Deserialize<'de> for References {
    fn deserialize<D: Deserializer<'de>>(attributes: D) -> Result<Self, D::Error> {
        attributes.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for References {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object's attributes")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut attributes: A) -> Result<Self, A::Error> {
        while let Some(name) = attributes.next_key::<String>()? {
            if name != "region" && name != "id" && !name.ends_with("_id") {
                attributes.next_value::<IgnoredAny>()?;
                continue;
            }
            match attributes.next_value()? {
                Json::String(region) if name == "region" => self.region = region,
                Json::String(id) if !id.is_empty() => self.ids.push((name, id)),
                _ => {}
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ids_are_grouped_by_attribute_region_and_parent() {
        let resource = |mode, objects: &[Json]| {
            let instances: Vec<_> = objects.iter().map(|it| json!({"attributes": it})).collect();
            json!({"mode": mode, "type": "record", "instances": instances})
        };
        let objects = [
            json!({"id": "z/a", "port_id": "p", "secret": "s", "nested": [{"id": "n"}]}),
            json!({"id": "z/b", "port_id": "q", "other_id": 7}),
            json!({"id": "y/c", "port_id": ""}),
            json!({"id": "z/d", "region": "far"}),
        ];
        let state = json!({"resources": [resource("managed", &objects), resource("data", &[json!({"id": "z/e"})])]});
        let groups = grouped(serde_json::from_value(state).unwrap());
        let ids: Vec<String> = groups.iter().map(|it| it.ids.iter().cloned().collect()).collect();
        assert_eq!(ids, ["c", "ab", "d", "pq"]);
        assert_eq!(json!([groups[2].address, groups[3].address]), json!([[["id", "z/d"], ["region", "far"]], []]));
    }
}
