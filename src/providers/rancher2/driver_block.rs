//! Templates, credentials and machine configs each have one block out of many, which says whose cloud they are for.
//! The functions here take the struct that declares those blocks.

use crate::clients::rancher2::{Client, Fields};
use crate::framework::prelude::*;
use crate::model::Object;
use crate::model::compare::equivalent;
use crate::planning::rancher2::driver_fields::{is_blank, is_default};
use crate::transport::json::fields;

/// Declares a driver's block. A field that a reply lacks is a password, or unknown to the server's driver.
pub fn declare(attribute: Attribute) -> Attribute {
    let mut block = attribute.block();
    if let Some(fields) = block.ty.object_mut() {
        *fields = fields.clone().each(Attribute::keep_if_absent);
    }
    block
}

/// One driver's block, with what it holds.
pub struct Block {
    /// As in HCL: `vsphere_config`.
    pub name: &'static str,
    /// As on the wire: `vmwarevsphereConfig`.
    pub key: &'static str,
    /// The fields that have a value, by wire name.
    pub given: Fields,
    value: Value,
    schema: &'static Object,
}

impl Block {
    /// Every block that could be chosen.
    pub fn each(blocks: &'static Object) -> impl Iterator<Item = Self> {
        blocks.attributes.iter().filter_map(|attribute| {
            let (key, schema) = (attribute.sent_at.as_deref()?, attribute.ty.object()?);
            Some(Self { name: &attribute.name, key, given: Fields::new(), value: Value::Null, schema })
        })
    }

    /// The one of the `blocks` that `object` has. `None` before an import's first read, and while a `dynamic` block is
    /// unknown.
    pub fn within(blocks: &'static Object, object: &Value) -> Option<Self> {
        let object = blocks.shape(object.clone());
        let mut block = Self::each(blocks).find(|block| matches!(object.get(block.name).at(0), Value::Map(_)))?;
        block.value = object.get(block.name).at(0).clone();
        block.given = fields(blocks.creation_json(object)[block.key].take());
        block.given.retain(|_, value| !is_blank(value));
        Some(block)
    }

    pub fn chosen<M: Model>(blocks: &M) -> Option<Self> {
        Self::within(M::schema(), &blocks.to_value())
    }

    /// As [`Self::chosen`], during an apply.
    pub fn required<M: Model>(blocks: &M) -> Result<Self> {
        Self::chosen(blocks).ok_or_else(|| Error::new("No driver block is set."))
    }

    /// The node driver's name: `vmwarevsphere`.
    pub fn driver(&self) -> &'static str {
        self.key.trim_end_matches("Config").trim_end_matches("credential")
    }

    /// Each field's declaration, with its wire name.
    pub fn fields(&self) -> impl Iterator<Item = (&'static Attribute, &'static str)> + use<> {
        self.schema.attributes.iter().filter_map(|attribute| Some((attribute, attribute.sent_at.as_deref()?)))
    }

    /// The arguments that mean something else in `other`. None if that is another driver's block.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let differs = |it: &&Attribute| !equivalent(it, self.value.get(&it.name), other.value.get(&it.name));
        self.schema.attributes.iter().filter(|_| self.name == other.name).filter(differs).map(|it| it.name.as_str())
    }

    pub fn is_secret(&self, wire_name: &str) -> bool {
        self.fields().any(|(attribute, name)| name == wire_name && attribute.has_twin)
    }
}

/// Replaces the object when the driver changes. Otherwise, a field that is left out and has the server's default,
/// as after an import, is no change.
pub async fn plan<M: Model, R: Resource<Client = Client>>(blocks: &mut M, prior: &M, plan: &Plan<R>) -> Result<()> {
    let (Some(new), Some(old)) = (Block::chosen(blocks), Block::chosen(prior)) else { return Ok(()) };
    if new.name != old.name {
        replace(new.name, plan);
        return Ok(());
    }
    let Some(client) = &plan.client else { return Ok(()) };
    let (mut planned, recorded) = (blocks.to_value(), prior.to_value());
    for (attribute, name) in new.fields().filter(|(attribute, _)| !attribute.has_twin) {
        let slot = planned.get_mut(new.name).and_then(|block| block.get_mut(&attribute.name));
        if let (Some(slot), Some(value)) = (slot.filter(|slot| slot.is_empty()), old.given.get(name))
            && is_default(&client.driver_defaults(new.key).await?, name, value)
        {
            *slot = recorded.get(new.name).get(&attribute.name).clone();
        }
    }
    *blocks = M::from_value(&planned);
    Ok(())
}

/// Replaces an object that others refer to, with a word on the order that this needs.
pub fn replace<R: Resource>(attribute: &str, plan: &Plan<R>) {
    let detail = format!(
        "Rancher cannot make this change in place. If anything uses the {}, set `create_before_destroy`, so that it \
         is moved to the new one before the old one is deleted.",
        R::ABOUT.name
    );
    plan.warn(attribute, format!("Changing `{attribute}` replaces the object"), detail);
    let unasked = format!(
        "It replaces the object because of `{attribute}`, where upstream sends an update that has no effect. To keep the \
         object, configure what Rancher has."
    );
    plan.require_acceptance(attribute, unasked);
    plan.replace(attribute);
}

/// Splits an import id of the form `ID.DRIVER`. Kubernetes names may hold dots, so only a driver's name counts.
pub fn split_import_id<M: Model>(id: &str) -> (&str, Option<Block>) {
    let named = id.rsplit_once('.').and_then(|(id, suffix)| {
        let driver = if suffix == super::cloud_credential::GOOGLE_DRIVER { "google" } else { suffix };
        Some((id, Some(Block::each(M::schema()).find(|block| block.driver() == driver)?)))
    });
    named.unwrap_or((id, None))
}
