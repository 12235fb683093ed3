//! The services that are ordered and paid for, and the carts that they are ordered from.

mod cart;
mod cloud_project;
mod domain_name;
mod domain_zone;
mod efs;
mod ip_service;
mod load_balancer;
mod offer;
mod okms;
mod ordered;
mod private_database;
mod purchase;
mod savings_plan;
mod server;
mod server_installation;
mod server_lookup;
mod server_update;
mod termination;
mod terms;
mod vps;
mod vrack;
mod vrack_services;

use self::ordered::Ordered;
use super::prelude::*;
use crate::clients::ovh::{Client, Collection};

/// What the file of an ordered service needs.
mod prelude {
    pub(super) use super::Names;
    pub(super) use super::offer::{Offer, Subscription};
    pub(super) use super::ordered::{ADDED_TIMEOUTS, Service, TIMEOUTS};
    pub(super) use super::terms::{BlockTerms, Terms};
    pub(super) use crate::providers::ovh::prelude::*;
    pub(super) use crate::transport::http::Method;
}

pub fn register(registry: &mut Registry<Api>) {
    registry.data_source::<cart::Cart>().data_source::<cart::Plans>().data_source::<cart::PlanLookup>();
    registry.data_source::<cart::Options>().data_source::<cart::OptionLookup>();
    registry.resource::<Ordered<cloud_project::Project>>();
    registry.data_source::<cloud_project::ProjectLookup>().data_source::<cloud_project::ProjectList>();
    registry.resource::<Ordered<vrack::Vrack>>().data_source::<vrack::VrackLookup>().data_source::<vrack::VrackList>();
    registry.resource::<Ordered<domain_zone::Zone>>().data_source::<domain_zone::ZoneLookup>();
    registry.resource::<Ordered<domain_name::Domain>>();
    registry.resource::<Ordered<load_balancer::Balancer>>();
    registry.data_source::<load_balancer::BalancerLookup>().data_source::<load_balancer::BalancerList>();
    registry.resource::<Ordered<ip_service::Block>>().data_source::<ip_service::BlockLookup>();
    registry.resource::<Ordered<private_database::Server>>().data_source::<private_database::ServerLookup>();
    registry.resource::<Ordered<okms::Kms>>().data_source::<okms::KmsLookup>();
    registry.resource::<Ordered<efs::Storage>>().data_source::<efs::StorageLookup>();
    registry.resource::<Ordered<vrack_services::Gateway>>();
    registry.data_source::<vrack_services::GatewayLookup>().data_source::<vrack_services::GatewayList>();
    registry.resource::<Ordered<vps::Vps>>().data_source::<vps::VpsLookup>().data_source::<vps::VpsList>();
    registry.resource::<Ordered<server::Server>>().resource::<server_update::Settings>();
    registry.resource::<savings_plan::SavingsPlan>();
    registry.data_source::<server_lookup::ServerLookup>().data_source::<server_lookup::ServerList>();
}

/// A route that has no names in braces.
fn route(client: &Client, path: &str) -> transport::Result<Collection> {
    client.collection(path, "id", |_| String::new())
}

/// The account's services of one kind.
#[derive(Model)]
pub struct Names {
    /// A checksum of the names.
    id: Field<String>,
    /// The services' names, in alphabetical order.
    #[tf(reads = "items", convert = Names::SORTED)]
    result: Field<Vec<String>>,
}

impl Names {
    const SORTED: Conversion = Conversion {
        to_wire: |names| names,
        from_wire: |mut names| {
            names.as_array_mut().into_iter().for_each(|names| names.sort_by(|a, b| a.as_str().cmp(&b.as_str())));
            names
        },
    };
}
