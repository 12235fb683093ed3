//! Clusters that a cloud's Kubernetes service runs, and what EKS, AKS and GKE have in common.

mod aks;
mod eks;
mod gke;
mod gke_pool;
mod oke;

pub use self::aks::{AKS, Aks};
pub use self::eks::{EKS, Eks};
pub use self::gke::{GKE, Gke};
pub use self::oke::{OKE_KEY, Oke, name_for_driver};
use crate::engine::prelude::*;
use crate::model::{Object, Type};
use crate::planning::proposal::propose;

pub const SERVICES: [Service; 3] = [AKS, EKS, GKE];

/// A service for which Rancher has an operator. The methods take whole clusters.
pub struct Service {
    pub block: &'static str,
    /// The block's name in JSON.
    pub key: &'static str,
    /// The list of node pools in the block.
    pools: &'static str,
    /// In JSON, that list and each pool's name.
    pool_keys: (&'static str, &'static str),
    /// Whether an argument has an effect on a cluster that was registered and not created.
    applies_if_imported: fn(&str) -> bool,
    /// Adds what the operator demands of the block's JSON: it tells a missing field from an empty one.
    complete: fn(&mut Json),
}

impl Service {
    fn schema<'a>(&self, cluster: &'a Object) -> Option<&'a Object> {
        cluster.find(self.block)?.ty.object()
    }

    fn pool_schema<'a>(&self, cluster: &'a Object) -> Option<&'a Object> {
        self.schema(cluster)?.find(self.pools)?.ty.object()
    }

    fn settings<'a>(&self, cluster: &'a Value) -> &'a Value {
        cluster.get(self.block).at(0)
    }

    fn edit_settings(&self, cluster: &mut Value, edit: impl FnMut(&mut Value)) {
        if let Some(blocks) = cluster.get_mut(self.block) {
            blocks.for_each_child(edit);
        }
    }

    fn is_imported(&self, cluster: &Value) -> bool {
        *self.settings(cluster).get("imported") == Value::Bool(true)
    }

    /// Whether Rancher is to create the cluster in this service.
    pub fn is_created(&self, cluster: &Value) -> bool {
        *self.settings(cluster).get("imported") == Value::Bool(false)
    }

    /// The arguments that have no effect on this cluster.
    fn idle<'a>(&self, schema: &'a Object, cluster: &Value) -> Vec<&'a Attribute> {
        let attributes = self.schema(schema).filter(|_| self.is_imported(cluster)).map(|it| it.attributes.as_slice());
        attributes.unwrap_or_default().iter().filter(|it| !(self.applies_if_imported)(&it.name)).collect()
    }

    pub fn warn_of_idle(&self, schema: &Object, cluster: &Value, diagnostics: &mut Diagnostics) {
        let is_set = |it: &&Attribute| {
            let value = self.settings(cluster).get(&it.name);
            !value.is_empty() && it.default.as_ref() != Some(value)
        };
        for attribute in self.idle(schema, cluster).into_iter().filter(is_set) {
            let detail = "With `imported = true` it is neither sent nor read, and the cluster keeps what it has.";
            diagnostics.warn(self.block, format!("`{}` has no effect on an imported cluster", attribute.name), detail);
        }
    }

    /// Turns the declared JSON of the block, if `body` has it, into what the operator takes.
    pub fn write(&self, schema: &Object, cluster: &Value, body: &mut Json) {
        let Some(Json::Object(config)) = body.get_mut(self.key) else { return };
        for key in self.idle(schema, cluster).iter().filter_map(|it| it.sent_at.as_ref()) {
            config.remove(key);
        }
        if let Some(key) = self.schema(schema).and_then(|it| it.find("name")?.sent_at.as_ref()) {
            config.entry(key).or_insert_with(|| cluster.get("name").as_id_part().into());
        }
        (self.complete)(&mut body[self.key]);
    }

    /// An update replaces the list of pools, so each must repeat the fields that it has and no argument stands for.
    pub fn keep_foreign_fields(&self, schema: &Object, live: &Json, body: &mut Json) {
        let (list, name) = self.pool_keys;
        let (Some(declared), Some(config)) = (self.pool_schema(schema), body.get_mut(self.key)) else { return };
        for pool in items_of(config, list) {
            let mut stored = live[self.key][list].as_array().into_iter().flatten();
            if let Some(stored) = stored.find(|stored| stored[name] == pool[name]) {
                copy_undeclared(declared, stored, pool);
            }
        }
    }

    /// Gives a reply's pools the order that `known` has them in, since the operator keeps the cloud's.
    pub fn order_pools(&self, known: &Value, reply: &mut Json) {
        let (names, (list, name)) = (self.pool_names(known), self.pool_keys);
        let Some(Json::Array(pools)) = reply.get_mut(self.key).and_then(|config| config.get_mut(list)) else { return };
        pools.sort_by_key(|pool| names.iter().position(|it| pool[name] == *it).unwrap_or(usize::MAX));
        // Rancher shows a field that is not set as null.
        pools.iter_mut().filter_map(Json::as_object_mut).for_each(|pool| pool.retain(|_, it| !it.is_null()));
    }

    /// Undoes what reading a reply did to the arguments that have no effect.
    pub fn keep_idle(&self, schema: &Object, known: &Value, read: &mut Value) {
        for attribute in self.idle(schema, read) {
            let mut kept = self.settings(known).get(&attribute.name).clone();
            kept.replace_unknowns_with_null();
            self.edit_settings(read, |settings| settings.set(&attribute.name, attribute.shape(kept.clone())));
        }
    }

    fn pool_names<'a>(&self, cluster: &'a Value) -> Vec<&'a str> {
        self.settings(cluster).get(self.pools).items().iter().filter_map(|pool| pool.get("name").as_str()).collect()
    }

    /// Plans each pool from the prior one of its name. By position, it would inherit what the cloud chose for another.
    pub fn plan_pools(&self, schema: &Object, prior: &Value, planned: &mut Value, call: &Call) {
        let Some(pool) = self.pool_schema(schema) else { return };
        let [wanted, existing] = [call.config(), prior].map(|it| self.settings(it).get(self.pools));
        let names = self.pool_names(call.config());
        if names.is_empty() || names.len() < wanted.items().len() || names == self.pool_names(prior) {
            return;
        }
        let namesake = |wanted: &Value| existing.items().iter().find(|it| it.get("name") == wanted.get("name"));
        let pools = wanted.items().iter().map(|it| propose(pool, it, namesake(it).unwrap_or(&Value::Null)));
        let pools = Value::List(pools.collect());
        self.edit_settings(planned, |settings| settings.set(self.pools, pools.clone()));
        let is_managed = self.idle(schema, prior).iter().all(|it| it.name != self.pools);
        for name in self.pool_names(prior).into_iter().filter(|name| is_managed && !names.contains(name)) {
            let detail = format!("`{}` no longer has it, so its nodes and the data on their disks go.", self.pools);
            call.loses(self.block, format!("Deleting the node pool {name:?} loses data"), detail);
        }
    }
}

