//! tetra stands in for four Terraform providers. See `docs/architecture.md` for the layers.

// Lets derived code name this crate the same way inside and outside it.
extern crate self as tetra;

pub mod cli;
pub mod clients;
pub mod framework;
pub mod model;
pub mod planning;
pub mod protocol;
pub mod providers;
pub mod transport;
