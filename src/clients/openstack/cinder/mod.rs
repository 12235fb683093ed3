//! Cinder, the block storage service.

mod attachment;
mod links;
mod volume;

pub use attachment::{Attach, Connection, Connector, Detached};
pub use links::{qos_association, type_access};
pub use volume::{Attachment, Volume, Volumes};

use super::Kind;
use super::ServiceType::BlockStorage;

pub const SCHEDULER_HINTS: &str = "OS-SCH-HNT:scheduler_hints";

pub const VOLUMES: Kind =
    Kind::new(BlockStorage, "volumes", "volume", "volumes").detailed().listed_in_full().beside(SCHEDULER_HINTS);
pub const SNAPSHOTS: Kind = Kind::new(BlockStorage, "snapshots", "snapshot", "snapshots").detailed();
pub const TYPES: Kind =
    Kind::new(BlockStorage, "types", "volume_type", "volume_types").listed_with("is_public", "None");
pub const QOS_SPECS: Kind = Kind::new(BlockStorage, "qos-specs", "qos_specs", "qos_specs");
pub const QUOTA_SETS: Kind = Kind::new(BlockStorage, "os-quota-sets", "quota_set", "quota_sets");
