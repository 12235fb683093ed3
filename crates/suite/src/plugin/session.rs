//! The calls to one configured provider, each held to the rules that a CLI enforces.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tetra_harness::Action;

use super::process::Process;
use super::schema::Object;
use super::{Actor, rules, wire};
use crate::value::{contains_unknown, from_msgpack, to_msgpack};

/// One resource's entry in state. The value is null if there is none.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    pub value: Value,
    private: Vec<u8>,
    pub is_tainted: bool,
}

impl Stored {
    pub fn exists(&self) -> bool {
        !self.value.is_null()
    }

    pub fn with_value(&self, value: Value) -> Self {
        Self { value, ..self.clone() }
    }
}

#[derive(Clone)]
pub struct Change {
    pub action: Action,
    pub prior: Stored,
    pub planned: Stored,
    pub config: Value,
    /// The attributes that force the replacement.
    pub replacing: BTreeSet<String>,
}

impl Change {
    pub fn changed(&self) -> impl Iterator<Item = &String> {
        let planned = crate::value::entries(&self.planned.value);
        planned.filter(|(name, value)| self.prior.value[*name] != **value).map(|(name, _)| name)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.action)?;
        for name in self.changed().filter(|_| self.prior.exists()) {
            let mark = if self.replacing.contains(name) { " (forces replacement)" } else { "" };
            write!(f, "\n    {name}: {} -> {}{mark}", self.prior.value[name], self.planned.value[name])?;
        }
        Ok(())
    }
}

/// What a CLI would store, which it does after an error too.
pub struct Applied {
    pub stored: Stored,
    pub error: Option<String>,
}

/// The provider's own errors, as opposed to its breaking a rule of the protocol.
#[derive(Debug)]
struct Refused(String);

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refused {}

pub trait OrRefused<T> {
    /// Turns the provider's own errors into a value.
    fn or_refused(self) -> Result<Result<T, String>>;
}

impl<T> OrRefused<T> for Result<T> {
    fn or_refused(self) -> Result<Result<T, String>> {
        self.map(Ok).or_else(|error| error.downcast().map(|Refused(text)| Err(text)))
    }
}

pub struct Session<'a> {
    actor: &'a Actor,
    process: Process,
}

impl<'a> Session<'a> {
    pub(super) fn open(actor: &'a Actor, process: Process) -> Result<Self> {
        let request = wire::Configure { cli_version: "1.11.0".into(), config: encode(&actor.settings) };
        let reply: wire::Diagnostics = process.call("ConfigureProvider", request)?;
        let session = Self { actor, process };
        session.hear(&reply.diagnostics)?;
        Ok(session)
    }

    pub fn refresh(&self, kind: &str, stored: &Stored) -> Result<Stored> {
        if !stored.exists() {
            return Ok(Stored::default());
        }
        let request = wire::Read { kind: kind.into(), state: encode(&stored.value), private: stored.private.clone() };
        let reply: wire::State = self.process.call("ReadResource", request)?;
        self.hear(&reply.diagnostics)?;
        let value = self.decode(self.actor.schemas.resource(kind)?, reply.state)?;
        ensure!(!contains_unknown(&value), "a refresh gave an unknown value: {value}");
        Ok(Stored { is_tainted: stored.is_tainted && !value.is_null(), value, private: reply.private })
    }

    pub fn import(&self, kind: &str, id: &str) -> Result<Stored> {
        let request = wire::Import { kind: kind.into(), id: id.into() };
        let reply: wire::Imported = self.process.call("ImportResourceState", request)?;
        self.hear(&reply.diagnostics)?;
        let seed = reply.objects.into_iter().next().context("the import gave no object")?;
        let value = self.decode(self.actor.schemas.resource(kind)?, seed.state)?;
        self.refresh(kind, &Stored { value, private: seed.private, is_tainted: false })
    }

    /// Opens what another implementation has stored.
    pub fn take_over(&self, kind: &str, from: &Actor, stored: &Stored) -> Result<Stored> {
        let version = from.schemas.resources[kind].0;
        let state = Some(wire::RawState { json: stored.value.to_string().into() });
        let reply: wire::State =
            self.process.call("UpgradeResourceState", wire::Upgrade { kind: kind.into(), version, state })?;
        self.hear(&reply.diagnostics)?;
        Ok(stored.with_value(self.decode(self.actor.schemas.resource(kind)?, reply.state)?))
    }

    pub fn look_up(&self, kind: &str, config: &Value) -> Result<Value> {
        let (_, schema) =
            self.actor.schemas.data_sources.get(kind).with_context(|| format!("no data source {kind}"))?;
        let request = wire::Read { kind: kind.into(), state: encode(&schema.conform(config)?), private: Vec::new() };
        let reply: wire::State = self.process.call("ReadDataSource", request)?;
        self.hear(&reply.diagnostics)?;
        self.decode(schema, reply.state)
    }

