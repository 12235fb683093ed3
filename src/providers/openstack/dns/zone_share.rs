//! `openstack_dns_zone_share_v2`

use super::dialect::SHARES;
use super::{Common, Reach};
use crate::providers::openstack::shared::prelude::*;

/// Lets another project keep records of its own in a zone.
#[derive(Model)]
pub struct ZoneShare {
    #[tf(flatten, only = ["id", "region", "project_id"])]
    common: Common,
    /// The zone.
    #[tf(required, replace, non_empty, local)]
    zone_id: Field<String>,
    /// The other project.
    #[tf(required, replace, non_empty)]
    target_project_id: Field<String>,
}

impl Managed for ZoneShare {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_dns_zone_share_v2", Upstream::Sdk, Loses::Nothing, "dns/ZoneShareV2")
            .deleted_first()
            .identity(&["zone_id", "id"])
            .import_id("ZONE_ID/SHARE_ID[/PROJECT_ID]")
            .immutable();
    const REST: Rest = Rest::object(&SHARES, Proof::Unique(&["target_project_id"])).found_by(&["target_project_id"]);

    fn import(&mut self) -> Result<()> {
        if let Some((id, project)) = self.common.base.id.or_default().split_once('/') {
            (self.common.base.id, self.common.project_id) = (id.into(), project.into());
        }
        Ok(())
    }
}

/// Finds the one share of a zone that matches all arguments.
#[derive(Model)]
pub struct ZoneShareLookup {
    #[tf(flatten, computed, filters = ["region", "project_id", "target_project_id"])]
    #[tf(with = (["zone_id"], Attribute::required))]
    share: ZoneShare,
    #[tf(flatten)]
    reach: Reach,
    /// The share's id.
    #[tf(optional, computed, unsent, reads = "id")]
    share_id: Field<String>,
}

impl Lookup for ZoneShareLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_dns_zone_share_v2", Upstream::Sdk, "dns/getZoneShareV2")
        .optional_upstream(&["project_id", "target_project_id"]);
    const DIALECT: &'static dyn Dialect = &SHARES;
}
