//! One configured instance of a provider.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use tokio_util::sync::CancellationToken;

use super::context::{AnyClient, LazyNames};
use super::crash::{Journal, Link, Pulumi};
use super::foresight::Foresight;
use super::gate::Gate;
use super::holding::Holding;
use super::lifecycle::Summaries;
use super::succession::Succession;
use super::{Call, Catalog, Private, ResourceType};
use crate::model::{Diagnostics, Value};
use crate::planning::refresh::with_defaults;

/// Belongs to a connection, not to the process: under `tetra exec` one server serves every alias.
pub struct Session {
    pub catalog: Arc<Catalog>,
    /// Cancelled when the user presses Ctrl-C.
    pub stop: CancellationToken,
    /// `None` until configured with settings that are all known.
    client: RwLock<Option<AnyClient>>,
    /// `None` for a session that serves no CLI, and so keeps no crash record.
    link: Option<Link>,
    serves_pulumi: AtomicBool,
    pub(super) journal: OnceLock<Journal>,
    pub(super) succession: Succession,
    pub(super) gate: Gate,
    pub(super) summaries: Summaries,
    pub(super) holding: Holding,
    pub(super) foresight: Foresight,
    /// The CLI treats the old SDK's types as it treats upstream's, so [`crate::planning::unset`] applies.
    pub is_lenient: bool,
    /// `None` where the configuration cannot be read, as under Pulumi.
    pub names: Option<LazyNames>,
}

impl Session {
    pub fn new(catalog: Arc<Catalog>) -> Self {
        Self {
            catalog,
            stop: CancellationToken::new(),
            client: RwLock::default(),
            link: None,
            serves_pulumi: AtomicBool::new(false),
            journal: OnceLock::new(),
            succession: Succession::default(),
            gate: Gate::default(),
            summaries: Summaries::default(),
            holding: Holding::default(),
            foresight: Foresight::default(),
            is_lenient: false,
            names: None,
        }
    }

    pub fn linked(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }

    /// Opens the crash record of the working folder. `cli_version` is what the CLI says of itself.
    pub fn open_journal(&self, settings: &Value, cli_version: &str) {
        let pulumi = Pulumi(cli_version == "pulumi-terraform-bridge");
        self.serves_pulumi.store(pulumi.0, Ordering::Relaxed);
        if let Some(link) = self.link {
            self.journal.get_or_init(|| Journal::new(&self.catalog, settings, link, pulumi));
        }
    }

    pub(super) fn serves_pulumi(&self) -> bool {
        self.serves_pulumi.load(Ordering::Relaxed)
    }

    /// The CLI has shown that its state holds this object.
    pub fn saw_in_state(&self, resource: &ResourceType, object: &Value) {
        self.journal.get().inspect(|journal| journal.settle(resource, object));
    }

    /// The CLI has said that it is done with this provider.
    pub fn close(&self) {
        self.journal.get().inspect(|journal| journal.close_in_order());
    }

    pub fn validate(&self, config: &Value, diagnostics: &mut Diagnostics) {
        self.catalog.settings.validate(config, diagnostics);
        (self.catalog.validate)(&with_defaults(&self.catalog.settings, config.clone()), diagnostics);
    }

    pub async fn configure(&self, config: Value, diagnostics: &mut Diagnostics) {
        self.gate.configure(&config, diagnostics);
        self.connect(config, diagnostics).await;
    }

    /// The same without the gate, for a session whose plans are never applied.
    pub async fn connect(&self, config: Value, diagnostics: &mut Diagnostics) {
        let config = super::gate::without_settings(config);
        let mut client = None;
        if !config.contains_unknown() {
            match (self.catalog.configure)(&with_defaults(&self.catalog.settings, config), diagnostics).await {
                Ok(configured) => client = Some(configured),
                Err(error) => error.report(format!("Cannot configure the {} provider", self.catalog.name), diagnostics),
            }
        }
        *self.client.write().unwrap_or_else(PoisonError::into_inner) = client;
    }

    pub(super) fn call(&self, config: Value, private: Private) -> Arc<Call> {
        let call = Call::new(
            self.client.read().unwrap_or_else(PoisonError::into_inner).clone(),
            self.names.clone(),
            self.is_lenient,
            config,
            private,
        );
        call.notes().presence = Some(self.foresight.note_call());
        call
    }
}
