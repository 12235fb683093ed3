//! A data source that searches a collection.

use super::{Cx, Regional, id_of, scalars};
use crate::clients::openstack::{Collection, Kind};
use crate::framework::prelude::*;

const MOST_IDS_SHOWN: usize = 10;

/// The parameters of a list call.
pub type Query = Vec<(String, String)>;

/// Gives a declaration with a [`super::Base`] its search. Its arguments are the filters:
///
/// ```ignore
/// impl Lookup for GroupLookup {
///     const KIND: Kind = keystone::GROUPS;
/// }
///
/// lookup_data_source!(GroupLookup, "openstack_identity_group_v3");
/// ```
pub trait Lookup: Model {
    const KIND: Kind;

    /// Override to choose a microversion, or to name a parent.
    fn collection(&self, cx: &Cx) -> impl Future<Output = Result<Collection>> + Send {
        self.collection_of(cx, Self::KIND)
    }

    /// Every argument that is sent and is a text, number or flag, under its name on the wire.
    fn query(&self) -> Query {
        scalars(&self.to_json()).collect()
    }

    /// For filters that the server lacks.
    fn matches(&self, _object: &Json) -> bool {
        true
    }

    /// Takes over what the server says of the one match.
    fn take(&mut self, object: &Json) -> Result<()> {
        Ok(self.absorb(object)?)
    }

    /// Every match.
    fn search(&self, cx: &Cx) -> impl Future<Output = Result<Vec<Json>>> + Send {
        async move {
            let mut found = self.collection(cx).await?.list(&self.query()).await?;
            found.retain(|object| self.matches(object));
            Ok(found)
        }
    }

    fn read_match(&mut self, cx: &Cx) -> impl Future<Output = Result<()>> + Send {
        async move {
            self.pin_region(cx);
            let found = self.search(cx).await?;
            self.take(&exactly_one(Self::KIND, found, &self.query())?)
        }
    }
}

/// The only object in `found`, or an error that shows the `query` and the rivals.
pub fn exactly_one(kind: Kind, mut found: Vec<Json>, query: &Query) -> Result<Json> {
    if let [only] = found.as_mut_slice() {
        return Ok(only.take());
    }
    let filters: Vec<_> = query.iter().map(|(name, value)| format!("{name} = {value:?}")).collect();
    let search = if filters.is_empty() { "the arguments".to_owned() } else { filters.join(", ") };
    let noun = kind.singular.replace('_', " ");
    if found.is_empty() {
        let advice = "Check the arguments, and that it is visible in this project and region.";
        return Err(Error::new(format!("No {noun} matches {search}.\n\n{advice}")));
    }
    let ids: Vec<_> = found.iter().take(MOST_IDS_SHOWN).map(id_of).collect();
    let more = if found.len() > ids.len() { ", …" } else { "" };
    Err(Error::new(format!(
        "More than one {noun} matches {search}: {} do ({}{more}).\n\nAdd arguments until only one does.",
        found.len(),
        ids.join(", ")
    )))
}

/// The id of a data source that gives a list: like upstream's, the CRC-32 of the joined items.
pub fn hashed_id(joined: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(joined.as_bytes());
    crc.sum().to_string()
}

/// Makes a [`Lookup`] the data source of this name, which wants exactly one match.
macro_rules! lookup_data_source {
    ($model:ty, $about:expr) => {
        impl DataSource for $model {
            type Client = Session;

            const ABOUT: About = $about;

            async fn read(&mut self, cx: &Cx) -> Result<()> {
                self.read_match(cx).await
            }
        }
    };
}
pub(crate) use lookup_data_source;