fn items_of<'a>(object: &'a mut Json, list: &str) -> impl Iterator<Item = &'a mut Json> {
    object.get_mut(list).and_then(Json::as_array_mut).into_iter().flatten().filter(|item| item.is_object())
}

fn copy_undeclared(schema: &Object, stored: &Json, sent: &mut Json) {
    let (Json::Object(stored), Json::Object(sent)) = (stored, sent) else { return };
    // Norman adds `type` to every object that it shows.
    for (key, value) in stored.iter().filter(|(key, value)| *key != "type" && !value.is_null()) {
        match (schema.attributes.iter().find(|it| it.sent_at.as_ref() == Some(key)), sent.get_mut(key)) {
            (None, _) => drop(sent.insert(key.clone(), value.clone())),
            (Some(declared), Some(part)) => {
                declared.ty.object().into_iter().for_each(|it| copy_undeclared(it, value, part))
            }
            (Some(_), None) => {}
        }
    }
}

/// Gives its zero value to each argument that `json` lacks, at any depth, leaving aside the keys in `except`.
fn fill_zeros(schema: &Object, json: &mut Json, except: &[&str]) {
    let Json::Object(fields) = json else { return };
    for attribute in schema.attributes.iter().filter(|it| it.is_argument()) {
        let Some(key) = attribute.sent_at.as_deref().filter(|key| !except.contains(key)) else { continue };
        let field = fields.entry(key).or_insert_with(|| match attribute.ty {
            Type::String => json!(""),
            Type::Bool => json!(false),
            Type::Integer | Type::Number => json!(0),
            Type::List(_) | Type::Set(_) if !attribute.is_single => json!([]),
            _ => json!({}),
        });
        match (attribute.ty.object(), field) {
            (Some(nested), Json::Array(items)) => items.iter_mut().for_each(|item| fill_zeros(nested, item, &[])),
            (Some(nested), field) => fill_zeros(nested, field, &[]),
            (None, _) => {}
        }
    }
}
