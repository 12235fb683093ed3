//! `openstack_dns_quota_v2`

use super::dialect::QUOTAS;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::quota::{self, Holder};

/// A project's DNS quotas; -1 is unlimited. A quota that is not named stays as it is, also when it is removed from the
/// configuration or the resource is destroyed. Needs an administrator.
#[derive(Model)]
pub struct Quota {
    #[tf(flatten)]
    holder: Holder,
    /// How many zones it may have.
    #[tf(apply = quota::limit)]
    zones: Field<i64>,
    /// How many record sets a zone may have.
    #[tf(apply = quota::limit)]
    zone_recordsets: Field<i64>,
    /// How many records a zone may have.
    #[tf(apply = quota::limit)]
    zone_records: Field<i64>,
    /// How many records a record set may have.
    #[tf(apply = quota::limit)]
    recordset_records: Field<i64>,
    /// How many record sets an exported zone may have.
    #[tf(apply = quota::limit)]
    api_export_size: Field<i64>,
}

impl Managed for Quota {
    type Client = Session;

    const ABOUT: About = quota::about("openstack_dns_quota_v2", "dns/QuotaV2");
    const REST: Rest = quota::rest(&QUOTAS);

    fn import(&mut self) -> Result<()> {
        self.holder.import()
    }
}
