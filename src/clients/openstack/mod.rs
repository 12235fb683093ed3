//! The OpenStack client.
//!
//! A [`Session`] logs in when first needed and hands out a [`Service`] for each API and region. Most
//! objects live in a [`Collection`], which a [`Kind`] describes. The modules named after the services
//! hold what is particular to each.

mod agreement;
mod catalog;
pub mod cinder;
mod collection;
pub mod config;
mod fault;
pub mod glance;
pub mod keystone;
mod link;
mod login;
mod microversion;
pub mod neutron;
pub mod nova;
pub mod octavia;
mod paces;
mod paging;
mod service;
mod session;
pub mod settings;
pub mod swift;
mod token;

pub use catalog::{CatalogEntry, Endpoint, ServiceType};
pub use collection::{Collection, Kind};
pub use link::Link;
pub use microversion::Microversion;
pub use paging::NO_FILTER;
pub use service::Service;
pub use session::Session;
pub use token::{Named, Token};
