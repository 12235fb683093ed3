//! `ovh_cloud_project_network_private`, its data sources, and the vRack that carries it.

use super::parts::{Scope, until_shown};
use crate::engine::Remote;
use crate::model::{Type, Typed};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::{items, text};

const PATH: &str = "cloud/project/{service_name}/network/private";
const ACTIVE: &str = "ACTIVE";
const NETWORKS: Flat = Flat::new(PATH, "id").sends_changes().status(Status {
    field: "status",
    ready: &[ACTIVE],
    failed: &["ERROR"],
    gone: &[],
});
const REGIONS: Flat = Flat::new("cloud/project/{service_name}/region", "name");

/// A VLAN of the project's vRack, which is an OpenStack network in each of its regions.
#[derive(Model)]
#[tf(camel_case)]
pub struct PrivateNetwork {
    #[tf(flatten)]
    project: InProject,
    /// The network's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The VLAN's number in the vRack. `0` is the untagged one.
    #[tf(default = 0, replace)]
    vlan_id: Field<i64>,
    /// The regions that the network reaches. Without any, a new network gets all of the project's, and an existing
    /// one keeps its own. Adding or removing one leaves the others as they are.
    #[tf(optional, computed, set, omit_empty, reads = "regions[].region")]
    regions: Field<Vec<String>>,
    /// The network's OpenStack id in each region, by the region's name.
    #[tf(local)]
    regions_openstack_ids: Field<Map<OpenstackId>>,
    /// The network in each region.
    #[tf(set, reads = "regions", unsent)]
    regions_attributes: Field<Vec<Reached>>,
    /// The network's status in each region.
    #[tf(set, reads = "regions", unsent, deprecated = "Use `regions_attributes`.")]
    regions_status: Field<Vec<RegionStatus>>,
    /// `ACTIVE`, `BUILDING`, `DELETING` or `ERROR`.
    #[tf(volatile)]
    status: Field<String>,
    /// `private` or `public`.
    r#type: Field<String>,
}

#[derive(Model)]
struct RegionStatus {
    /// The region's name.
    region: Field<String>,
    /// `ACTIVE` or `BUILDING`.
    status: Field<String>,
}

#[derive(Model)]
struct Reached {
    // Only arguments tell the planned elements of a set apart when their unknown parts are filled in.
    #[tf(flatten, with = (["region"], Attribute::required))]
    region: RegionStatus,
    /// The network's OpenStack id there.
    #[tf(wire = "openstackId")]
    openstackid: Field<String>,
}

/// An entry of a map that may be unknown while the others are known.
struct OpenstackId(Field<String>);

impl Typed for OpenstackId {
    fn ty() -> Type {
        Type::String
    }

    fn decode(value: &Value) -> Option<Self> {
        Some(Self(Field::from_value(value)))
    }

    fn encode(&self) -> Value {
        self.0.to_value()
    }
}

fn openstack_ids(network: &Json) -> Map {
    let entry = |it: &Json| (text(&it["region"]).to_owned(), text(&it["openstackId"]).to_owned());
    items(&network["regions"]).iter().map(entry).collect()
}

impl PrivateNetwork {
    /// What `prior` reaches and `self` does not.
    fn left_regions<'a>(&self, prior: &'a Self) -> impl Iterator<Item = &'a String> {
        prior.regions.items().iter().filter(|region| !self.regions.items().contains(region))
    }

    /// Only a new region's id is left unknown, so that what was built on the others is not replaced.
    fn plan_outputs(&mut self, prior: &Self) {
        let Some(regions) = self.regions.get() else {
            self.regions_openstack_ids = Field::Unknown;
            self.regions_attributes = Field::Unknown;
            self.regions_status = Field::Unknown;
            return;
        };
        let id = |region: &String| {
            let known = prior.regions_openstack_ids.get().and_then(|ids| ids.get(region)?.0.non_empty());
            known.map_or(Field::Unknown, Field::from)
        };
        let status = |region: &String| RegionStatus { region: region.as_str().into(), status: ACTIVE.into() };
        let reached = |region| Reached { region: status(region), openstackid: id(region) };
        self.regions_openstack_ids = Field::Known(regions.iter().map(|it| (it.clone(), OpenstackId(id(it)))).collect());
        self.regions_attributes = Field::Known(regions.iter().map(reached).collect());
        self.regions_status = Field::Known(regions.iter().map(status).collect());
    }
}

