//! `openstack_compute_hypervisor_v2`

use crate::clients::openstack::nova;
use crate::providers::openstack::shared::prelude::*;

/// Finds a compute host. Needs an administrator.
#[derive(Model)]
pub struct HypervisorLookup {
    #[tf(flatten)]
    base: Base,
    /// The hypervisor's host name. It may be left out where there is only one.
    #[tf(optional, computed, unsent, reads = "hypervisor_hostname")]
    hostname: Field<String>,
    /// The host's IP address.
    host_ip: Field<String>,
    /// Whether it is `up` or `down`.
    state: Field<String>,
    /// Whether it is `enabled` or `disabled`.
    status: Field<String>,
    /// The kind of hypervisor, such as `QEMU`.
    #[tf(wire = "hypervisor_type")]
    r#type: Field<String>,
    /// How many virtual processors it has.
    vcpus: Field<i64>,
    /// Its memory, in MiB.
    #[tf(wire = "memory_mb")]
    memory: Field<i64>,
    /// Its local disk space, in GiB.
    #[tf(wire = "local_gb")]
    disk: Field<i64>,
}

impl Lookup for HypervisorLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_compute_hypervisor_v2", Upstream::Sdk, "compute/getHypervisorV2");
    const DIALECT: &'static dyn Dialect = &nova::HYPERVISORS;
}
