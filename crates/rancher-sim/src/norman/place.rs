//! Norman's three roots: the server's own, a cluster's and a project's.

use serde_json::Value;

use super::Scope;
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub scope: Scope,
    /// The id of the cluster or the project.
    parent: &'a str,
}

impl<'a> Place<'a> {
    pub const GLOBAL: Self = Self { scope: Scope::Global, parent: "" };

    /// Where a path after `/v3` leads, and what is left of it.
    pub fn split(path: &'a [&'a str]) -> (Self, &'a [&'a str]) {
        match path {
            ["cluster" | "clusters", parent, _, ..] => (Self { scope: Scope::Cluster, parent }, &path[2..]),
            ["project" | "projects", parent, _, ..] => (Self { scope: Scope::Project, parent }, &path[2..]),
            _ => (Self::GLOBAL, path),
        }
    }

    /// Where a stored object is, and its id there.
    pub fn of(scope: Scope, stored: &'a Value) -> (Self, &'a str) {
        let key = text(&stored["id"]);
        let (cluster, id) = key.split_once('/').unwrap_or(("", key));
        match scope {
            Scope::Global => (Self::GLOBAL, key),
            Scope::Cluster => (Self { scope, parent: cluster }, id),
            Scope::Project => (Self { scope, parent: text(&stored["projectId"]) }, id),
        }
    }

    pub fn root(self) -> String {
        match self.scope {
            Scope::Global => "/v3".into(),
            Scope::Cluster => format!("/v3/cluster/{}", self.parent),
            Scope::Project => format!("/v3/project/{}", self.parent),
        }
    }

    fn cluster(self) -> &'a str {
        self.parent.split(':').next().unwrap_or_default()
    }

    /// What the object of this id is stored as.
    pub fn key(self, id: &str) -> String {
        if self.scope == Scope::Global { id.to_owned() } else { format!("{}/{id}", self.cluster()) }
    }

    pub fn holds(self, stored: &Value) -> bool {
        Place::of(self.scope, stored).0.parent == self.parent
    }

    /// Norman fills in the field that refers to the root's own object.
    pub fn stamp(self, object: &mut Value) {
        match self.scope {
            Scope::Global => {}
            Scope::Cluster => object["clusterId"] = self.parent.into(),
            Scope::Project => object["projectId"] = self.parent.into(),
        }
    }

    pub fn check_reachable(self, world: &World) -> Outcome<()> {
        if self.scope == Scope::Global || world.get(Kind::Cluster, self.cluster()).is_some() {
            return Ok(());
        }
        Err(Reply::error(503, "ClusterUnavailable", "cluster not found"))
    }
}

/// The root whose schemas a reply to this path names. A cluster or a project is itself the root of an API.
pub(crate) fn schemas_root(path: &str) -> String {
    let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).skip(1).chain([""]).collect();
    Place::split(&segments).0.root()
}
