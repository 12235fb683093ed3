//! Drives the real `tofu` and `terraform` against the real tetra binary.
//!
//! A [`Scenario`] is a list of [`Step`]s. It runs in a temporary folder with a scrubbed environment, and the CLI starts
//! tetra as it starts any plugin, under the upstream provider's source address. After every apply the harness asserts
//! an empty plan, and at the end it destroys what is left, also when a step has failed.
//!
//! ```ignore
//! use tetra_harness::{Action::*, Apply, Cli, Fail, Import, Scenario};
//!
//! Scenario::new(env!("CARGO_BIN_EXE_tetra"), "etcd")
//!     .preamble(format!(r#"provider "etcd" {{ endpoints = "{endpoint}" }}"#))
//!     .secrets(["hunter2"])
//!     .step(Apply::config(key("one")).expect("etcd_key.a", Create).attr("etcd_key.a", "value", "one"))
//!     .step(Apply::config(key("two")).expect("etcd_key.a", Update).known("etcd_key.a", "id"))
//!     .step(Apply::after_drift(|state| server.delete(&state.id("etcd_key.a"))).expect("etcd_key.a", Create))
//!     .step(Import::of(["etcd_key.a"]))
//!     .step(Fail::validate(key_without_name(), "must not be empty"))
//!     .check_destroyed(|state| assert!(!server.has(&state.id("etcd_key.a"))))
//!     .run(Cli::Tofu); // or .run_both()
//! ```
//!
//! A test that needs the upstream binary is named `peer_*` and marked `#[ignore = "needs PEERS"]`:
//!
//! ```ignore
//! scenario
//!     .step(Implementation::Upstream)
//!     .step(Apply::config(config))
//!     .step(Implementation::Tetra)
//!     .step(Plan::empty())
//! ```
//!
//! Tests that do not fit a list of steps use a [`Workspace`] directly. The rest is plumbing for the servers under test:
//! [`tool`], [`free_port`], [`ChildGuard`], [`wait_until`], [`block_on`], [`Authority`], [`TlsProxy`], [`FaultProxy`].

mod adoption;
mod certificates;
pub mod damage;
mod expect;
mod import;
mod outcome;
mod plugins;
mod process;
mod proxy;
mod runtime;
mod scenario;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod workspace;

pub use certificates::{Authority, Identity};
pub use import::Import;
pub use outcome::{Action, Diagnostic, Outcome};
pub use plugins::{Implementation, required_providers, upstream_binaries, upstream_binary, upstream_source};
pub use process::{ChildGuard, free_port, tool, wait_for_port, wait_until};
pub use proxy::{Exchange, Fault, FaultProxy, Gate, GrpcFaultProxy, Recorded, Rule, Schedule, TlsProxy, glob};
pub use runtime::{block_on, http_client};
pub use scenario::Scenario;
pub use state::{Matcher, State};
pub use step::{Apply, Fail, Interrupt, Plan, Step};
pub use workspace::{Cli, Running, Workspace};
