//! Public Cloud's shares and share networks, as API v1 has them.

use super::{Labels, SHARE_STATUS, resized, without_null};
use crate::providers::ovh::prelude::*;

const NETWORKS: Flat = Flat::new("cloud/project/{service_name}/region/{region_name}/shareNetwork", "id");
const SHARES: Flat = Flat::new("cloud/project/{service_name}/region/{region_name}/share", "id")
    .tasks("cloud/project/{service_name}/operation")
    .key_in_task("resourceId")
    .status(SHARE_STATUS);

#[derive(Model)]
#[tf(camel_case)]
struct InRegion {
    /// The id of the Public Cloud project.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
    /// The region, such as `GRA11`.
    #[tf(required, replace, local, non_empty)]
    region_name: Field<String>,
    /// The zone, in a region that has several.
    #[tf(optional, computed, replace)]
    availability_zone: Field<String>,
    /// The id that OVHcloud gave it.
    id: Field<String>,
    /// When it was created.
    created_at: Field<String>,
}

/// A volume that a project's instances mount over NFS. It needs `share_network_id`, or `network_id` and `subnet_id`.
#[derive(Model)]
#[tf(camel_case, at_least_one_of = ["share_network_id", "network_id"])]
pub struct Share {
    #[tf(flatten)]
    region: InRegion,
    #[tf(flatten)]
    labels: Labels,
    /// The size in GB.
    #[tf(optional, computed, range = 1..)]
    size: Field<i64>,
    /// The class of storage.
    #[tf(optional, computed, replace, one_of = ["standard-1az"])]
    r#type: Field<String>,
    /// The share network through which it is reached.
    #[tf(optional, computed, replace)]
    share_network_id: Field<String>,
    /// The OpenStack id of the private network through which it is reached.
    #[tf(optional, computed, replace, requires = ["subnet_id"])]
    network_id: Field<String>,
    /// The subnet of that network in which it gets its address.
    #[tf(optional, computed, replace, requires = ["network_id"])]
    subnet_id: Field<String>,
    /// The snapshot whose files it starts with.
    #[tf(optional, computed, replace, unreadable)]
    snapshot_id: Field<String>,
    /// Whether other projects can see it.
    is_public: Field<bool>,
    /// The protocol by which it is mounted. Always `NFS`.
    protocol: Field<String>,
    /// `available`, unless work on it is under way or has failed.
    #[tf(volatile)]
    status: Field<String>,
}

impl Managed for Share {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_file_storage_share",
        Upstream::Framework,
        Loses::Data("the share's files"),
        "index/CloudProjectFileStorageShare",
    )
    .identity(&["service_name", "region_name", "id"])
    .timeouts(Timeouts::minutes(60))
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&SHARES, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        if let Some(size) = body.as_object_mut().and_then(|fields| fields.remove("size")) {
            body["newSize"] = size;
        }
        self.labels.send_emptied(body, live);
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let origins = ["availabilityZone", "networkId", "shareNetworkId", "subnetId"];
        Ok(self.absorb(&without_null(object, &origins))?)
    }

    /// An existing share shows both ways of naming its network, and so does configuration that is generated from it.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if plan.prior.is_none() && plan.config.share_network_id.is_known() && plan.config.network_id.is_known() {
            let problem = "A new share takes either `share_network_id`, or `network_id` and `subnet_id`.";
            return Err(Error::new(problem).at("share_network_id"));
        }
        Ok(())
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let size = self.size.get().copied().filter(|_| self.size != prior.size);
        engine::update(self, prior, cx).await?;
        let Some(size) = size.filter(|size| self.size.get() != Some(size)) else { return Ok(()) };
        let job = Job::open_update(self, prior, cx).await?;
        let live = resized(&job, &job.id(self), size).await?;
        job.take(self, &live)
    }
}

/// A subnet of a private network in which shares get their addresses.
#[derive(Model)]
#[tf(camel_case)]
pub struct ShareNetwork {
    #[tf(flatten)]
    region: InRegion,
    #[tf(flatten, each = Attribute::replace)]
    labels: Labels,
    /// The OpenStack id of the private network.
    #[tf(required, replace, non_empty)]
    network_id: Field<String>,
    /// The subnet's id.
    #[tf(required, replace, non_empty)]
    subnet_id: Field<String>,
    /// The subnet's addresses, in CIDR notation.
    cidr: Field<String>,
    /// How the network is carried, such as `vlan`.
    network_type: Field<String>,
    /// When it last changed.
    updated_at: Field<String>,
}

impl Managed for ShareNetwork {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_file_storage_share_network",
        Upstream::Framework,
        Loses::Nothing,
        "index/CloudProjectFileStorageShareNetwork",
    )
    .identity(&["service_name", "region_name", "id"])
    .immutable();
    const REST: Rest = Rest::object(&NETWORKS, Proof::None);

    /// Replacing it would replace its shares.
    fn take(&mut self, object: &Json) -> Result<()> {
        Ok(self.absorb(&without_null(object, &["availabilityZone", "networkId", "subnetId"]))?)
    }
}
