//! Clusters of the management API: imported, hosted and RKE1.

mod hosted;
mod imported;
mod kubeconfig;
mod lookup;
mod model;
mod node;
mod planning;
mod registration;
mod requests;
mod resource;
mod rke1;
mod sync;

pub use self::registration::RegistrationToken;
use crate::clients::rancher2::Client;
use crate::framework::prelude::*;

pub fn register(registry: &mut Registry<Client>) {
    registry
        .resource::<model::Cluster>()
        .resource::<sync::ClusterSync>()
        .data_source::<lookup::ClusterLookup>()
        .ephemeral::<kubeconfig::Kubeconfig>();
}
