//! What OpenStack's types need and take, and how the cloud is asked about that.

mod lookups;
mod quotas;
mod rules;

use std::sync::Arc;

use async_trait::async_trait;

use super::compute;
use super::shared::prelude::*;
use crate::framework::foresight::{Finding, Key, Meter, Place, Quota, Reference, Rule, Seer, Survey, Thing};

/// The kinds of things, as messages name them.
pub mod kind {
    pub const REGION: &str = "region";
    pub const IMAGE: &str = "image";
    pub const FLAVOR: &str = "flavor";
    pub const KEY_PAIR: &str = "key pair";
    pub const INSTANCE: &str = "instance";
    pub const SERVER_GROUP: &str = "server group";
    pub const COMPUTE_ZONE: &str = "compute zone";
    pub const VOLUME: &str = "volume";
    pub const SNAPSHOT: &str = "snapshot";
    pub const BACKUP: &str = "backup";
    pub const VOLUME_TYPE: &str = "volume type";
    pub const VOLUME_ZONE: &str = "volume zone";
    pub const NETWORK: &str = "network";
    pub const SUBNET: &str = "subnet";
    pub const PORT: &str = "port";
    pub const SECURITY_GROUP: &str = "security group";
    pub const LB_FLAVOR: &str = "load balancer flavor";
    pub const SHARE_TYPE: &str = "share type";
    pub const SHARE_ZONE: &str = "share zone";
    pub const SHARE_NETWORK: &str = "share network";
    pub const SHARE_SNAPSHOT: &str = "share snapshot";
}

/// The families of quotas.
pub mod quota {
    pub const NOVA: &str = "compute quota";
    pub const CINDER: &str = "volume quota";
    pub const NEUTRON: &str = "network quota";
    pub const OCTAVIA: &str = "load balancer quota";
    pub const MANILA: &str = "share quota";
    pub const DESIGNATE: &str = "DNS quota";
}

/// The numbers among a thing's facts. Memory is in MiB, and disks are in GiB.
pub mod fact {
    pub const VCPUS: &str = "vcpus";
    pub const RAM: &str = "ram";
    pub const DISK: &str = "disk";
    /// A flavor's disk, unless that is 0, which means as large as the image.
    pub const DISK_LIMIT: &str = "disk_limit";
    pub const EPHEMERAL: &str = "ephemeral";
    /// A volume's or a snapshot's size, or the least disk that an image fits.
    pub const SIZE: &str = "size";
    /// 1 or 0.
    pub const BOOTABLE: &str = "bootable";
}

pub use self::rules::{charge_volume, fill_volume};

pub struct OpenStackSeer;

#[async_trait]
impl Seer for OpenStackSeer {
    fn rules(&self) -> &'static [Rule] {
        rules::ALL
    }

    /// One Keystone serves for every region, whatever its name.
    fn common_references(&self, type_name: &str) -> &'static [Reference] {
        if type_name.starts_with("openstack_identity_") { &[] } else { &[("region", kind::REGION, Key::Name)] }
    }

    fn place(&self, object: &Value, call: &Call) -> Option<Place> {
        let (session, region) = (call.connected::<Session>().ok()?, object.get("region"));
        let named = region.as_str().filter(|it| !it.is_empty()).or(session.region()).unwrap_or_default();
        (!region.is_unknown()).then(|| Place { region: named.to_owned(), ..Place::default() })
    }

    async fn find(&self, thing: &Thing, survey: &Survey<'_>) -> Result<Finding> {
        lookups::find(thing, &Cloud::at(&thing.place, survey)?).await
    }

    async fn quota(&self, meter: &Meter, survey: &Survey<'_>) -> Result<Option<Quota>> {
        quotas::read(meter, &Cloud::at(&meter.place, survey)?).await
    }

    async fn release(&self, type_name: &str, doomed: &Value, needed: &[&Thing], call: &Call) -> Result<()> {
        if type_name == compute::needs::RULE.type_name {
            compute::needs::keep_volumes(doomed, needed, call).await?;
        }
        Ok(())
    }
}

/// One region, of which each question is asked once.
struct Cloud<'a> {
    session: Arc<Session>,
    region: &'a str,
    survey: &'a Survey<'a>,
}

impl<'a> Cloud<'a> {
    fn at(place: &'a Place, survey: &'a Survey<'a>) -> Result<Self> {
        Ok(Self { session: survey.call.connected()?, region: &place.region, survey })
    }

    async fn ask<F>(
        &self,
        service: ServiceType,
        question: String,
        lookup: impl FnOnce(Service) -> F,
    ) -> Result<Arc<Json>>
    where
        F: Future<Output = transport::Result<Json>>,
    {
        let lookup = async { lookup(self.session.service(service, Some(self.region)).await?).await };
        Ok(self.survey.once(format!("{} {} {question}", self.region, service.name()), lookup).await?)
    }

    async fn list(&self, kind: Kind, query: &[(&str, &str)]) -> Result<Arc<Json>> {
        let list = |service: Service| async move { Ok(service.negotiated(kind).await?.list(query).await?.into()) };
        self.ask(kind.service, format!("{} {query:?}", kind.path), list).await
    }

    /// Null if there is none.
    async fn get(&self, kind: Kind, id: &str) -> Result<Arc<Json>> {
        let get =
            |service: Service| async move { Ok(service.negotiated(kind).await?.get(id).await.or_absent()?.into()) };
        self.ask(kind.service, format!("{}/{id}", kind.path), get).await
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}
