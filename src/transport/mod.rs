//! What every client shares: errors, HTTP, TLS, retries and waiting. Knows nothing of Terraform.

mod error;
pub mod file;
pub mod http;
pub mod lock;
pub mod operation;
pub mod retry;
pub mod tls;
pub mod token;
pub mod url;
pub mod wait;

pub use error::{Error, ErrorKind, OrAbsent, Result};
