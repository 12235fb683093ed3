//! What every client shares: errors, HTTP, TLS, retries and waiting. Knows nothing of Terraform.

mod error;
pub mod operation;
pub mod wait;

pub use error::{Error, ErrorKind, OrAbsent, Result};
