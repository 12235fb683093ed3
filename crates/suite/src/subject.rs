//! One type under test, on a site of its own, with the objects that support it. All its checks share them.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use tempfile::TempDir;
use tetra_harness::{Action, Recorded};

use crate::fixture::{Fixture, Node, evaluate};
use crate::gateway::{Birth, Gateway};
use crate::plugin::schema::Object;
use crate::plugin::{Actor, Applied, Change, Stored};
use crate::system::{Declared, Site, System};

pub struct Subject<'a> {
    pub system: &'a System,
    pub kind: &'a str,
    pub fixture: &'a Fixture,
    pub declared: Declared,
    pub site: Site,
    pub gateway: Gateway,
    pub user: Actor,
    /// Someone else, who works on copies of the user's state.
    pub outsider: Actor,
    /// The example's configuration.
    pub before: Value,
    pub stored: Stored,
    /// The state that its first create left.
    pub example_state: Value,
    /// The requests of a create without faults, and the object that it made, if the server chose its id.
    pub creation: (Vec<Recorded>, Option<Birth>),
    pub creation_time: std::time::Duration,
    /// What is wrong, each under the name that would exempt it.
    pub findings: Vec<String>,
    /// The moment at which the object was last known to be the example, and its state then.
    restored: (usize, Value),
    scope: Value,
    supports: Vec<(&'a Node, Stored)>,
    _files: TempDir,
}

impl<'a> Subject<'a> {
    /// Call [`Self::clean_up`] afterwards, also if [`Self::prepare`] fails.
    pub fn new(system: &'a System, fixture: &'a Fixture) -> Result<Self> {
        let (gateway, files) = (Gateway::new(system.new_id), TempDir::new()?);
        let site = (system.site)(&fixture.login, &gateway.schedule);
        Ok(Self {
            system,
            kind: &fixture.kind,
            fixture,
            declared: system.types.get(&fixture.kind).cloned().unwrap_or_default(),
            user: system.tetra(&site)?,
            outsider: system.tetra(&site)?,
            scope: fixture.scope(&site.variables, files.path())?,
            site,
            gateway,
            before: Value::Null,
            stored: Stored::default(),
            example_state: Value::Null,
            creation: Default::default(),
            creation_time: Default::default(),
            findings: Vec::new(),
            restored: Default::default(),
            supports: Vec::new(),
            _files: files,
        })
    }

    pub fn prepare(&mut self) -> Result<()> {
        self.make_supports()?;
        self.before = self.config(self.fixture.subject())?;
        Ok(())
    }

    pub fn make_supports(&mut self) -> Result<()> {
        let session = self.outsider.session()?;
        for node in self.fixture.supports() {
            let config = node.config(&self.scope, &Value::Null)?;
            if node.is_data {
                node.publish(&mut self.scope, &session.look_up(&node.kind, &config).context(node.address.clone())?);
                continue;
            }
            let plan = session.plan(&node.kind, &Stored::default(), &config).context(node.address.clone())?;
            let Applied { stored, error } = session.apply(&node.kind, &plan).context(node.address.clone())?;
            node.publish(&mut self.scope, &stored.value);
            self.supports.push((node, stored));
            succeeded(error).context(node.address.clone())?;
        }
        Ok(())
    }

    pub fn clean_up(&mut self) -> Result<()> {
        let removed = self.remove();
        for (node, stored) in self.supports.iter().rev() {
            succeeded(converge(&self.outsider, &node.kind, stored, &Value::Null)?.error)
                .context(node.address.clone())?;
        }
        removed
    }

    pub fn schema(&self) -> Object {
        self.user.schemas.resources[self.kind].1.clone()
    }

    pub fn config(&self, node: &Node) -> Result<Value> {
        self.schema().conform(&self.evaluated(node)?)
    }

    pub fn evaluated(&self, node: &Node) -> Result<Value> {
        node.config(&self.scope, &Value::Null)
    }

    pub fn expected(&self) -> Result<Value> {
        evaluate::body(&self.fixture.expected, &self.scope)
    }

    pub fn flag(&mut self, name: &str, finding: impl std::fmt::Display) {
        let name_first = format!("[{name}]");
        if !self.fixture.is_exempt(name) && !self.findings.iter().any(|known| known.starts_with(&name_first)) {
            self.findings.push(format!("{name_first} {finding}"));
        }
    }

    /// Refreshes and plans.
    pub fn plan(&mut self, config: &Value) -> Result<Change> {
        let plan = plan(&self.user, self.kind, &self.stored, config)?;
        self.stored = plan.prior.clone();
        Ok(plan)
    }

    /// Gives the provider's error, if there is one.
    pub fn apply(&mut self, plan: &Change) -> Result<Option<String>> {
        let Applied { stored, error } = apply(&self.user, self.kind, plan)?;
        self.stored = stored;
        Ok(error)
    }

    pub fn assert_settled(&mut self, config: &Value) -> Result<()> {
        let plan = self.plan(config)?;
        ensure!(plan.action == Action::NoOp, "the plan should be empty, but is: {plan}");
        Ok(())
    }

    /// Makes the object what the example says, whatever an earlier check has left.
    pub fn restore(&mut self) -> Result<()> {
        let (moment, state) = &self.restored;
        // The gateway keeps no record of gRPC calls.
        let is_watched = !self.creation.0.iter().any(Recorded::is_grpc);
        if !(is_watched && self.stored.exists() && self.stored.value == *state) || self.gateway.has_seen_write(*moment)
        {
            self.make_example()?;
            self.restored = (self.gateway.now(), self.stored.value.clone());
        }
        Ok(())
    }

    fn make_example(&mut self) -> Result<()> {
        let before = self.before.clone();
        if self.stored.exists() {
            if self.plan(&before).is_ok_and(|plan| plan.action == Action::NoOp) {
                return Ok(());
            }
            self.remove()?;
        }
        let plan = self.plan(&before)?;
        succeeded(self.apply(&plan)?).context("cannot create the example")
    }

    pub fn remove(&mut self) -> Result<()> {
        if !self.stored.exists() {
            return Ok(());
        }
        let plan = self.plan(&Value::Null)?;
        succeeded(self.apply(&plan)?).context("cannot destroy")
    }

    pub fn import_id(&self, state: &Value) -> Result<String> {
        self.fixture.import_id(&self.declared.identity, state)
    }
}

pub fn plan(actor: &Actor, kind: &str, stored: &Stored, config: &Value) -> Result<Change> {
    let session = actor.session()?;
    session.plan(kind, &session.refresh(kind, stored)?, config)
}

pub fn apply(actor: &Actor, kind: &str, plan: &Change) -> Result<Applied> {
    actor.session()?.apply(kind, plan)
}

pub fn converge(actor: &Actor, kind: &str, stored: &Stored, config: &Value) -> Result<Applied> {
    apply(actor, kind, &plan(actor, kind, stored, config)?)
}

pub fn succeeded(error: Option<String>) -> Result<()> {
    error.map_or(Ok(()), |error| Err(anyhow!(error)))
}
