//! The dialect of the Steve API.

use async_trait::async_trait;

use super::remote::Objects;
use crate::clients::rancher2::Type;
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};
use crate::model::Object;
use crate::providers::rancher2::metadata::Metadata;

pub struct Steve {
    /// Where an object is kept, which may hang on its attributes.
    pub of: fn(&Value) -> Type,
    /// The drivers' blocks, for a type that has them.
    pub blocks: Option<fn() -> &'static Object>,
}

#[async_trait]
impl Dialect for Steve {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(Objects::open((self.of)(errand.object), self.blocks, errand).await?))
    }

    fn plan(&self, _: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        Metadata::plan(planned, prior, |_| false, call);
        Ok(())
    }
}