    /// Validates and plans. A null `config` plans to destroy.
    pub fn plan(&self, kind: &str, prior: &Stored, config: &Value) -> Result<Change> {
        let schema = self.actor.schemas.resource(kind)?;
        let config = schema.conform(config)?;
        let (mut planned, mut replacing) = (prior.with_value(Value::Null), BTreeSet::new());
        if !config.is_null() {
            self.actor.secrets.lock().unwrap().extend(schema.secrets(&config));
            let capabilities = Some(wire::ClientCapabilities { write_only_allowed: true });
            let request = wire::Validate { kind: kind.into(), config: encode(&config), capabilities };
            self.hear(&self.process.call::<wire::Diagnostics>("ValidateResourceConfig", request)?.diagnostics)?;
        }
        if !config.is_null() || prior.exists() && self.actor.schemas.plans_destroy {
            let absent = Stored::default();
            let basis = if prior.is_tainted && !config.is_null() { &absent } else { prior };
            (planned, replacing) = self.ask_for_plan(kind, basis, &config)?;
        }
        replacing.retain(|name| prior.exists() && prior.value[name] != planned.value[name]);
        let action = match (prior.exists(), planned.exists()) {
            (false, false) => Action::NoOp,
            (false, true) => Action::Create,
            (true, false) => Action::Delete,
            _ if prior.is_tainted || !replacing.is_empty() => Action::Replace,
            _ if prior.value == planned.value => Action::NoOp,
            _ => Action::Update,
        };
        Ok(Change { action, prior: prior.clone(), planned, config, replacing })
    }

    fn ask_for_plan(&self, kind: &str, prior: &Stored, config: &Value) -> Result<(Stored, BTreeSet<String>)> {
        let schema = self.actor.schemas.resource(kind)?;
        let proposed = prior.with_value(rules::propose(schema, &prior.value, config));
        let reply: wire::Planned = self.process.call("PlanResourceChange", change(kind, prior, &proposed, config))?;
        self.hear(&reply.diagnostics)?;
        let value = self.decode(schema, reply.state)?;
        if !reply.is_legacy {
            rules::check_plan(schema, &prior.value, config, &value).context("the CLIs refuse this plan")?;
        }
        let replacing =
            reply.replacing.into_iter().filter_map(|path| Some(path.steps.into_iter().next()?.attribute_name));
        Ok((Stored { value, private: reply.private, is_tainted: false }, replacing.collect()))
    }

    pub fn apply(&self, kind: &str, plan: &Change) -> Result<Applied> {
        let Change { prior, config, .. } = plan;
        match plan.action {
            Action::Delete => self.write(kind, prior, &plan.planned, config),
            Action::Replace => match self.write(kind, prior, &prior.with_value(Value::Null), &Value::Null)? {
                Applied { error: None, stored } => self.plan_again_and_write(kind, &stored, config),
                failed => Ok(failed),
            },
            Action::Create | Action::Update => self.plan_again_and_write(kind, prior, config),
            Action::NoOp | Action::Read => Ok(Applied { stored: prior.clone(), error: None }),
        }
    }

    fn plan_again_and_write(&self, kind: &str, prior: &Stored, config: &Value) -> Result<Applied> {
        match self.ask_for_plan(kind, prior, config).or_refused()? {
            Ok((planned, _)) => self.write(kind, prior, &planned, config),
            Err(error) => Ok(Applied { stored: prior.clone(), error: Some(error) }),
        }
    }

    fn write(&self, kind: &str, prior: &Stored, planned: &Stored, config: &Value) -> Result<Applied> {
        let schema = self.actor.schemas.resource(kind)?;
        let reply: wire::Applied = self.process.call("ApplyResourceChange", change(kind, prior, planned, config))?;
        let error = self.hear(&reply.diagnostics).or_refused()?.err();
        let value = self.decode(schema, reply.state)?;
        ensure!(!contains_unknown(&value), "an apply left an unknown value: {value}");
        if error.is_none() {
            ensure!(value.is_null() != planned.exists(), "the apply succeeded, and left {value} in state");
            if !reply.is_legacy {
                rules::check_outcome(schema, &planned.value, &value).context("the CLIs refuse this result")?;
            }
        } else if value.is_null() {
            return Ok(Applied { stored: prior.clone(), error });
        }
        let is_tainted = error.is_some() && (prior.is_tainted || !prior.exists());
        Ok(Applied { stored: Stored { value, private: reply.private, is_tainted }, error })
    }

    /// As a CLI does at Ctrl-C.
    pub fn stop(&self) -> Result<()> {
        self.process.call("StopProvider", ())
    }

    pub fn kill(&self) {
        self.process.kill();
    }

    fn hear(&self, diagnostics: &[wire::Diagnostic]) -> Result<()> {
        const ERROR: i32 = 1;
        let wording = |it: &wire::Diagnostic| format!("{}: {}\n", it.summary, it.detail);
        self.actor.said.lock().unwrap().extend(diagnostics.iter().map(wording));
        let errors: String = diagnostics.iter().filter(|it| it.severity == ERROR).map(wording).collect();
        if errors.is_empty() { Ok(()) } else { Err(Refused(errors.trim_end().into()).into()) }
    }

    fn decode(&self, schema: &Object, value: Option<wire::Dynamic>) -> Result<Value> {
        let value = schema.conform(&from_msgpack(&value.unwrap_or_default().msgpack)?)?;
        self.actor.secrets.lock().unwrap().extend(schema.secrets(&value));
        Ok(value)
    }
}

fn encode(value: &Value) -> Option<wire::Dynamic> {
    Some(wire::Dynamic { msgpack: to_msgpack(value) })
}

fn change(kind: &str, prior: &Stored, next: &Stored, config: &Value) -> wire::Change {
    let (prior, private) = (encode(&prior.value), next.private.clone());
    wire::Change { kind: kind.into(), prior, next: encode(&next.value), config: encode(config), private }
}
