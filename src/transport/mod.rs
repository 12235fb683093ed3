//! What every client shares: errors, HTTP, TLS, retries and waiting. Knows nothing of Terraform.

pub mod activity;
pub mod create;
mod error;
pub mod file;
pub mod http;
pub mod json;
pub mod lock;
pub mod operation;
pub mod pace;
pub mod paging;
pub mod proxy;
pub mod retry;
pub mod shared_reads;
pub mod tls;
pub mod token;
pub mod url;
pub mod wait;

pub use error::{Error, ErrorKind, OrAbsent, Result};
