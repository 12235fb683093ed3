//! What a resource's code can see and do during one call.

use std::any::Any;
use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;

use super::catalog::Witness;
use super::crash::Slip;
use super::{Error, Part, Private, Resource, Result};
use crate::Locked;
use crate::configuration::Names;
use crate::model::{Diagnostics, Json, Model, Path, Value};
use crate::planning::write_only;
use crate::transport::{self, ErrorKind, operation};

/// Private entries of the framework. The first lasts until the first read, the second until the first update.
pub(super) const UNREAD_IMPORT: &str = "unread_import";
pub(super) const IMPORTED: &str = "imported";
/// Lasts until the first read too.
pub(super) const MAY_BE_WRITE_ONLY: &str = "may_be_write_only";
/// Marks an object that tetra created, whose nulls are therefore the configuration's own.
pub(super) const CREATED_HERE: &str = "native";

pub(super) type AnyClient = Arc<dyn Any + Send + Sync>;

pub(super) type LazyNames = Arc<LazyLock<Names, Box<dyn FnOnce() -> Names + Send>>>;

/// The part of a call that is the same for every provider.
pub struct Call {
    client: Option<AnyClient>,
    names: Option<LazyNames>,
    config: Value,
    is_lenient: bool,
    notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub diagnostics: Diagnostics,
    pub private: Private,
    pub replacing: Vec<String>,
    pub unasked: Vec<(Path, String)>,
    pub progress: Option<Value>,
    /// The crash record's note of this create.
    pub slip: Option<Slip>,
    /// Set along with `slip`.
    pub witness: Option<Witness>,
    pub spared: Vec<Part>,
    pub at_risk: Option<Option<String>>,
    pub obstacle: Option<super::Obstacle>,
    /// Shows foresight that the call is still being served.
    pub presence: Option<Arc<()>>,
    undo_steps: Vec<(String, BoxFuture<'static, transport::Result<()>>)>,
}

impl Call {
    pub fn warn(&self, path: impl Into<Path>, summary: impl Into<String>, detail: impl Into<String>) {
        self.notes().diagnostics.warn(path, summary, detail);
    }

    /// While planning: warns that data is, or may be, lost for good. The loss gate sees only these.
    pub fn loses(&self, path: impl Into<Path>, summary: impl Into<String>, detail: impl Into<String>) {
        self.notes().diagnostics.loses(path, summary, detail);
    }

    /// During `plan_removal`: says better than `data_at_risk` could what goes with the object.
    pub fn find_at_risk(&self, data: Option<String>) {
        self.notes().at_risk = Some(data);
    }

    /// The configuration as written, twins included. Null during read and delete.
    pub fn config(&self) -> &Value {
        &self.config
    }

    /// Whether some resource of this type, anywhere in the configuration, may set this argument.
    pub fn may_be_configured(&self, type_name: &str, argument: &str) -> bool {
        let path = [argument.to_owned()];
        self.names.as_ref().is_none_or(|names| names.may_name(type_name, &path))
    }

    /// Keeps a value in the object's private state. That is stored in clear, so no secrets.
    pub fn remember(&self, key: &str, value: impl Into<Json>) {
        self.notes().private.ours.insert(key.to_owned(), value.into());
    }

