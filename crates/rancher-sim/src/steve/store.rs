//! Where objects are kept, as Kubernetes has them: for the API, for controllers and for tests.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::real::Real;
use super::{NAMESPACES, Place, Type, machine_config, metadata, types};
use crate::Simulator;
use crate::exchange::text;
use crate::world::{Kind, World};

/// What every cluster has without anyone making it, and what only the local one has.
const COMMON_NAMESPACES: [&str; 4] = ["default", "kube-system", "kube-public", "cattle-system"];
const LOCAL_NAMESPACES: [&str; 3] = ["fleet-default", "fleet-local", "cattle-global-data"];

#[derive(Default)]
pub(crate) struct Store {
    /// By cluster, type and id.
    objects: BTreeMap<(String, String, String), Value>,
    revision: u64,
    pub(super) real: Option<Real>,
}

impl Place {
    pub fn name(&self) -> &str {
        self.id.rsplit('/').next().unwrap_or_default()
    }

    pub fn namespace(&self) -> &str {
        self.id.split_once('/').map_or("", |(namespace, _)| namespace)
    }

    fn key(&self) -> (String, String, String) {
        (self.cluster.clone(), self.of.id(), self.id.clone())
    }

    /// The real API server, if one keeps this object.
    pub(super) fn real<'a>(&self, world: &'a World) -> Option<&'a Real> {
        world.steve.real.as_ref().filter(|real| real.keeps(self.of))
    }

    pub fn get<'a>(&self, world: &'a World) -> Option<&'a Value> {
        if machine_config::is_one(self.of) {
            return world.get(Kind::MachineConfig, &self.id).filter(|object| object["kind"] == self.of.kind);
        }
        world.steve.objects.get(&self.key())
    }

    /// Stores an object under a new resource version, with no checks and no hooks. Returns it as stored.
    pub fn put(&self, world: &mut World, mut object: Value) -> Value {
        metadata::identify(self, &mut object);
        if machine_config::is_one(self.of) {
            object["id"] = self.id.as_str().into();
            return world.put(Kind::MachineConfig, object);
        }
        if let Some(real) = self.real(world) {
            let stored = real.store(self, &object, self.get(world));
            object = stored.unwrap_or_else(|it| panic!("Kubernetes refuses what the simulator made: {}", it.body));
        } else {
            world.steve.revision += 1;
            object["metadata"]["resourceVersion"] = world.steve.revision.to_string().into();
        }
        world.steve.objects.insert(self.key(), object.clone());
        object
    }

    /// Returns whether there was such an object.
    pub fn change(&self, world: &mut World, change: impl FnOnce(&mut Value)) -> bool {
        let Some(mut object) = self.get(world).cloned() else { return false };
        change(&mut object);
        self.put(world, object);
        true
    }

    /// Queues a controller's change, which is dropped if the object has gone by then.
    pub fn change_later(&self, world: &mut World, steps: u32, change: impl FnOnce(&mut Value) + Send + 'static) {
        let place = self.clone();
        world.later(steps, move |world| {
            place.change(world, change);
        });
    }

    /// Removes the object whatever its finalizers, and a namespace with all that is in it.
    pub fn remove(&self, world: &mut World) -> bool {
        if machine_config::is_one(self.of) {
            return world.remove(Kind::MachineConfig, &self.id);
        }
        if self.of.kind == NAMESPACES.kind {
            let is_inside = |object: &Value| object["metadata"]["namespace"] == self.id;
            world.steve.objects.retain(|(cluster, ..), object| *cluster != self.cluster || !is_inside(object));
        }
        if let Some(real) = self.real(world) {
            real.remove(self);
        }
        world.steve.objects.remove(&self.key()).is_some()
    }
}

/// In the order of their ids.
pub(crate) fn all<'a>(world: &'a World, cluster: &str, of: &Type) -> impl Iterator<Item = &'a Value> + use<'a> {
    let (cluster, id, kind) = (cluster.to_owned(), of.id(), of.kind);
    let is_local = cluster == super::LOCAL;
    let configs = world.all(Kind::MachineConfig).filter(move |object| is_local && object["kind"] == kind);
    let others = world.steve.objects.iter().filter(move |((within, of, _), _)| *within == cluster && *of == id);
    configs.chain(others.map(|(_, object)| object))
}

pub(crate) fn id_of(object: &Value) -> String {
    match (text(&object["metadata"]["namespace"]), text(&object["metadata"]["name"])) {
        ("", name) => name.to_owned(),
        (namespace, name) => format!("{namespace}/{name}"),
    }
}

pub(crate) fn has_namespace(world: &World, cluster: &str, name: &str) -> bool {
    COMMON_NAMESPACES.contains(&name)
        || cluster == super::LOCAL && (LOCAL_NAMESPACES.contains(&name) || world.get(Kind::Cluster, name).is_some())
        || NAMESPACES.at(cluster, name).get(world).is_some()
}

/// `of` is Steve's name for a type, such as `secret` or `provisioning.cattle.io.cluster`.
impl Simulator {
    /// The Kubernetes objects of one type in one cluster.
    pub fn kubernetes_objects(&self, cluster: &str, of: &str) -> Vec<Value> {
        let world = self.world();
        types().filter(|it| it.is_called(of)).flat_map(|of| all(&world, cluster, of)).cloned().collect()
    }

    /// Changes an object behind the API's back, or makes it if there is none.
    pub fn edit_kubernetes(&self, cluster: &str, of: &str, id: &str, change: impl FnOnce(&mut Value)) {
        let Some(place) = types().find(|it| it.is_called(of)).map(|of| of.at(cluster, id)) else { return };
        let mut world = self.world();
        let mut object = place.get(&world).cloned().unwrap_or_else(|| json!({}));
        change(&mut object);
        place.put(&mut world, object);
    }

    /// Removes an object behind the API's back. Returns whether it existed.
    #[must_use]
    pub fn remove_kubernetes(&self, cluster: &str, of: &str, id: &str) -> bool {
        types().find(|it| it.is_called(of)).is_some_and(|of| of.at(cluster, id).remove(&mut self.world()))
    }
}