impl Managed for PrivateNetwork {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_network_private",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProject/NetworkPrivate",
    )
    .identity(&[PROJECT, "id"])
    .timeouts(Timeouts::minutes(10))
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&NETWORKS, Proof::None);

    /// Regions have calls of their own.
    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        if let Some(fields) = body.as_object_mut() {
            fields.remove("regions");
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        let ids = openstack_ids(object).into_iter().map(|(region, id)| (region, OpenstackId(id.into())));
        self.regions_openstack_ids = Field::Known(ids.collect());
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if self.regions.get().is_some_and(Vec::is_empty) {
            self.regions = prior.regions.or_default().into();
        }
        if self.regions.to_value() == prior.regions.to_value() {
            return Ok(());
        }
        self.plan_outputs(prior);
        for region in self.left_regions(prior).filter(|_| self.regions.is_known()) {
            let detail = format!("Removing {region} from `regions` deletes the network there, and its subnets.");
            plan.warn("regions", format!("The network leaves {region}"), detail);
        }
        Ok(())
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open_update(self, prior, cx).await?;
        job.send_update(self, prior).await?;
        let (id, networks) = (job.id(self), NETWORKS.of(self, cx)?);
        let reached = openstack_ids(&networks.get(&id).await?);
        for region in self.regions.items().iter().filter(|region| !reached.contains_key(*region)) {
            networks.act(Method::POST, &[&id, "region"], &json!({ "region": region })).await.at("regions")?;
            let is_there = |it: &Json| it["region"] == *region && it["status"] == ACTIVE;
            until_shown(&networks, &id, region, |network| items(&network["regions"]).iter().any(is_there)).await?;
        }
        let (left, regions): (Vec<_>, _) = (self.left_regions(prior).collect(), REGIONS.of(self, cx)?);
        for (region, part) in reached.iter().filter(|(region, _)| left.contains(region)) {
            regions.act(Method::DELETE, &[region, "network", part], &Json::Null).await.or_absent().at("regions")?;
        }
        let has_left = |network: &Json| openstack_ids(network).keys().all(|region| !left.contains(&region));
        let network = until_shown(&networks, &id, "its new regions", has_left).await?;
        job.take(self, &network)
    }
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, computed, only = ["id", "name", "status", "type", "vlan_id"])]
    network: PrivateNetwork,
    /// The network in each region.
    regions: Field<Vec<ListedRegion>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct ListedRegion {
    #[tf(flatten)]
    region: RegionStatus,
    /// The network's OpenStack id there.
    openstack_id: Field<String>,
}

/// Reads a private network.
#[derive(Model)]
pub struct NetworkLookup {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    /// The network's id, such as `pn-10042_12`.
    #[tf(required, local, non_empty)]
    network_id: Field<String>,
    #[tf(flatten, except = ["id"])]
    network: Listed,
    /// The network's OpenStack id in each region, by the region's name.
    #[tf(local)]
    regions_openstack_ids: Field<Map>,
}

impl Lookup for NetworkLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_network_private", Upstream::Framework, "CloudProject/getNetworkPrivate");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}/network/private/{network_id}");

    fn take(&mut self, found: Found) -> Result<()> {
        let network = found.only()?;
        self.regions_openstack_ids = openstack_ids(&network).into();
        Ok(self.absorb(&network)?)
    }
}

/// Lists the private networks of a project.
#[derive(Model)]
pub struct NetworkList {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    /// The networks.
    #[tf(set, reads = "items")]
    networks: Field<Vec<Listed>>,
}

impl Lookup for NetworkList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_network_privates",
        Upstream::Framework,
        "CloudProject/getNetworkPrivates",
    );
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH);
}

/// Reads the vRack that a project is in.
#[derive(Model)]
pub struct VrackLookup {
    #[tf(flatten)]
    project: InProject,
    /// The vRack's name in the control panel.
    name: Field<String>,
    /// What the vRack is for.
    description: Field<String>,
}

impl Lookup for VrackLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_vrack", Upstream::Sdk, "CloudProject/getVRack");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}/vrack");

    /// A project without a vRack is no error: modules test for that.
    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        match engine::search(self, cx).await {
            Err(error) if error.is(ErrorKind::NotFound) => Ok(Found::new("vRack", Query::new(), vec![json!({})])),
            found => found,
        }
    }
}
