//! The `tetra` commands, with etcd as the provider at hand.
#![cfg(feature = "etcd")]

mod additions;
mod check;
mod commands;
#[cfg(unix)]
mod exec;
#[cfg(unix)]
mod generated;
mod install;
mod protocol;
#[cfg(unix)]
mod signals;
mod support;
