//! `openstack_dns_recordset_v2`

use std::collections::BTreeSet;

use super::dialect::{RECORD_SETS, ZONES};
use super::{Common, records};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;

/// The records of one name and type in a zone.
#[derive(Model)]
pub struct RecordSet {
    #[tf(flatten)]
    common: Common,
    /// The zone.
    #[tf(required, replace, non_empty, local)]
    zone_id: Field<String>,
    /// The full name, such as `www.example.com.`. Its case and its last dot make no difference.
    #[tf(required, replace, non_empty, apply = records::domain_name)]
    name: Field<String>,
    /// The type of the records, such as `A` or `TXT`.
    #[tf(optional, computed, replace, same_as = str::eq_ignore_ascii_case, convert = Conversion::UPPER_CASE)]
    r#type: Field<String>,
    /// The data of each record. A name may lack its last dot, and a text its quotes; a long text is split as needed.
    #[tf(required, set)]
    records: Field<Vec<String>>,
    /// How many seconds resolvers may keep the records. 0, the default, stands for the zone's.
    #[tf(optional, computed, clear_with_null, range = 0..)]
    ttl: Field<i64>,
}

impl RecordSet {
    fn spelled(&self, spell: fn(&str, &str) -> String) -> BTreeSet<String> {
        self.records.items().iter().map(|data| spell(self.r#type.text(), data)).collect()
    }

    /// Takes the spelling of `other`, if that is all that differs.
    fn settle_on(&mut self, other: &Self) {
        if other.records.is_known() && self.records.is_known() && self.meaning() == other.meaning() {
            self.records = other.records.clone();
        }
    }

    fn meaning(&self) -> BTreeSet<String> {
        self.spelled(records::canonical)
    }
}

impl Managed for RecordSet {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_dns_recordset_v2", Upstream::Sdk, Loses::Nothing, "dns/RecordSet")
        .deleted_first()
        .import_id("[PROJECT_ID/]ZONE_ID/RECORDSET_ID")
        .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&RECORD_SETS, Proof::Unique(&["name", "type"])).id("{zone_id}/{id}");

    fn amend_creation(&self, body: &mut Json) {
        body["records"] = json!(self.spelled(records::acceptable));
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        if body.get("records").is_some() {
            self.amend_creation(body);
        }
    }

    /// Designate wants the zone's part of the name in the zone's own letter case.
    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let created = match job.send_create(self).await {
            Err(refusal) if refusal.cause.code.as_deref() == Some("invalid_recordset_location") => {
                let zone = self.remote_of(cx, &ZONES).await?.get(self.zone_id.text()).await?;
                let mut body = job.creation_body(self);
                body["name"] = records::within(text(&body["name"]), text(&zone["name"])).ok_or(refusal)?.into();
                job.send_create_with(self, body).await?
            }
            created => created?,
        };
        job.finish(self, created).await
    }

    fn take(&mut self, record_set: &Json) -> Result<()> {
        let written = Self::from_value(&self.to_value());
        self.absorb(record_set)?;
        self.settle_on(&written);
        Ok(())
    }

    fn comparable(&self, other: &Self) -> Value {
        let mut object = other.to_value();
        object.set("records", Field::Known(Vec::from_iter(other.meaning())).to_value());
        object
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = &plan.prior {
            self.settle_on(prior);
        }
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        let id = self.common.base.id.or_default();
        let (project, zone, key) = match id.split('/').collect::<Vec<_>>()[..] {
            [zone, key] => (None, zone, key),
            [project, zone, key] => (Some(project.to_owned()), zone, key),
            _ => return Err(Error::new("The import id must have the form [PROJECT_ID/]ZONE_ID/RECORDSET_ID.")),
        };
        (self.common.project_id, self.zone_id) = (project.into(), zone.into());
        self.common.base.id.set(format!("{zone}/{key}"));
        Ok(())
    }
}
