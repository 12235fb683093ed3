//! The OVHcloud provider, through the real CLIs, against the simulator.
#![cfg(feature = "ovh")]

mod additions;
mod adoption;
mod concurrency;
mod credentials;
mod examples;
mod family;
mod faults;
mod foresight;
mod instance;
mod peer;
mod products;
mod support;
mod unasked;
