//! What every OpenStack test needs: the lab, a project of its own, and a client that shares no code with tetra.
//!
//! ```ignore
//! let project = Project::new();
//! let (proxy, provider) = project.member().behind_proxy(Service::Volume);
//! project.member().scenario()              // or .admin(); `scenario(provider)` takes any provider block
//!     .step(Apply::config(config))
//!     .step(Apply::after_drift(|state| project.member().api.delete(Service::Volume, &path(state))))
//!     .run(Cli::Tofu);
//! ```

mod api;
pub mod lab;
mod project;

pub use api::{Api, Call, Reply, Service};
pub use project::{Project, User, unique};
use tetra_harness::{Cli, Implementation, Scenario};

pub const TETRA: &str = env!("CARGO_BIN_EXE_tetra");

/// A scenario in which every step has this provider block.
pub fn scenario<'a>(provider_block: impl Into<String>) -> Scenario<'a> {
    Scenario::new(TETRA, "openstack").preamble(provider_block)
}

/// Runs `test` from upstream to tetra and the other way, under each CLI.
pub fn each_hand_over(test: impl Fn(Implementation, Implementation, Cli)) {
    for cli in Cli::BOTH {
        test(Implementation::Upstream, Implementation::Tetra, cli);
        test(Implementation::Tetra, Implementation::Upstream, cli);
    }
}
