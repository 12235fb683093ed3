//! What a provider implements. Each trait stands on the struct that declares the attributes.

use super::adoption::Lister;
use super::doctor::Report;
use super::foresight::Seer;
use super::{About, Context, Error, Plan, Registry, Result};
use crate::model::{Diagnostics, Json, Model, Typed, Value};
use crate::transport::create::Search;

/// The provider block.
pub trait Provider: Model {
    type Client: Send + Sync + 'static;

    const NAME: &'static str;
    /// The registry address that we stand in for, without a host.
    const UPSTREAM_SOURCE: &'static str;
    /// Lets plans check what the types refer to, and add up their quotas.
    const SEER: Option<&'static dyn Seer> = None;

    fn register(registry: &mut Registry<Self::Client>);

    fn validate(&self, _diagnostics: &mut Diagnostics) {}

    /// Called only once every setting is known. Makes no request unless a setting asks for one.
    fn configure(self, diagnostics: &mut Diagnostics) -> impl Future<Output = Result<Self::Client>> + Send;

    /// Sees each object that was created or read, and may `cx.remember` where. If this login cannot tell that an
    /// object is gone, since it looks somewhere else, an error here keeps the object in state.
    fn witness(
        _object: &Value,
        _presence: Presence,
        _cx: &Context<Self::Client>,
    ) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// What `tetra doctor` shows; `None` if nothing on this machine configures the system.
    fn doctor() -> impl Future<Output = Option<Report>> + Send {
        async { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Presence {
    Present,
    /// The server said that the object itself does not exist. It leaves state.
    Gone,
}

/// A managed resource. Methods edit `self`, and what it holds when they return, or fail, is recorded.
pub trait Resource: Model {
    type Client: Send + Sync + 'static;

    const ABOUT: About;
    /// How `tetra adopt` finds its objects, unless the provider's rules say.
    const LISTER: Option<Lister> = None;

    /// Mistakes in the declaration that its schema does not show. A test asserts that there are none.
    fn faults() -> Vec<String> {
        Vec::new()
    }

    /// Checks that no declaration expresses. Any field may be unknown.
    fn validate(&self, _diagnostics: &mut Diagnostics) {}

    /// Adjusts the plan that the declarations gave. Not called for a destroy.
    fn plan(&mut self, _plan: &Plan<Self>) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// What is lost for good with this very object, if that is less than [`About::loses`] says.
    fn data_at_risk(&self) -> Option<String> {
        Self::ABOUT.data_at_risk()
    }

    /// For losses that only the server or private state can tell: runs on the stored object when a
    /// plan replaces or destroys it and the provider's settings are known, and may `cx.warn` or `cx.loses`.
    fn plan_removal(&self, _cx: &Context<Self::Client>) -> impl Future<Output = ()> + Send {
        async {}
    }

    /// Set `id` as soon as the object exists: from then on it reaches state whatever happens.
    /// If any field is still unknown at the end, [`Self::read`] follows.
    fn create(&mut self, cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send;

    fn read(&mut self, cx: &Context<Self::Client>) -> impl Future<Output = Result<Presence>> + Send;

    /// Needed unless the type is [`About::immutable`]. A failure leaves `prior` in state.
    fn update(&mut self, _prior: &Self, _cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send {
        const { assert!(Self::ABOUT.is_immutable, "a resource needs an `update`, unless its ABOUT is `immutable()`") };
        async { Ok(()) }
    }

    /// A "not found" error counts as success once [`Self::read`] confirms that the object is gone.
    fn delete(&self, cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send;

    /// On a blank `self`: looks once for the object of an earlier run's create, by the clue that it gave to
    /// `cx.note_sending`. Gives import ids.
    fn look_for(
        &mut self,
        _clue: &Json,
        _cx: &Context<Self::Client>,
    ) -> impl Future<Output = Result<Search<String>>> + Send {
        async { Err(Error::new("this type leaves no clues")) }
    }

    /// Runs before the first read of an imported object, with the [`About::identity`] fields set.
    fn import(&mut self) -> Result<()> {
        Ok(())
    }

    /// Rewrites state that was stored at an older `version` into the current shape.
    fn upgrade(_version: i64, _state: &mut Value) -> Result<()> {
        Ok(())
    }
}

/// A resource that `terraform query` can find.
pub trait Listable: Resource {
    /// The `config` block of a `list` block.
    type Filter: Model;

    /// Every match, with at least its [`About::identity`] fields set.
    fn list(filter: Self::Filter, cx: &Context<Self::Client>) -> impl Future<Output = Result<Vec<Self>>> + Send;
}

pub trait DataSource: Model {
    type Client: Send + Sync + 'static;

    const ABOUT: About;

    fn validate(&self, _diagnostics: &mut Diagnostics) {}

    /// For a data source that needs no server: answers, and returns true. It then works even while
    /// the provider's settings are unknown.
    fn read_offline(&mut self) -> bool {
        false
    }

    fn read(&mut self, cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send;
}

/// A value that lives for one run and is never stored.
pub trait Ephemeral: Model {
    type Client: Send + Sync + 'static;

    const NAME: &'static str;

    fn validate(&self, _diagnostics: &mut Diagnostics) {}

    fn open(&mut self, cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send;

    /// Has what `open` gave to `cx.remember`.
    fn close(_cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
}

/// A provider function. The struct's fields are its parameters, in order.
pub trait Function: Model {
    type Output: Typed;

    const NAME: &'static str;

    fn call(self) -> Result<Self::Output>;
}
