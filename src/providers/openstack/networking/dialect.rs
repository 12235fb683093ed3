//! Neutron, for the engine: guarded writes, member lists, tags and `value_specs`.

use async_trait::async_trait;
use tokio::time::Instant;

use super::claims::{self, Guessed};
use crate::clients::openstack::neutron;
use crate::engine::{Errand, Refusal, Remote};
use crate::model::Object;
use crate::providers::openstack::shared::dialect::{collection, tags_filter, texts};
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Changes, Roster};
use crate::transport::json::{items, merge, text};

const TAGS: Guessed = Guessed(&["tags"]);
/// The fields in which 0 is a value like any other.
const ZERO_COUNTS: [&str; 3] = ["max_kbps", "min_kbps", "dscp_mark"];

pub struct Neutron {
    kind: Kind,
    /// The resource is the object, and not some part of it.
    is_owner: bool,
    rosters: &'static [Roster],
    awaited: &'static [Purpose],
}

impl Neutron {
    pub const fn objects(kind: Kind) -> Self {
        Self { kind, is_owner: true, rosters: &[], awaited: &[Purpose::Create] }
    }

    /// For a singleton, an entry or a passing edit, to which the object's status and tags are nothing.
    pub const fn parents(kind: Kind) -> Self {
        Self { is_owner: false, awaited: &[], ..Self::objects(kind) }
    }

    pub const fn with(self, rosters: &'static [Roster]) -> Self {
        Self { rosters, ..self }
    }

    /// The writes after which a pending status is waited out.
    pub const fn awaited_after(self, awaited: &'static [Purpose]) -> Self {
        Self { awaited, ..self }
    }
}

#[async_trait]
impl Dialect for Neutron {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let tags = |object: &Value| if self.is_owner { texts(object.get("tags")) } else { Vec::new() };
        Ok(Box::new(Objects {
            all: collection(self.kind, errand).await?,
            is_new: self.is_owner && errand.purpose == Purpose::Create,
            is_awaited: self.awaited.contains(&errand.purpose),
            rosters: self.rosters,
            specs: ValueSpecs::from_value(errand.object),
            old_tags: tags(errand.prior),
            tags: tags(errand.object),
            shows_revision: errand.object.get("revision_number").is_unknown(),
            opened: Instant::now(),
        }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.kind.locate(object, call)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        TAGS.keep(planned, prior, call);
        // `""` leaves the choice to Neutron. Only under the legacy rules may a plan then say "unknown",
        // so that dependents get the chosen value in the same apply.
        if prior.is_null() && schema.any(&|it| it.is_block && it.is_computed()) {
            for attribute in schema.attributes.iter().filter(|it| it.is_computed()) {
                if planned.get(&attribute.name).as_str() == Some("") {
                    planned.set(&attribute.name, Value::Unknown);
                }
            }
        }
        Ok(())
    }

    fn tidy(&self, schema: &Object, object: &mut Value, call: &Call) {
        if schema.find("all_tags").is_some() {
            let mut tags = Field::from_value(object.get("tags"));
            claims::refresh(&mut tags, &Field::from_value(object.get("all_tags")), call);
            TAGS.note_import(call);
            object.set("tags", tags.to_value());
        }
    }

    fn needs(&self) -> Vec<&'static str> {
        self.kind.needs()
    }

    fn applies(&self) -> &'static [&'static str] {
        &["tags"]
    }
}

struct Objects {
    all: Collection,
    is_new: bool,
    is_awaited: bool,
    rosters: &'static [Roster],
    specs: ValueSpecs,
    old_tags: Vec<String>,
    tags: Vec<String>,
    /// Whether state is to get the revision, which tagging raises.
    shows_revision: bool,
    opened: Instant,
}

#[async_trait]
impl Remote for Objects {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        let mut found = self.all.list(query).await?;
        // Without the extension for it, Neutron ignores the filter.
        for tag in query.iter().filter(|(name, _)| name == "tags").flat_map(|(_, tags)| tags.split(',')) {
            found.retain(|object| items(&object["tags"]).iter().any(|own| text(own).eq_ignore_ascii_case(tag)));
        }
        Ok(found)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        self.all.create(self.specs.added_to(body.clone())).await
    }

    async fn update(&self, id: &str, live: &Json, mut body: Json) -> transport::Result<Json> {
        let changes = Changes::take(self.rosters, &self.all, id, live, &mut body)?;
        let revision = live["revision_number"].as_u64();
        if body == json!({}) {
            changes.send(&self.all).await?;
        } else if changes.is_empty() {
            return neutron::update(&self.all, id, revision, body).await;
        } else if body["admin_state_up"] == false {
            // A trunk that is down refuses changes to its ports.
            changes.send(&self.all).await?;
            return neutron::update(&self.all, id, None, body).await;
        } else {
            neutron::update(&self.all, id, revision, body).await?;
            changes.send(&self.all).await?;
        }
        self.all.get(id).await
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        match error.kind {
            _ if error.status == Some(412) => Refusal::Stale,
            _ if neutron::lacks_interface(error) && self.opened.elapsed() < neutron::WIRING_TIME => Refusal::Busy,
            _ if neutron::is_fault(error, &["FirewallGroupInPendingState"]) => Refusal::Busy,
            ErrorKind::Conflict
                if !neutron::is_fault(
                    error,
                    &["SecurityGroupCannotRemoveDefault", "FirewallGroupCannotRemoveDefault"],
                ) =>
            {
                Refusal::InUse
            }
            _ => Refusal::Final,
        }
    }

    /// Modules pass `""`, `0` and `[]` for the arguments they do not use, and Neutron refuses even an empty field if
    /// it lacks the extension or policy forbids it.
    fn trim_creation(&self, body: &mut Json) {
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|key, value| {
                ZERO_COUNTS.contains(&key.as_str()) || ![json!(""), json!(0), json!([])].contains(value)
            });
        }
    }

    /// A router gets its gateway in a second transaction. If that fails, as a write of ours can make it, Neutron
    /// deletes the router and starts over under another id.
    fn is_whole(&self, object: &Json, sent: &Json) -> bool {
        sent["external_gateway_info"]["network_id"].is_null() || !object["external_gateway_info"].is_null()
    }

    fn amend_query(&self, query: &mut Query) {
        query.extend(tags_filter("tags", &self.tags));
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        if self.is_awaited { neutron::progress(object) } else { Ok(Progress::Done(())) }
    }

    async fn finish(&self, id: &str, mut latest: Json) -> transport::Result<Json> {
        if self.tags != self.old_tags {
            let tags = claims::rewritten(&latest["tags"], &self.old_tags, &self.tags);
            let tagging = match self.is_new {
                true => neutron::set_tags(&self.all, id, &tags).await,
                false => neutron::change_tags(&self.all, id, &latest["tags"], &tags).await,
            };
            tagging.map_err(|error| error.context("setting `tags`"))?;
            merge(&mut latest, json!({"tags": tags}));
            if self.shows_revision {
                latest = self.all.get(id).await?;
            }
        }
        self.ready(id, latest).await
    }
}
