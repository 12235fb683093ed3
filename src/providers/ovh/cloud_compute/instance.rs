//! `ovh_cloud_project_instance` and its data sources.

use super::instance_blocks::{AutoBackup, BootSource, Flavor, Group, Key, Network, NewKey, spell_out_zeros};
use crate::providers::ovh::cloud_network::parts::{take_keeping, without_update};
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;

const PATH: &str = "cloud/project/{service_name}/region/{region}/instance";
const STATUS: Status =
    Status { field: "status", ready: &["ACTIVE"], failed: &["ERROR", "UNKNOWN"], gone: &["DELETED"] };
const INSTANCES: Indirect = Indirect::new(Flat::new(PATH, "id").status(STATUS), Answer::Step("instance#create"))
    .changed_at(Flat::new("cloud/project/{service_name}/instance", "id"), None);

/// A virtual machine. Any change to its arguments replaces it, but a change that is made outside never does.
/// `ovh_cloud_instance` can be changed in place.
#[derive(Model)]
#[tf(camel_case, exactly_one_of = ["ssh_key", "ssh_key_create"])]
pub struct Instance {
    #[tf(flatten)]
    place: Place,
    /// The zone, in a region that has several. Leaving it out lets OVHcloud choose.
    #[tf(optional, computed, replace)]
    availability_zone: Field<String>,
    /// The instance's name.
    #[tf(required, replace)]
    name: Field<String>,
    /// How the instance is paid for.
    #[tf(required, replace, unreadable, one_of = ["hourly", "monthly"])]
    billing_period: Field<String>,
    /// The instance's size.
    #[tf(required, block, set, replace, unreadable)]
    flavor: Field<Flavor>,
    /// What the instance starts from.
    #[tf(required, block, set, replace, unreadable)]
    boot_from: Field<BootSource>,
    /// The networks that it is in.
    #[tf(required, block, set, replace, unreadable)]
    network: Field<Network>,
    /// An existing key that may log in.
    #[tf(block, set, replace, unreadable)]
    ssh_key: Field<Key>,
    /// A new key that may log in. It stays in the project when the instance is deleted.
    #[tf(block, set, replace, unreadable)]
    ssh_key_create: Field<NewKey>,
    /// The group that decides which hosts it shares with others.
    #[tf(block, set, replace, unreadable)]
    group: Field<Group>,
    /// Takes snapshots on a schedule.
    #[tf(block, set, replace, sends = "autobackup", unreadable)]
    auto_backup: Field<AutoBackup>,
    /// A script or cloud-init configuration for the first boot.
    #[tf(optional, replace, omit_empty, unreadable)]
    user_data: Field<String>,
    /// A resource is one instance, so a new one refuses more than `1`. Use `count`.
    #[tf(optional, replace, unsent, unreadable)]
    bulk: Field<i64>,
    /// The id of the flavor that it has now.
    flavor_id: Field<String>,
    /// The name of that flavor.
    flavor_name: Field<String>,
    /// The image that it was last installed from.
    image_id: Field<String>,
    /// Its IP addresses.
    #[tf(set)]
    addresses: Field<Vec<Address>>,
    /// The volumes that are attached to it.
    #[tf(set)]
    attached_volumes: Field<Vec<Reference>>,
    /// `ACTIVE`, `SHUTOFF`, `ERROR` or another of OpenStack's statuses.
    status: Field<String>,
    /// What OpenStack is doing with it, if anything.
    task_state: Field<String>,
}

#[derive(Model)]
struct Place {
    #[tf(flatten)]
    project: InProject,
    /// The region, such as `GRA11`.
    #[tf(required, replace, local, non_empty)]
    region: Field<String>,
}

#[derive(Model)]
struct Address {
    /// The address.
    ip: Field<String>,
    /// `4` or `6`.
    version: Field<i64>,
}

impl Managed for Instance {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_instance",
        Upstream::Sdk,
        Loses::Data("its local disks"),
        "CloudProject/Instance",
    )
    .identity(&[PROJECT, "region", "id"])
    .timeouts(Timeouts { takes_default: true, ..without_update(60) })
    .adds(&["timeouts.delete"])
    .immutable();
    const REST: Rest = Rest::object(&INSTANCES, Proof::None);

    fn amend_creation(&self, body: &mut Json) {
        spell_out_zeros(body);
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        take_keeping(self, object, &["name", "availability_zone"])?;
        if !self.flavor.is_known() {
            self.flavor = Flavor { flavor_id: self.flavor_id.text().into() }.into();
        }
        Ok(())
    }

    fn could_be(&self, object: &Json) -> bool {
        object["name"] == self.name.text()
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if plan.prior.is_none() && self.bulk.or_default() > 1 {
            return Err(Error::new("A resource is one instance. Remove `bulk`, and use `count` for more.").at("bulk"));
        }
        Ok(())
    }
}

#[derive(Model)]
#[tf(camel_case)]
struct Shown {
    #[tf(flatten, computed)]
    #[tf(only = ["id", "name", "availability_zone", "flavor_id", "flavor_name", "image_id", "addresses", "status", "task_state"])]
    instance: Instance,
    /// The name of the key that it was made with.
    ssh_key: Field<String>,
    /// The volumes that are attached to it.
    attached_volumes: Field<Vec<Reference>>,
}

/// Reads an instance.
#[derive(Model)]
pub struct InstanceLookup {
    #[tf(flatten, except = ["id"])]
    place: Place,
    /// The id of the instance to read.
    #[tf(required, local, non_empty)]
    instance_id: Field<String>,
    #[tf(flatten, with = (["attached_volumes"], Attribute::set))]
    instance: Shown,
}

impl Lookup for InstanceLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_instance", Upstream::Sdk, "CloudProject/getInstance");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/region/{region}/instance/{instance_id}");
}

/// Lists the instances of a region.
#[derive(Model)]
pub struct InstanceList {
    /// A checksum of the instances' ids.
    id: Field<String>,
    #[tf(flatten, except = ["id"])]
    place: Place,
    /// The instances.
    #[tf(set, reads = "items")]
    instances: Field<Vec<Shown>>,
}

impl Lookup for InstanceList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_instances", Upstream::Sdk, "CloudProject/getInstances");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH).checksum_id("id");
}
