//! `openstack_dns_zone_v2`

use super::dialect::ZONES;
use super::{Common, Reach, records};
use crate::providers::openstack::shared::prelude::*;

/// A DNS zone that the cloud's name servers answer for.
#[derive(Model)]
pub struct Zone {
    #[tf(flatten)]
    common: Common,
    /// The zone's name, such as `example.com.`. Its case and its last dot make no difference.
    #[tf(required, replace, non_empty, apply = records::domain_name)]
    name: Field<String>,
    /// Whether the records are kept here (`PRIMARY`, the default) or copied from `masters`.
    #[tf(optional, computed, replace, one_of = ["PRIMARY", "SECONDARY"])]
    r#type: Field<String>,
    /// The address of whoever is responsible. A primary zone needs one, and Designate gives a secondary one its own.
    #[tf(optional, computed, optional_upstream)]
    email: Field<String>,
    /// How many seconds resolvers may keep a record that has no `ttl` of its own.
    #[tf(optional, computed, omit_empty, range = 0..)]
    ttl: Field<i64>,
    /// The servers that a secondary zone is copied from.
    #[tf(optional, set, omit_empty)]
    masters: Field<Vec<String>>,
    /// What Designate chooses a pool of name servers by.
    #[tf(optional, replace, omit_empty)]
    attributes: Field<Map>,
}

impl Managed for Zone {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_dns_zone_v2", Upstream::Sdk, Loses::Data("all of the zone's records"), "dns/Zone")
            .deleted_first()
            .import_id("ZONE_ID[:PROJECT_ID]")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&ZONES, Proof::Unique(&["name"]));

    /// A secondary zone is a copy.
    fn data_at_risk(&self) -> Option<String> {
        <Self as Managed>::ABOUT.data_at_risk().filter(|_| self.r#type.text() != "SECONDARY")
    }

    fn import(&mut self) -> Result<()> {
        if let Some((id, project)) = self.common.base.id.or_default().split_once(':') {
            (self.common.base.id, self.common.project_id) = (id.into(), project.into());
        }
        Ok(())
    }
}

/// Finds the one zone that matches all arguments.
#[derive(Model)]
pub struct ZoneLookup {
    #[tf(flatten, computed, except = ["value_specs", "disable_status_check"])]
    #[tf(filters = ["region", "project_id", "name", "description", "email", "type", "ttl", "masters", "attributes"])]
    zone: Zone,
    #[tf(flatten)]
    reach: Reach,
    /// The zone's status, such as `ACTIVE`.
    #[tf(optional, computed)]
    status: Field<String>,
    #[tf(flatten, each = |it: Attribute| it.optional().computed().unsent())]
    history: History,
}

#[derive(Model)]
struct History {
    /// The pool of name servers that serves the zone.
    pool_id: Field<String>,
    /// A number that every change to the zone raises.
    version: Field<i64>,
    /// The serial number in its SOA record.
    serial: Field<i64>,
    /// When a secondary zone was last copied.
    #[tf(convert = time::TO_THE_SECOND)]
    transferred_at: Field<String>,
    #[tf(flatten)]
    times: time::Times,
}

impl Lookup for ZoneLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_dns_zone_v2", Upstream::Sdk, "dns/getDnsZone")
        .optional_upstream(&["name", "description", "email", "status", "type", "ttl"]);
    const DIALECT: &'static dyn Dialect = &ZONES;

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&time::with_go_zeros(found.only()?, &["updated_at", "transferred_at"]))?)
    }
}
