//! The dialect of a feature that a POST below its parent turns on, and a DELETE turns off.

use async_trait::async_trait;

use crate::engine::{Errand, Reach, Remote};
use crate::model::Object;
use crate::providers::ovh::flat::Opened;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

#[derive(Clone, Copy)]
pub struct Feature {
    /// The parents' collection. It reads and updates the feature.
    pub flat: Flat,
    /// The attribute that holds the parent's id.
    pub parent: &'static str,
    pub below: &'static str,
    /// Given what `flat` reads.
    pub is_on: fn(&Json) -> bool,
}

impl Feature {
    /// For `each`, in a data source for which upstream declares the settings as optional arguments.
    pub fn shown(mut attribute: Attribute) -> Attribute {
        attribute.has_twin = false;
        let is_setting = attribute.is_argument() && attribute.name != PROJECT;
        if is_setting { attribute.optional().computed().optional_upstream() } else { attribute }
    }
}

#[async_trait]
impl Dialect for Feature {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let parent = errand.object.get(self.parent).as_id_part();
        Ok(Box::new(Switch { feature: *self, plain: self.flat.opened(errand)?, parent }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.flat.locate(object, call)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        self.flat.plan(schema, planned, prior, call)
    }
}

struct Switch {
    feature: Feature,
    plain: Opened,
    parent: String,
}

#[async_trait]
impl Remote for Switch {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.plain)
    }

    fn noun(&self) -> String {
        format!("{} setting", self.feature.below)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let off = || transport::Error::new(ErrorKind::NotFound, format!("{id} has no {}", self.noun()));
        Some(self.plain.get(id).await?).filter(self.feature.is_on).ok_or_else(off)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        self.plain.act(Method::POST, &[&self.parent, self.feature.below], body).await?;
        Ok(json!({}))
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        self.plain.act(Method::DELETE, &[id, self.feature.below], &Json::Null).await.or_absent().map(drop)
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn id_of(&self, _object: &Json) -> String {
        self.parent.clone()
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        self.plain.progress(object)
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        let poll = || async {
            Ok(self.get(id).await.or_absent()?.map_or_else(|| Progress::Pending("it is off".into()), Progress::Done))
        };
        self.ready(id, wait::until(&format!("the {} to be on", self.noun()), poll).await?).await
    }
}
