//! `etcd_key_range`, and the two arguments that bound a range.

use super::payload::Stored;
use super::{Cx, json_id};
use crate::clients::etcd::{Client, KeyRange};
use crate::framework::prelude::*;
use crate::planning::etcd::ranges;

const ID_MEMBERS: [&str; 2] = ["Key", "RangeEnd"];

/// A range of keys.
#[derive(Model)]
pub struct Bounds {
    /// The first key of the range.
    #[tf(required, non_empty)]
    pub key: Field<String>,
    /// The key at which the range ends, itself excluded. `"\u0000"` means no upper bound.
    #[tf(required, non_empty)]
    pub range_end: Field<String>,
}

impl Bounds {
    pub fn from_id(id: &str) -> Result<Self> {
        let id = json_id::Decoded::new(id, ID_MEMBERS, &[])?;
        let [key, range_end] = ID_MEMBERS.map(|member| id.get(member));
        Ok(Self { key, range_end })
    }

    pub fn id(&self) -> String {
        json_id::encode(ID_MEMBERS, [self.key.text(), self.range_end.text()])
    }

    pub fn range(&self) -> KeyRange {
        KeyRange::new(self.key.text(), self.range_end.text())
    }

    pub fn validate(&self, path: &str, diagnostics: &mut Diagnostics) {
        if let (Some(key), Some(end)) = (self.key.non_empty(), self.range_end.non_empty())
            && let Some(problem) = ranges::why_empty(key, end)
        {
            diagnostics.warn(path, "A range holds no key", problem);
        }
    }
}

/// Reads all keys in a range, as they were at one revision.
#[derive(Model)]
pub struct KeyRangeLookup {
    /// The range, as JSON.
    id: Field<String>,
    #[tf(flatten)]
    bounds: Bounds,
    /// The keys, sorted by their bytes.
    results: Field<Vec<Found>>,
}

/// One key in the range.
#[derive(Model)]
struct Found {
    /// The key's full name.
    key: Field<String>,
    #[tf(flatten)]
    stored: Stored,
}

impl DataSource for KeyRangeLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("etcd_key_range", Upstream::Sdk, "index/getKeyRange");

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.bounds.validate("range_end", diagnostics);
    }

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let entries = cx.client.snapshot(&self.bounds.range()).await?.entries.into_iter();
        let found = entries
            .map(|entry| Found { key: String::from_utf8_lossy(&entry.key).into_owned().into(), stored: entry.into() });
        self.results = Field::Known(found.collect());
        self.id.set(self.bounds.id());
        Ok(())
    }
}
