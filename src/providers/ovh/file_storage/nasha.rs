//! NAS-HA: its partitions, who may mount them, and when they are snapshotted.

use super::{PATIENCE, PATIENCE_WITHOUT_UPDATES, resized};
use crate::providers::ovh::prelude::*;

const fn collection(path: &'static str, key: &'static str) -> Flat {
    Flat::new(path, key).tasks("dedicated/nasha/{service_name}/task")
}

const PARTITIONS: Flat = collection("dedicated/nasha/{service_name}/partition", "partitionName");
const ACCESSES: Flat = collection("dedicated/nasha/{service_name}/partition/{partition_name}/access", "ip");
const SCHEDULES: Flat =
    collection("dedicated/nasha/{service_name}/partition/{partition_name}/snapshot", "snapshotType");

#[derive(Model)]
struct InNas {
    /// The name of the NAS-HA, such as `zpool-128894`.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
    /// An id made of what names it.
    id: Field<String>,
}

#[derive(Model)]
struct InPartition {
    #[tf(flatten)]
    nas: InNas,
    /// The partition's name.
    #[tf(required, replace, local, non_empty)]
    partition_name: Field<String>,
}

/// A partition of a NAS-HA, which hosts mount over NFS or CIFS.
#[derive(Model)]
#[tf(camel_case)]
pub struct Partition {
    #[tf(flatten)]
    nas: InNas,
    /// The partition's name, unique in the NAS.
    #[tf(required, replace, non_empty, wire = "partitionName")]
    name: Field<String>,
    /// What the partition is for.
    #[tf(optional, omit_empty, wire = "partitionDescription")]
    description: Field<String>,
    /// `NFS`, `CIFS`, or `NFS_CIFS` for both.
    #[tf(required, replace, non_empty)]
    protocol: Field<String>,
    /// The size in GB.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// How full it is, in percent.
    #[tf(volatile, reads = "partitionCapacity")]
    capacity: Field<i64>,
    /// How much of it snapshots take, in percent.
    #[tf(volatile)]
    used_by_snapshots: Field<i64>,
}

impl Managed for Partition {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dedicated_nasha_partition",
        Upstream::Sdk,
        Loses::Data("the partition's files and snapshots"),
        "Dedicated/NasHAPartition",
    )
    .identity(&["service_name", "name"])
    .timeouts(PATIENCE)
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::object(&PARTITIONS, Proof::Address("name")).keyed_by("name").id("{service_name}/{name}");

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open_update(self, prior, cx).await?;
        job.send_update(self, prior).await?;
        let live = resized(&job, self.name.text(), self.size.or_default()).await?;
        job.take(self, &live)
    }
}

/// Lets a block of addresses mount a partition of a NAS-HA.
#[derive(Model)]
#[tf(camel_case)]
pub struct Access {
    #[tf(flatten)]
    partition: InPartition,
    /// The addresses, in CIDR notation. They must belong to one of the account's services.
    #[tf(required, replace, non_empty, apply = spelling::address)]
    ip: Field<String>,
    /// `readwrite` or `readonly`.
    #[tf(default = "readwrite", replace, omit_empty)]
    r#type: Field<String>,
    /// Whom the access is for.
    #[tf(optional, replace, omit_empty)]
    acl_description: Field<String>,
}

impl Managed for Access {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dedicated_nasha_partition_access",
        Upstream::Sdk,
        Loses::Nothing,
        "Dedicated/NasHAPartitionAccess",
    )
    .identity(&["service_name", "partition_name", "ip"])
    .also_imports(|id| Some(id.replace("%2F", "/").replace("%2f", "/")))
    .timeouts(PATIENCE_WITHOUT_UPDATES)
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::object(&ACCESSES, Proof::Address("ip")).keyed_by("ip");

    /// Upstream takes the id apart at its slashes, so the block's own is escaped.
    fn take(&mut self, object: &Json) -> Result<()> {
        let InPartition { nas, partition_name } = &self.partition;
        let id = [nas.service_name.text(), partition_name.text(), &self.ip.text().replace('/', "%2F")].join("/");
        self.absorb(object)?;
        self.partition.nas.id.set(id);
        Ok(())
    }
}

/// Has a partition of a NAS-HA snapshotted at an interval.
#[derive(Model)]
pub struct Schedule {
    #[tf(flatten)]
    partition: InPartition,
    /// The interval: `hour-1`, `hour-6`, `day-1`, `day-2`, `day-3` or `day-7`.
    #[tf(required, replace, non_empty, wire = "snapshotType")]
    r#type: Field<String>,
}

impl Managed for Schedule {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dedicated_nasha_partition_snapshot",
        Upstream::Sdk,
        Loses::Data("any snapshot that was taken at this interval"),
        "Dedicated/NasHAPartitionSnapshot",
    )
    .identity(&["service_name", "partition_name", "type"])
    .timeouts(PATIENCE_WITHOUT_UPDATES)
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest =
        Rest::object(&SCHEDULES, Proof::Address("type")).keyed_by("type").id("{service_name}/{partition_name}/{type}");
}

/// Reads a partition of a NAS-HA.
#[derive(Model)]
pub struct PartitionLookup {
    #[tf(flatten, computed, with = (["service_name", "name"], Attribute::required))]
    partition: Partition,
}

impl Lookup for PartitionLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_dedicated_nasha_partition", Upstream::Sdk, "Dedicated/getNasHAPartition");
    const DIALECT: &'static dyn Dialect = &Reading::one("dedicated/nasha/{service_name}/partition/{name}").id("{name}");
}

/// Reads a NAS-HA.
#[derive(Model)]
#[tf(camel_case)]
pub struct NasLookup {
    #[tf(flatten)]
    nas: InNas,
    /// Whether another partition can be made.
    can_create_partition: Field<bool>,
    /// Its name in the control panel.
    custom_name: Field<String>,
    /// The site that houses it.
    datacenter: Field<String>,
    /// `hdd`, `ssd` or `nvme`.
    disk_type: Field<String>,
    /// The address from which hosts mount its partitions.
    ip: Field<String>,
    /// Whether OVHcloud sends mail when it is nearly full.
    monitored: Field<bool>,
    /// The names of its partitions.
    partitions_list: Field<Vec<String>>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
    /// How full it is, in percent.
    zpool_capacity: Field<i64>,
    /// Its size in GB.
    zpool_size: Field<i64>,
}

impl Lookup for NasLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dedicated_nasha", Upstream::Sdk, "Dedicated/getNasHA")
        .pulumi_names(&[("urn", "NasHAURN")]);
    const DIALECT: &'static dyn Dialect = &Reading::one("dedicated/nasha/{service_name}").id("{service_name}");

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let mut found = engine::search(self, cx).await?;
        for nas in &mut found.objects {
            nas["partitionsList"] = PARTITIONS.of(self, cx)?.objects.list(&[]).await?.into();
        }
        Ok(found)
    }
}
