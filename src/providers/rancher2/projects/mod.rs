//! Projects and what is in them, and two settings of clusters.

mod certificate;
mod cluster_driver;
mod limits;
mod namespace;
mod parent;
mod project;
mod proxy_config;
mod registry;
mod secret;
mod shelf;

use crate::clients::rancher2::Client;
use crate::framework::adoption::Rules;
use crate::framework::prelude::*;

pub fn register(registry: &mut Registry<Client>) {
    registry
        .resource::<certificate::Certificate>()
        .resource::<cluster_driver::ClusterDriver>()
        .resource::<namespace::Namespace>()
        .resource::<project::Project>()
        .resource::<proxy_config::ProxyConfig>()
        .resource::<registry::ImageRegistry>()
        .resource::<secret::Secret>()
        .data_source::<certificate::CertificateLookup>()
        .data_source::<cluster_driver::ClusterDriverLookup>()
        .data_source::<namespace::NamespaceLookup>()
        .data_source::<project::ProjectLookup>()
        .data_source::<proxy_config::ProxyConfigLookup>()
        .data_source::<registry::ImageRegistryLookup>()
        .data_source::<secret::SecretLookup>();
}

pub fn list_secrets(rules: &mut Rules) {
    rules.of("secret").listed_by(shelf::list::<secret::Secret>);
    rules.of("certificate").listed_by(shelf::list::<certificate::Certificate>);
    rules.of("registry").listed_by(shelf::list::<registry::ImageRegistry>);
}
