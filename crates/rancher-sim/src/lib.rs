//! A stand-in for a Rancher server: the parts of the Norman (`/v3`) and Steve (`/v1`) APIs that node templates,
//! machine configs and their neighbours use. It keeps state, finishes work late, and refuses what Rancher refuses.

mod access;
mod catalogue;
mod exchange;
mod faults;
mod norman;
mod server;
mod steve;
#[cfg(test)]
mod tests;
mod world;

pub use exchange::Request;
pub use faults::Fault;
pub use norman::Scope;
pub use server::{Options, Simulator};
pub use world::{Kind, Release};

/// The password of the user `admin` until someone changes it.
pub const ADMIN_PASSWORD: &str = "admin";
/// An API token of that user, as `access_key:secret_key`.
pub const TOKEN: &str = "token-sim01:simulatedsecret";
/// The id of the downstream cluster that exists from the start.
pub const CLUSTER_ID: &str = "c-sim01";
/// The id of that cluster's `Default` project.
pub const PROJECT_ID: &str = "c-sim01:p-sim01";