    /// Private state may be missing at any time: upstream wrote none of ours, and Pulumi sends none to delete.
    pub fn recall<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.notes().private.ours.get(key)?).ok()
    }

    pub fn forget(&self, key: &str) {
        self.notes().private.ours.remove(key);
    }

    /// Whether the CLI lets an old-SDK type plan a value that is neither the configured nor the stored one.
    pub fn is_lenient(&self) -> bool {
        self.is_lenient
    }

    /// Whether this is the first read of an imported object.
    pub fn is_importing(&self) -> bool {
        self.recall(UNREAD_IMPORT).unwrap_or_default()
    }

    /// During that read, which is told nothing of the object's configuration: whether some object of this type has a
    /// write-only argument. A value with such a twin must then be left out, or the plan would print it.
    pub fn may_be_write_only(&self) -> bool {
        self.recall(MAY_BE_WRITE_ONLY).unwrap_or_default()
    }

    /// Whether the object was imported and has not been updated since, so that state lacks its
    /// unreadable arguments. Still true during that first update.
    pub fn is_imported(&self) -> bool {
        self.recall(IMPORTED).unwrap_or_default()
    }

    /// During a deletion, the items or keys that other resources hold and that must stay. See [`super::Holds`].
    pub fn spared(&self) -> Vec<Part> {
        self.notes().spared.clone()
    }

    /// Runs `step` if this call fails, after those registered later, even on Ctrl-C or a timeout.
    /// `purpose` completes "Could not …".
    pub fn undo_on_failure(
        &self,
        purpose: impl Into<String>,
        step: impl Future<Output = transport::Result<()>> + Send + 'static,
    ) {
        self.notes().undo_steps.push((purpose.into(), step.boxed()));
    }

    /// Drops the undo steps: what has been done so far stays even if the call fails.
    pub fn commit(&self) {
        self.notes().undo_steps.clear();
    }

    /// If this update fails later on, state gets `reached` in place of the prior object.
    pub fn record_progress(&self, reached: &impl Model) {
        self.notes().progress = Some(reached.to_value());
    }

    pub(super) fn new(
        client: Option<AnyClient>,
        names: Option<LazyNames>,
        is_lenient: bool,
        config: Value,
        private: Private,
    ) -> Arc<Self> {
        Arc::new(Self { client, names, config, is_lenient, notes: Mutex::new(Notes { private, ..Notes::default() }) })
    }

    /// A call with the same client, and nothing else in common.
    pub(super) fn sibling(&self) -> Arc<Self> {
        Self::new(self.client.clone(), self.names.clone(), self.is_lenient, Value::Null, Private::default())
    }

    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.locked()
    }

    pub(super) fn is_connected(&self) -> bool {
        self.client.is_some()
    }

    fn client<C: Send + Sync + 'static>(&self) -> Option<Arc<C>> {
        self.client.clone()?.downcast().ok()
    }

    /// The provider's client, for code that serves many types.
    pub fn connected<C: Send + Sync + 'static>(&self) -> Result<Arc<C>> {
        self.client().ok_or_else(|| {
            transport::Error::new(ErrorKind::Settings, "the provider's settings are not known yet")
                .with_hint("Apply what they depend on first, with `-target`, or add `depends_on` to a data source.")
                .into()
        })
    }

    pub(super) fn context<C: Send + Sync + 'static>(self: &Arc<Self>) -> Result<Context<C>> {
        Ok(Context { client: self.connected()?, call: self.clone() })
    }

    /// Runs a resource's code. A panic becomes an error, and any error runs the undo steps.
    pub(super) async fn guard<T>(&self, work: BoxFuture<'_, Result<T>>) -> Result<T> {
        let result =
            AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|panic| Err(Error::from_panic(&*panic)));
        let undo_steps = std::mem::take(&mut self.notes().undo_steps);
        for (purpose, step) in undo_steps.into_iter().rev().filter(|_| result.is_err()) {
            if let Err(error) = operation::cleanup(step).await {
                self.warn(
                    "",
                    format!("Could not {purpose}"),
                    format!("This was to undo a step of the failed operation: {error}"),
                );
            }
        }
        result
    }

    /// Hands over the warnings, and the error if there is one.
    pub(super) fn finish<T>(&self, result: Result<T>, summary: String, diagnostics: &mut Diagnostics) -> Option<T> {
        diagnostics.0.append(&mut self.notes().diagnostics.0);
        result.map_err(|error| error.report(summary, diagnostics)).ok()
    }
}

impl Error {
    pub fn from_panic(panic: &(dyn Any + Send)) -> Self {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
        let message = message.unwrap_or("no message");
        Self::new(format!(
            "tetra panicked: {message}\n\nThis is a fault in tetra, not in your configuration. Please report it."
        ))
    }
}

/// A [`Call`] with the provider's client.
pub struct Context<C> {
    pub client: Arc<C>,
    call: Arc<Call>,
}

impl<C> Deref for Context<C> {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}

/// A [`Call`] that plans.
pub struct Plan<R: Resource> {
    /// `None` when creating, which includes the second half of a replacement.
    pub prior: Option<R>,
    pub config: R,
    /// `None` while the provider's settings are unknown.
    pub client: Option<Arc<R::Client>>,
    /// A write-only secret is to be sent again, which the structs cannot show.
    pub resends_secret: bool,
    call: Arc<Call>,
}

impl<R: Resource> Plan<R> {
    pub(super) fn new(prior: &Value, call: &Arc<Call>) -> Self {
        let resends_secret = write_only::has_new_version(&call.config, prior);
        let prior = (!prior.is_null()).then(|| R::from_value(prior));
        Self { prior, config: R::from_value(&call.config), client: call.client(), resends_secret, call: call.clone() }
    }

    /// Replaces the object because of this top-level attribute, whose planned value must differ from the prior one.
    pub fn replace(&self, attribute: &str) {
        self.notes().replacing.push(attribute.to_owned());
    }

    /// Whether [`Self::replace`] has been called.
    pub fn is_replacing(&self) -> bool {
        !self.notes().replacing.is_empty()
    }
}

impl<R: Resource> Deref for Plan<R> {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}
