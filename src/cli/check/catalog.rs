//! What tetra offers, looked up in the terms of a configuration.

use std::rc::Rc;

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

/// How a stack reaches a provider.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    /// By upstream's address, for which tetra can answer.
    Upstream,
    /// By the address that `tetra install` gives it, for which only tetra answers.
    Installed,
    Pulumi,
}

/// One provider on one route. A stack may use it on two, side by side.
pub struct Provider {
    pub name: &'static str,
    pub route: Route,
    pub source: &'static str,
    pub types: Rc<framework::Catalog>,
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
        let on_each_route = |it: &ProviderDefinition| {
            let (name, source, types) = (it.name, it.upstream_source, Rc::new((it.catalog)()));
            [Route::Upstream, Route::Installed, Route::Pulumi].map(|route| Provider {
                name,
                route,
                source,
                types: types.clone(),
            })
        };
        Self(definitions.iter().flat_map(on_each_route).collect())
    }

    /// The provider that answers for a source address.
    pub fn at(&self, address: &str) -> Option<&Provider> {
        let address = addresses::normalise(address);
        self.0.iter().find(|provider| match provider.route {
            Route::Upstream => address == provider.source,
            Route::Installed => address == format!("{OWN_NAMESPACE}/{}", provider.name),
            Route::Pulumi => false,
        })
    }

    /// The providers as Pulumi packages, which have the same names.
    pub fn packages(&self) -> impl Iterator<Item = &Provider> {
        self.0.iter().filter(|provider| provider.route == Route::Pulumi)
    }

    /// The provider with the same last word, as a fork or a private copy has.
    pub fn namesake(&self, address: &str) -> Option<&Provider> {
        let name = address.rsplit('/').next()?;
        self.0.iter().find(|provider| provider.name.eq_ignore_ascii_case(name))
    }
}
