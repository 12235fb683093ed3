//! The crash record: a note on disk for each create, from before it is sent until the CLI has stored the object.
//!
//! A CLI stores state some time after a provider has answered, even after it has closed that provider, and never says
//! when. So an answer does not end a note. It ends when the object is seen in state, or is found not to exist.

mod hooks;
mod journal;
mod looking;
mod note;
mod place;
mod recorded;
mod review;
mod run;
pub mod sweep;
mod word;

pub use hooks::Lead;
pub use journal::Link;
pub(super) use journal::{Journal, Pulumi};
pub use note::{Note, Slip};
pub use place::{LocalState, Place};
pub use recorded::Recorded;
pub use run::Run;

use sha2::{Digest, Sha256};

/// A short name for a text, fit for a file name.
pub(crate) fn fingerprint(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..8])
}
