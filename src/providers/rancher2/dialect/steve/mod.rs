//! The dialect of the Steve API.

mod remote;

use async_trait::async_trait;

use self::remote::Opened;
use crate::clients::rancher2::steve::Kind;
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};
use crate::model::Object;
use crate::planning::rancher2::three_way;
use crate::providers::rancher2::metadata::Metadata;
use crate::transport::wait::Progress;

#[derive(Clone, Copy)]
pub struct Steve {
    /// The type, which may hang on the object's attributes.
    pub of: fn(&Value) -> Kind,
    /// Whether the attribute `cluster_id` says where the object is. Its `id` then begins with that and a dot.
    pub is_in_cluster: bool,
    /// The part of the object that an update writes, given the resource's attributes. Applied to the prior state, it
    /// tells our fields from those of others.
    pub written: fn(&Value) -> Json,
    /// What to store, given that part for the prior state, the update's body and the stored object.
    pub merge: fn(&Json, &Json, Json) -> Json,
    /// The drivers' blocks, for a type that has them.
    pub blocks: Option<fn() -> &'static Object>,
    /// Whether a create or update has finished.
    pub progress: fn(&Json) -> transport::Result<Progress<()>>,
}

impl Steve {
    /// For the resource `M`, whose objects are in Rancher's own cluster, and ready once they can be read.
    pub const fn local<M: Model>(of: fn(&Value) -> Kind) -> Self {
        let written = |object: &Value| M::schema().mutable_json(object.clone());
        Self {
            of,
            is_in_cluster: false,
            written,
            merge: three_way::merge,
            blocks: None,
            progress: |_| Ok(Progress::Done(())),
        }
    }

    /// The same, in the cluster that `cluster_id` names.
    pub const fn in_cluster<M: Model>(of: fn(&Value) -> Kind) -> Self {
        Self { is_in_cluster: true, ..Self::local::<M>(of) }
    }
}

#[async_trait]
impl Dialect for Steve {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(Opened::new(*self, errand).await?))
    }

    /// An import gives nothing but the id.
    fn locate(&self, object: &mut Value, _: &Call) -> Result<()> {
        if !self.is_in_cluster || !object.get("cluster_id").is_empty() {
            return Ok(());
        }
        let (id, is_namespaced) = (object.get("id").as_id_part(), (self.of)(object).is_namespaced);
        let fits = |(cluster, address): &(&str, &str)| {
            let parts: Vec<_> = address.split('/').chain([*cluster]).collect();
            parts.len() == 2 + usize::from(is_namespaced) && !parts.contains(&"") && !cluster.contains('/')
        };
        let Some((cluster, _)) = id.split_once('.').filter(fits) else {
            let form = if is_namespaced { "CLUSTER_ID.NAMESPACE/NAME" } else { "CLUSTER_ID.NAME" };
            return Err(Error::new(format!("The import id {id:?} does not have the form {form}.")));
        };
        object.set("cluster_id", cluster);
        Ok(())
    }

    fn plan(&self, _: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        Metadata::plan(planned, prior, |_| false, call);
        Ok(())
    }

    fn needs(&self) -> Vec<&'static str> {
        let mut needs = vec!["name"];
        needs.extend(self.is_in_cluster.then_some("cluster_id"));
        needs
    }
}
