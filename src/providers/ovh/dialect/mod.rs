//! Public Cloud's part of API v2, as the engine sees it.

mod remote;
mod values;

use async_trait::async_trait;

use self::remote::Opened;
pub use self::values::{document, fill_zeros};
use super::Api;
use super::project::{self, PROJECT};
use crate::clients::ovh::{ERROR, OUT_OF_SYNC, READY};
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};
use crate::model::Object;
use crate::planning::ovh::spelling;
use crate::planning::rivals;

const STATUS: &str = "resource_status";
/// In private state: an update of ours began, and the object has not been ready since.
const UNFINISHED: &str = "unfinished";

/// A collection in a project.
#[derive(Clone, Copy)]
pub struct Route {
    /// Below the project. A name in braces is the attribute that holds the parent's id.
    path: &'static str,
    /// The attributes that hold the project, the parent if there is one, and the object's own key.
    pub identity: &'static [&'static str],
    is_enveloped: bool,
    /// The path names the one object of its kind that a project has.
    is_alone: bool,
    parameters: &'static [&'static str],
    observed_if_unsaid: &'static [&'static str],
    always_put: &'static [&'static str],
    unlisted: Option<&'static str>,
}

impl Route {
    /// Objects that have a target spec, a checksum and a status, and are worked on in the background.
    pub const fn enveloped(path: &'static str) -> Self {
        Self { is_enveloped: true, ..Self::flat(path) }
    }

    pub const fn flat(path: &'static str) -> Self {
        let identity = &[PROJECT, "id"];
        Self {
            path,
            identity,
            is_enveloped: false,
            is_alone: false,
            parameters: &[],
            observed_if_unsaid: &[],
            always_put: &[],
            unlisted: None,
        }
    }

    /// For settings of the project, whose path is one segment.
    pub const fn alone(self) -> Self {
        Self { is_alone: true, ..self }
    }

    pub const fn identity(self, identity: &'static [&'static str]) -> Self {
        Self { identity, ..self }
    }

    /// The query parameters that its list takes. Other filters are applied on our side alone.
    pub const fn parameters(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    /// JSON pointers to what the platform may choose without writing it into the target spec.
    pub const fn observed_if_unsaid(self, observed_if_unsaid: &'static [&'static str]) -> Self {
        Self { observed_if_unsaid, ..self }
    }

    /// Texts that every PUT has, even when they are empty.
    pub const fn always_put(self, always_put: &'static [&'static str]) -> Self {
        Self { always_put, ..self }
    }

    /// A list in `currentState` that the collection's list leaves out.
    pub const fn unlisted(self, field: &'static str) -> Self {
        Self { unlisted: Some(field), ..self }
    }

    /// For the resource that lives here.
    pub const fn about(self, name: &'static str, loses: Loses, pulumi: &'static str) -> About {
        let about = About::resource(name, Upstream::Framework, loses, pulumi).identity(self.identity);
        if self.is_enveloped { about.timeouts(Timeouts::minutes(60)).adds(&["timeouts"]) } else { about }
    }

    /// The attribute that names an object within its collection.
    pub const fn key(self) -> &'static str {
        if let [.., key] = self.identity { key } else { "id" }
    }

    /// The attributes that name the collection.
    pub fn scope(self) -> &'static [&'static str] {
        self.identity.split_last().map_or(&[], |(_, scope)| scope)
    }
}

#[async_trait]
impl Dialect for Route {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let client = Api::client(errand.call)?;
        let project = format!("v2/publicCloud/project/{{{PROJECT}}}");
        let route = if self.is_alone { project } else { format!("{project}/{}", self.path) };
        let collection = client.collection(&route, self.key(), |name| errand.object.get(name).as_id_part())?;
        if errand.purpose == Purpose::Update {
            errand.call.remember(UNFINISHED, true);
        }
        Ok(Box::new(Opened { collection: collection.with_unlisted(self.unlisted), route: *self }))
    }

    fn locate(&self, object: &mut Value, _call: &Call) -> Result<()> {
        project::locate(object)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        project::plan(planned, prior, call)?;
        if prior.is_null() {
            return Ok(());
        }
        let (status, has_put) =
            (prior.get(STATUS).as_str().unwrap_or_default(), rivals::written(schema).next().is_some());
        // Like upstream, leave alone an ERROR that we did not cause: it may pass.
        if has_put && (status == OUT_OF_SYNC || status == ERROR && call.recall(UNFINISHED) == Some(true)) {
            planned.set(STATUS, READY);
        } else if [ERROR, OUT_OF_SYNC].contains(&status) {
            let detail = "The status may pass, so it plans no change. If it stays, `-replace` makes a new object.";
            call.warn("", format!("OVHcloud's object {} is in status {status}", prior.get("id")), detail);
        }
        spelling::keep_unset(schema, call.config(), prior, planned);
        spelling::plan_lists(schema, call.config(), prior, planned, call.is_imported());
        Ok(())
    }

    fn tidy(&self, schema: &Object, object: &mut Value, call: &Call) {
        object.replace_unknowns_with_null();
        fill_zeros(schema, object, false);
        if call.is_importing() {
            spelling::prepare_import(schema, object);
        }
        if object.get(STATUS).as_str() == Some(READY) {
            call.forget(UNFINISHED);
        }
    }

    fn needs(&self) -> Vec<&'static str> {
        self.scope().to_vec()
    }
}
