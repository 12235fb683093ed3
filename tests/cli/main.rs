//! The `tetra` commands, with etcd as the provider at hand.
#![cfg(feature = "etcd")]

mod additions;
mod check;
mod commands;
#[cfg(unix)]
mod everyday;
#[cfg(unix)]
mod exec;
#[cfg(unix)]
mod generated;
mod install;
#[cfg(unix)]
mod lock_file;
mod protocol;
#[cfg(unix)]
mod signals;
mod support;
