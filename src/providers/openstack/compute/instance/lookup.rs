//! Finding instances: the data source, and `terraform query`.

use super::Instance;
use super::read::NO_IMAGE;
use crate::clients::openstack::nova::{self, since};
use crate::providers::openstack::shared::prelude::*;

/// Reads an instance by its id.
#[derive(Model)]
pub struct InstanceLookup {
    #[tf(flatten, only = SHOWN, computed, filters = ["region", "user_data"])]
    #[tf(with = (["id"], Attribute::required), with = (["network"], Attribute::block))]
    instance: Instance,
}

const SHOWN: [&str; 19] = [
    "id",
    "region",
    "name",
    "image_id",
    "image_name",
    "flavor_id",
    "flavor_name",
    "user_data",
    "security_groups",
    "availability_zone",
    "network",
    "access_ip_v4",
    "access_ip_v6",
    "key_pair",
    "metadata",
    "power_state",
    "tags",
    "created",
    "updated",
];

impl DataSource for InstanceLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_compute_instance_v2", Upstream::Sdk, "compute/getInstanceV2")
        .adds(&["network.access_network"])
        .unfilled_upstream(&["image_name", "user_data", "network.port", "network.uuid"]);

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let instance = &mut self.instance;
        instance.network = Field::Null;
        if instance.refresh(cx, true).await? == Presence::Gone {
            return Err(Error::new(format!("No instance has the id {:?}.", instance.base.id.text())).at("id"));
        }
        if instance.image_id.text() == NO_IMAGE {
            instance.image_id.set("");
        }
        Ok(())
    }
}

/// Finds the project's instances in the provider's region.
#[derive(Model)]
pub struct InstanceFilter {
    /// A regular expression that the name must match.
    #[tf(optional)]
    name: Field<String>,
    /// The status as Nova spells it, such as `ACTIVE` or `SHUTOFF`.
    #[tf(optional)]
    status: Field<String>,
    /// Tags that the instance must all have.
    #[tf(optional, set, local)]
    tags: Field<Vec<String>>,
}

impl Listable for Instance {
    type Filter = InstanceFilter;

    async fn list(filter: InstanceFilter, cx: &Cx) -> Result<Vec<Self>> {
        let mut nova = cx.client.service(ServiceType::Compute, None).await?;
        let mut query: Query = scalars(&filter.to_json()).collect();
        if !filter.tags.items().is_empty() {
            nova = nova.requiring(since::SERVER_TAGS, "`tags`").await?;
            query.push(("tags".to_owned(), filter.tags.items().join(",")));
        }
        let servers = nova.collection(nova::SERVERS).list(&query).await?;
        Ok(servers.iter().map(Self::from_json).collect::<Result<_, _>>()?)
    }
}
