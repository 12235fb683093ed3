//! Proxies that stand between the provider and a server on loopback.

mod breakable;
mod faults;
mod grpc;
mod rule;
mod schedule;
mod tls;

pub use faults::{Exchange, FaultProxy, Recorded};
pub use grpc::GrpcFaultProxy;
pub use rule::{Fault, Gate, Rule, glob};
pub use schedule::Schedule;
pub use tls::TlsProxy;
