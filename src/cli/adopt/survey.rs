//! Finds one system's unmanaged objects, and reads them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use futures_util::{StreamExt, stream};

use super::choice::{Filters, name_of};
use super::folder::Folder;
use super::report::{Progress, Report};
use crate::framework::adoption::{Census, Draft, Found, Rule, Rules, Verdict};
use crate::framework::{ProviderDefinition, ResourceType, Session};
use crate::model::{Diagnostics, Severity};
use crate::transport::operation;

const READS_AT_ONCE: usize = 10;

pub struct System {
    pub definition: ProviderDefinition,
    pub session: Session,
    pub rules: Rules,
}

impl System {
    pub fn new(definition: ProviderDefinition) -> Self {
        let mut session = Session::new(Arc::new((definition.catalog)()));
        session.is_lenient = true;
        Self { definition, rules: Rules::of_catalog(&session.catalog), session }
    }

    /// Logs in as `tetra doctor` does. False if nothing on this machine configures the system.
    pub async fn connect(&self) -> Result<bool> {
        let name = self.definition.name;
        let Some(report) = (self.definition.doctor)().await else { return Ok(false) };
        let who = report.login.map_err(|error| anyhow!("{name}: {error}\n\nTo go on without it, use --only."))?;
        let mut diagnostics = Diagnostics::default();
        self.session.connect(self.session.catalog.settings.blank(), &mut diagnostics).await;
        if let Some(error) = diagnostics.0.iter().find(|it| it.severity == Severity::Error) {
            bail!("{name}: {}", error.detail);
        }
        eprintln!("{name}: {who}");
        Ok(true)
    }

    /// `None` for a scope.
    pub fn declared(&self, kind: &str) -> Option<(&ResourceType, &Rule)> {
        let rule = self.rules.get(kind)?;
        Some((self.session.catalog.resources.get(rule.type_name?)?, rule))
    }

    pub fn type_name<'a>(&self, kind: &'a str) -> &'a str {
        self.rules.get(kind).and_then(|rule| rule.type_name).unwrap_or(kind)
    }
}

pub struct Survey<'a> {
    pub system: &'a System,
    pub census: Census,
    /// The places in the census of what is to be adopted, by type and name.
    pub chosen: Vec<usize>,
}

impl<'a> Survey<'a> {
    pub async fn take(system: &'a System, filters: &Filters, folder: &Folder, report: &mut Report) -> Self {
        let (name, kinds) = (system.definition.name, filters.kinds(system));
        let progress = Progress::start(format!("{name}: listing {} types", kinds.len()));
        let census = Census::take(&system.session, &system.rules, &kinds, &|done, all| progress.show(done, all)).await;
        drop(progress);

        let (mut chosen, mut seen) = (Vec::new(), BTreeSet::new());
        let (mut managed, mut systems_own, mut foreign) = (0, 0, 0);
        for at in kinds.iter().flat_map(|kind| census.places_of(kind)) {
            let found = &census.all[at];
            let is_repeat = !found.import_id.is_empty() && !seen.insert((found.kind, &found.import_id));
            match found.verdict {
                _ if is_repeat || !filters.admits(found, &census, &system.rules) => {}
                Verdict::Foreign => foreign += 1,
                Verdict::SystemsOwn => systems_own += 1,
                Verdict::Ours if folder.manages(system, found) => managed += 1,
                Verdict::Ours => chosen.push(at),
            }
        }
        eprintln!(
            "{name}: found {} unmanaged. Left out: {managed} managed, {systems_own} that the system made for itself, \
             {foreign} of others.",
            chosen.len()
        );
        report.note_failures(system, &census);
        let mut survey = Self { system, census, chosen: Vec::new() };
        chosen.sort_by_cached_key(|at| {
            let found = &survey.census.all[*at];
            (found.kind, survey.label(found), found.import_id.clone())
        });
        survey.chosen = chosen;
        survey
    }

    /// An object's name. A part without one is called after its parent.
    pub fn label(&self, found: &Found) -> String {
        let own = name_of(found, &self.system.rules);
        match self.census.parent_of(found).filter(|_| found.text("name").is_empty()) {
            Some(parent) => format!("{} {own}", self.label(parent)).trim().to_owned(),
            None => own,
        }
    }

    /// The configuration of each chosen object that has one, by its place in the census.
    pub async fn draft(&self, report: &mut Report) -> BTreeMap<usize, Draft> {
        let Self { system, census, chosen } = self;
        let progress = Progress::start(format!("{}: reading {} objects", system.definition.name, chosen.len()));
        let read = |at: usize| async move {
            let found = &census.all[at];
            let Some((resource, rule)) = system.declared(found.kind) else { return (at, Ok(None)) };
            (at, operation::within(None, Draft::of(&system.session, resource, rule, found, census)).await)
        };
        let mut reads = stream::iter(chosen.iter().copied()).map(read).buffered(READS_AT_ONCE).enumerate();
        let mut drafts = BTreeMap::new();
        while let Some((done, (at, drafted))) = reads.next().await {
            let found = &census.all[at];
            match drafted {
                Ok(draft) => drafts.extend(draft.map(|draft| (at, draft))),
                Err(error) => {
                    let object =
                        format!("{} {:?} ({})", system.type_name(found.kind), self.label(found), found.import_id);
                    report.note_omission(&object, &error.cause);
                }
            }
            progress.show(done + 1, chosen.len());
        }
        drafts
    }
}
