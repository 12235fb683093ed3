//! Kubernetes clusters, on Magnum.

mod cluster;
mod dialect;
mod kubeconfig;
mod node_group;
mod template;

use super::shared::prelude::*;

const TIMEOUTS: Timeouts = Timeouts { create: Some(60), ..Timeouts::minutes(30) };
/// Private entry: the stored labels are those of an import.
const HAS_INHERITED: &str = "has_inherited_labels";

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<template::Template>().data_source::<template::TemplateLookup>();
    registry
        .resource::<cluster::Cluster>()
        .data_source::<cluster::ClusterLookup>()
        .ephemeral::<cluster::ClusterLookup>();
    registry.resource::<node_group::NodeGroup>().data_source::<node_group::NodeGroupLookup>();
}

/// What all of Magnum's objects have.
#[derive(Model)]
struct Common {
    #[tf(flatten)]
    base: Base,
    /// The project that owns the object.
    project_id: Field<String>,
    #[tf(flatten)]
    times: time::Times,
}

/// The settings that a cluster takes from its template, and a node group from its cluster.
#[derive(Model)]
struct Labels {
    /// Settings for the driver. They take the place of the inherited ones.
    #[tf(optional, computed, replace, omit_empty)]
    labels: Field<Map>,
    /// Adds `labels` to the inherited ones instead.
    #[tf(optional, replace, omit_empty, unreadable)]
    merge_labels: Field<bool>,
}

impl Labels {
    /// For `take`. Magnum shows merged labels mixed with the inherited ones, so they stay as they were written.
    fn absorb_into(model: &mut impl Model, object: &Json) -> Result<()> {
        let (written, mut object) = (Self::from_value(&model.to_value()), object.clone());
        if let Some(labels) = written.labels.get().filter(|_| written.merge_labels.is_true()) {
            object["labels"] = json!(labels);
        }
        Ok(model.absorb(&object)?)
    }

    /// For `plan`. An import has the inherited labels too, which is no reason to replace the object.
    fn plan(&mut self, prior: Option<&Self>, plan: &Call) {
        let (Some(wanted), Some(stored)) = (self.labels.get(), prior.and_then(|it| it.labels.get())) else { return };
        let has_inherited = plan.is_imported() || plan.recall(HAS_INHERITED) == Some(true);
        if has_inherited && self.merge_labels.is_true() && wanted.iter().all(|(key, it)| stored.get(key) == Some(it)) {
            self.labels.set(stored.clone());
            plan.remember(HAS_INHERITED, true);
        }
    }
}
