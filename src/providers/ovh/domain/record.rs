//! `ovh_domain_zone_record` and its data sources.

use async_trait::async_trait;

use super::publishing::Zone;
use crate::engine::Remote;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::json::text;

const NARROWED_BY: &[&str] = &["fieldType", "subDomain"];
const RECORDS: Refined<Records> =
    Refined(Flat::new("domain/zone/{zone}/record", "id").parameters(NARROWED_BY), Records);

/// A record in a DNS zone. The zone is refreshed after each change, once for all that are made together.
#[derive(Model)]
pub struct Record {
    /// The number that OVHcloud gave the record.
    id: Field<String>,
    /// The zone's name, such as `example.com`.
    #[tf(required, replace, local, non_empty)]
    zone: Field<String>,
    /// The record's name within the zone. Leave it out for the zone's own name.
    #[tf(optional, wire = "subDomain", same_as = str::eq_ignore_ascii_case)]
    subdomain: Field<String>,
    /// The kind of record, such as `A`, `CNAME`, `MX` or `TXT`.
    #[tf(required, replace, non_empty, wire = "fieldType")]
    fieldtype: Field<String>,
    /// The record's value. The quotes that OVHcloud puts around a text are no change.
    #[tf(required, same_as = same_but_for_quotes)]
    target: Field<String>,
    /// How many seconds answers may be cached: at least 60, or 0 for the zone's default.
    #[tf(default = 0, check = time_to_live())]
    ttl: Field<i64>,
}

fn same_but_for_quotes(one: &str, other: &str) -> bool {
    one == other || format!("\"{one}\"") == other || format!("\"{other}\"") == one
}

fn time_to_live() -> check::Check {
    check::Check::new(|ttl| match ttl.as_integer() {
        Some(seconds @ ..60) if seconds != 0 => Err("must be 0, or at least 60".to_owned()),
        _ => Ok(()),
    })
}

/// Upstream's import id is `ID.ZONE`.
fn zone_first(id: &str) -> Option<String> {
    id.split_once('.').filter(|_| !id.contains('/')).map(|(number, zone)| format!("{zone}/{number}"))
}

impl Managed for Record {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_domain_zone_record", Upstream::Sdk, Loses::Nothing, "Domain/ZoneRecord")
        .identity(&["zone", "id"])
        .also_imports(zone_first)
        .timeouts(Timeouts::minutes(5))
        .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&RECORDS, Proof::None).found_by(NARROWED_BY);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        Zone::of(self, cx)?.publish(engine::create(self, cx)).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        Zone::of(self, cx)?.publish(engine::update(self, prior, cx)).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        Zone::of(self, cx)?.publish(engine::delete(self, cx)).await
    }
}

#[derive(Clone, Copy)]
struct Records;

#[async_trait]
impl Habits for Records {
    /// The API sometimes makes a record and answers with the id 0. It is then the newest of its kind.
    async fn create(&self, plain: &Opened, body: &Json) -> transport::Result<Json> {
        let created = plain.create(body).await?;
        if created["id"] != 0 {
            return Ok(created);
        }
        let is_alike = |record: &Json| {
            NARROWED_BY.iter().all(|field| text(&record[field]).eq_ignore_ascii_case(text(&body[field])))
                && same_but_for_quotes(text(&record["target"]), text(&body["target"]))
        };
        let listed = plain.list(&scalars(body).collect()).await.map_err(|it| it.with_kind(ErrorKind::ReplyLost))?;
        let newest = listed.into_iter().filter(is_alike).max_by_key(|record| record["id"].as_u64());
        newest.ok_or_else(|| transport::Error::new(ErrorKind::ReplyLost, "the reply gives the new record no id"))
    }

    async fn complete(&self, plain: &Opened, id: &str) -> transport::Result<()> {
        super::appeared(plain, id).await
    }
}

/// Reads a record of a DNS zone.
#[derive(Model)]
#[tf(camel_case)]
pub struct RecordLookup {
    /// The zone's name.
    #[tf(required, local)]
    zone_name: Field<String>,
    /// The record's number.
    #[tf(required)]
    id: Field<i64>,
    /// The zone's name, as OVHcloud spells it.
    zone: Field<String>,
    /// The record's name within the zone.
    sub_domain: Field<String>,
    /// The kind of record, such as `A` or `TXT`.
    field_type: Field<String>,
    /// The record's value.
    target: Field<String>,
    /// How many seconds answers may be cached, or 0 for the zone's default.
    ttl: Field<i64>,
}

impl Lookup for RecordLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_domain_zone_record", Upstream::Framework, "index/getDomainZoneRecord");
    const DIALECT: &'static dyn Dialect = &Reading::one("domain/zone/{zone_name}/record/{id}");
}

/// Lists the records of a DNS zone.
#[derive(Model)]
pub struct RecordList {
    /// The zone's name.
    #[tf(required, local)]
    zone_name: Field<String>,
    /// The records' numbers.
    #[tf(reads = "items")]
    ids: Field<Vec<i64>>,
}

impl Lookup for RecordList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_domain_zone_records", Upstream::Framework, "index/getDomainZoneRecords");
    const DIALECT: &'static dyn Dialect = &Reading::list("domain/zone/{zone_name}/record");
}
