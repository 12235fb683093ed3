//! Proxies that stand between the provider and a server on loopback.

mod breakable;
mod faults;
mod rule;
mod tls;

pub use faults::{FaultProxy, Recorded};
pub use rule::{Fault, Gate, Rule};
pub use tls::TlsProxy;
