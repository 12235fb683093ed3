//! The life of every object that an HTTP API keeps, written and compiled once.
//!
//! A type implements [`Managed`]: its [`Rest`] names one of five shapes and the [`Dialect`] of its API. A data source
//! implements [`Lookup`]. Both work on dynamic values, and nothing here names a type or an API.
//! `docs/adding-a-resource.md` shows how to use it.

mod attempt;
mod clue;
mod create;
mod dialect;
mod entry;
mod held;
mod id_form;
mod job;
mod listing;
mod lookup;
mod managed;
mod mark;
mod patience;
mod rest;
#[cfg(test)]
mod tests;
mod update;

pub use create::exists_already;
pub use dialect::{Dialect, Errand, Purpose, Query, Refusal, Remote, scalars};
pub use held::{Held, Holder, Holders, Remains, refers};
pub use job::{Job, create, delete, read, update};
pub use listing::list_all;
pub use lookup::{Found, Lookup, list, list_id, search, search_in_full};
pub use managed::{Item, Managed};
pub use rest::{Proof, Rest};

pub use crate::planning::rivals::Reach;

/// All that the file of a type on the engine usually needs.
pub mod prelude {
    pub use serde_json::json;

    pub use super::{Dialect, Found, Held, Job, Lookup, Managed, Proof, Purpose, Query, Rest, scalars};
    pub use crate::engine;
    pub use crate::framework::Call;
    pub use crate::framework::prelude::*;
}
