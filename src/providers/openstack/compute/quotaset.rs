//! `openstack_compute_quotaset_v2` and `openstack_compute_limits_v2`

use crate::clients::openstack::nova;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::quota::{self, Holder};
use crate::transport::http::Method;

/// A project's compute quotas; -1 is unlimited. A quota that is not named stays as it is, also when it is removed from
/// the configuration or the resource is destroyed. Needs an administrator.
#[derive(Model)]
pub struct QuotaSet {
    #[tf(flatten)]
    holder: Holder,
    /// How many instances it may have.
    #[tf(apply = quota::limit)]
    instances: Field<i64>,
    /// How many virtual processors they may have in all.
    #[tf(apply = quota::limit)]
    cores: Field<i64>,
    /// How much memory they may have in all, in MiB.
    #[tf(apply = quota::limit)]
    ram: Field<i64>,
    /// How many key pairs each user may have.
    #[tf(apply = quota::limit)]
    key_pairs: Field<i64>,
    /// How many metadata keys an instance may have.
    #[tf(apply = quota::limit)]
    metadata_items: Field<i64>,
    /// How many server groups it may have.
    #[tf(apply = quota::limit)]
    server_groups: Field<i64>,
    /// How many instances a server group may have.
    #[tf(apply = quota::limit)]
    server_group_members: Field<i64>,
    /// How many files may be injected into an instance.
    #[tf(apply = quota::limit)]
    injected_files: Field<i64>,
    /// The size of such a file, in bytes.
    #[tf(apply = quota::limit)]
    injected_file_content_bytes: Field<i64>,
    /// The length of such a file's path.
    #[tf(apply = quota::limit)]
    injected_file_path_bytes: Field<i64>,
    /// How many fixed IPs it may have. Only clouds that still run nova-network enforce it.
    #[tf(apply = quota::limit)]
    fixed_ips: Field<i64>,
    /// How many floating IPs it may have. Only clouds that still run nova-network enforce it.
    #[tf(apply = quota::limit)]
    floating_ips: Field<i64>,
    /// How many security groups it may have. Only clouds that still run nova-network enforce it.
    #[tf(apply = quota::limit)]
    security_groups: Field<i64>,
    /// How many rules a security group may have. Only clouds that still run nova-network enforce it.
    #[tf(apply = quota::limit)]
    security_group_rules: Field<i64>,
}

impl Managed for QuotaSet {
    type Client = Session;

    const ABOUT: About = quota::about("openstack_compute_quotaset_v2", "compute/QuotaSetV2");
    const REST: Rest = quota::rest(&nova::QUOTA_SETS);

    fn import(&mut self) -> Result<()> {
        self.holder.import()
    }
}

/// A project's compute quotas; -1 is unlimited. A member can read those of their own project.
#[derive(Model)]
pub struct QuotaSetLookup {
    #[tf(flatten, computed, filters = ["region"], with = (["project_id"], Attribute::required))]
    quotas: QuotaSet,
}

impl Lookup for QuotaSetLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_compute_quotaset_v2", Upstream::Sdk, "compute/getQuotaSetV2");
    const DIALECT: &'static dyn Dialect = &nova::QUOTA_SETS;
    const KEY: Option<&'static str> = Some("project_id");

    fn take(&mut self, found: Found) -> Result<()> {
        self.quotas.holder.name();
        Ok(self.absorb(&found.only()?)?)
    }
}

/// A project's compute limits, and how much of them it uses. Usually needs an administrator.
#[derive(Model)]
#[tf(camel_case, under = "limits.absolute")]
pub struct Limits {
    #[tf(flatten)]
    holder: Holder,
    /// How many instances the project may have.
    max_total_instances: Field<i64>,
    /// How many virtual processors they may have in all.
    max_total_cores: Field<i64>,
    /// How much memory they may have in all, in MiB.
    #[tf(wire = "maxTotalRAMSize")]
    max_total_ram_size: Field<i64>,
    /// How many key pairs each user may have.
    max_total_keypairs: Field<i64>,
    /// How many metadata keys an instance may have.
    max_server_meta: Field<i64>,
    /// How many metadata keys an image may have.
    max_image_meta: Field<i64>,
    /// How many files may be injected into an instance.
    max_personality: Field<i64>,
    /// The size of such a file, in bytes.
    max_personality_size: Field<i64>,
    /// How many server groups it may have.
    max_server_groups: Field<i64>,
    /// How many instances a server group may have.
    max_server_group_members: Field<i64>,
    /// How many floating IPs it may have, under nova-network.
    max_total_floating_ips: Field<i64>,
    /// How many security groups it may have, under nova-network.
    max_security_groups: Field<i64>,
    /// How many rules a security group may have, under nova-network.
    max_security_group_rules: Field<i64>,
    /// How many instances it has.
    total_instances_used: Field<i64>,
    /// How many virtual processors they have.
    total_cores_used: Field<i64>,
    /// How much memory they have, in MiB.
    #[tf(wire = "totalRAMUsed")]
    total_ram_used: Field<i64>,
    /// How many server groups it has.
    total_server_groups_used: Field<i64>,
    /// How many floating IPs it has, under nova-network.
    total_floating_ips_used: Field<i64>,
    /// How many security groups it has, under nova-network.
    total_security_groups_used: Field<i64>,
}

impl DataSource for Limits {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_compute_limits_v2", Upstream::Sdk, "compute/getLimitsV2");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let nova = self.locate(cx, ServiceType::Compute).await?;
        let request = nova.request(Method::GET, &["limits"])?.query("tenant_id", self.holder.project_id.text());
        self.holder.name();
        Ok(self.absorb(&nova.send(request).await?.json()?)?)
    }
}
