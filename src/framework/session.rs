//! One configured instance of a provider.

use std::sync::{Arc, PoisonError, RwLock};

use tokio_util::sync::CancellationToken;

use super::context::AnyClient;
use super::{Call, Catalog, Private};
use crate::model::{Diagnostics, Value};
use crate::planning::refresh::with_defaults;

/// Belongs to a connection, not to the process: under `tetra exec` one server serves every alias.
pub struct Session {
    pub catalog: Arc<Catalog>,
    /// Cancelled when the user presses Ctrl-C.
    pub stop: CancellationToken,
    /// `None` until configured with settings that are all known.
    client: RwLock<Option<AnyClient>>,
}

impl Session {
    pub fn new(catalog: Arc<Catalog>) -> Self {
        Self { catalog, stop: CancellationToken::new(), client: RwLock::default() }
    }

    pub fn validate(&self, config: &Value, diagnostics: &mut Diagnostics) {
        self.catalog.settings.validate(config, diagnostics);
        (self.catalog.validate)(&with_defaults(self.catalog.settings, config.clone()), diagnostics);
    }

    pub async fn configure(&self, config: Value, diagnostics: &mut Diagnostics) {
        let mut client = None;
        if !config.contains_unknown() {
            match (self.catalog.configure)(&with_defaults(self.catalog.settings, config), diagnostics).await {
                Ok(configured) => client = Some(configured),
                Err(error) => error.report(format!("Cannot configure the {} provider", self.catalog.name), diagnostics),
            }
        }
        *self.client.write().unwrap_or_else(PoisonError::into_inner) = client;
    }

    pub(super) fn call(&self, config: Value, private: Private) -> Arc<Call> {
        Call::new(self.client.read().unwrap_or_else(PoisonError::into_inner).clone(), config, private)
    }
}
