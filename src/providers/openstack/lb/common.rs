//! The attributes that a load balancer and its parts share.

use crate::providers::openstack::shared::prelude::*;

pub const ALPN_PROTOCOLS: [&str; 3] = ["http/1.0", "http/1.1", "h2"];
pub const TLS_VERSIONS: [&str; 4] = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];

/// A parent's id, which requests give as text and replies in a list.
pub const ONLY_ITEM: Conversion = Conversion { to_wire: |id| id, from_wire: |ids| ids[0].clone() };

#[derive(Model)]
pub struct Common {
    #[tf(flatten)]
    pub base: Base,
    /// A name for people. It need not be unique.
    #[tf(optional, omit_empty)]
    name: Field<String>,
    /// What the object is for.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The project that owns the object. Only an administrator can create one in another project.
    #[tf(optional, computed, replace, wire = "project_id")]
    tenant_id: Field<String>,
    /// Whether the object is in service.
    #[tf(default = true)]
    admin_state_up: Field<bool>,
    /// All of the object's tags.
    #[tf(optional, set, omit_empty)]
    tags: Field<Vec<String>>,
}

/// What data sources tell of every object.
#[derive(Model)]
pub struct Status {
    /// The project that owns the object.
    project_id: Field<String>,
    /// How far the last change has come, such as `ACTIVE` or `PENDING_UPDATE`.
    provisioning_status: Field<String>,
    /// The object's health, such as `ONLINE` or `DEGRADED`.
    operating_status: Field<String>,
    /// The object's tags. As an argument, tags that it must all have.
    #[tf(optional, computed)]
    tags: Field<Vec<String>>,
}

#[derive(Model)]
pub struct Reference {
    /// The related object's id.
    id: Field<String>,
}
