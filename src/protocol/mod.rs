//! Terraform's plugin protocol 6: the only layer that sees its wire types.

mod codec;
mod hints;
mod launch;
pub mod logging;
mod mtls;
mod peer;
mod reply;
mod schema;
mod service;
mod socket;
mod unserved;
mod view;

pub use launch::parent::leave_signals_to_it as leave_signals_to_the_cli;
pub use launch::{Reattachable, reattach_entry, serve_plugin};
#[cfg(unix)]
pub use socket::socket_folder;

#[allow(clippy::all)]
mod wire {
    tonic::include_proto!("tfplugin6");
}

#[allow(clippy::all)]
mod control_wire {
    tonic::include_proto!("plugin");
}
