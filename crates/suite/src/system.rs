//! What the suite must be told about a provider and its servers.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::Value;
use tetra_harness::{Schedule, upstream_binaries};

use crate::fixture::{Fixture, evaluate};
use crate::plugin::Actor;
use crate::value::entries;

pub type NewId = fn(path: &str, reply: &Value) -> Option<String>;

pub struct System {
    pub provider: &'static str,
    pub tetra: PathBuf,
    /// The project's root folder.
    pub checkout: PathBuf,
    /// A simulator may accept what the real server would not, so there tetra must write what upstream writes.
    pub is_simulated: bool,
    /// The catalog.
    pub types: BTreeMap<String, Declared>,
    pub data_sources: Vec<String>,
    /// The id of the object that a POST to this path has made, if the server chose one.
    pub new_id: NewId,
    /// Makes a place for a fixture's `login`, and puts proxies that follow the schedule in front of it.
    pub site: fn(login: &str, &Schedule) -> Site,
}

/// A place that one test has to itself: a project, a simulator or a server.
pub struct Site {
    /// The provider block, which leads through the proxies.
    pub provider: String,
    /// What a fixture gets by declaring a variable of that name.
    pub variables: Value,
    /// The proxies and servers, which end with the site.
    pub running: Box<dyn Any + Send + Sync>,
}

/// What a type declares that its schema does not tell. Attributes are named by their path, as in `network.port`.
#[derive(Clone, Default)]
pub struct Declared {
    /// Empty if it cannot be imported.
    pub identity: Vec<String>,
    pub replacing: BTreeSet<String>,
    pub unreadable: BTreeSet<String>,
}

impl System {
    pub(crate) fn fixture(&self, kind: &str) -> Result<Fixture> {
        Fixture::read(&self.checkout, kind, false)
    }

    pub(crate) fn data_fixture(&self, kind: &str) -> Result<Fixture> {
        Fixture::read(&self.checkout, kind, true)
    }

    /// The other data sources are tested by hand.
    pub(crate) fn has_data_fixture(&self, kind: &str) -> bool {
        Fixture::text(&self.checkout, kind, true).is_ok()
    }

    pub(crate) fn tetra(&self, site: &Site) -> Result<Actor> {
        self.actor(site, &self.tetra)
    }

    /// The newest release that has all these types.
    pub(crate) fn upstream(&self, site: &Site, kinds: &[&str]) -> Result<Actor> {
        for binary in upstream_binaries(self.provider) {
            let actor = self.actor(site, &binary)?;
            if kinds.iter().all(|kind| actor.schemas.resources.contains_key(*kind)) {
                return Ok(actor);
            }
        }
        bail!("no binary in PEERS has {kinds:?}")
    }

    fn actor(&self, site: &Site, binary: &Path) -> Result<Actor> {
        let block = site.provider.parse::<hcl_edit::structure::Body>()?.into_blocks().next();
        let settings = evaluate::body(&block.context("the site has no provider block")?.body, &Value::Null)?;
        Actor::new(binary, self.provider, &settings)
    }
}

impl Declared {
    /// A value without the parts that the server never tells. `path` is where it lies.
    pub(crate) fn readable(&self, path: &str, value: &Value) -> Value {
        match value {
            _ if self.unreadable.contains(path) => Value::Null,
            Value::Array(items) => items.iter().map(|item| self.readable(path, item)).collect(),
            Value::Object(_) => {
                entries(value).map(|(name, it)| (name, self.readable(&format!("{path}.{name}"), it))).collect()
            }
            plain => plain.clone(),
        }
    }
}
