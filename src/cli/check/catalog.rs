//! What tetra offers, looked up in the terms of a configuration.

use crate::cli::addresses::{self, OWN_NAMESPACE};
use crate::framework::{self, ProviderDefinition};
use crate::model::Object;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Provider,
    Resource,
    DataSource,
    Ephemeral,
    Action,
    Function,
}

impl Kind {
    /// Those declared as `KEYWORD "TYPE" "NAME" { … }`.
    pub const DECLARED: [Self; 4] = [Self::Resource, Self::DataSource, Self::Ephemeral, Self::Action];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Provider => "provider",
            Self::Resource => "resource",
            Self::DataSource => "data",
            Self::Ephemeral => "ephemeral",
            Self::Action => "action",
            Self::Function => "function",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::DataSource => "data source",
            Self::Ephemeral => "ephemeral resource",
            other => other.keyword(),
        }
    }
}

pub struct Provider {
    pub name: &'static str,
    pub source: &'static str,
    pub types: framework::Catalog,
}

impl Provider {
    pub fn schema(&self, kind: Kind, name: &str) -> Option<&Object> {
        match kind {
            Kind::Provider => Some(&self.types.settings),
            Kind::Resource => self.types.resources.get(name).map(|found| found.schema()),
            Kind::DataSource => self.types.data_sources.get(name).map(|found| found.schema()),
            Kind::Ephemeral => self.types.ephemerals.get(name).map(|found| found.schema()),
            Kind::Action => None,
            Kind::Function => self.types.functions.get(name).map(|found| found.parameters),
        }
    }
}

pub struct Catalog(Vec<Provider>);

impl Catalog {
    pub fn new(definitions: &[ProviderDefinition]) -> Self {
        let provider =
            |it: &ProviderDefinition| Provider { name: it.name, source: it.upstream_source, types: (it.catalog)() };
        Self(definitions.iter().map(provider).collect())
    }

    /// The provider that answers for a source address: upstream's, or the one that `tetra install` gives it.
    pub fn at(&self, address: &str) -> Option<&Provider> {
        let address = addresses::normalise(address);
        self.namesake(&address)
            .filter(|found| address == found.source || address == format!("{OWN_NAMESPACE}/{}", found.name))
    }

    /// The provider with the same last word, as a fork or a private copy has.
    pub fn namesake(&self, address: &str) -> Option<&Provider> {
        let name = address.rsplit('/').next()?;
        self.0.iter().find(|provider| provider.name.eq_ignore_ascii_case(name))
    }
}
