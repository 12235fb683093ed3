//! What Neutron's main objects have in common: an owner, a description, tags and `value_specs`.

use super::claims::{self, Guessed};
use crate::clients::openstack::neutron::{self, text};
use crate::planning::openstack::rivals::contested;
use crate::providers::openstack::shared::prelude::*;

const TAGS: Guessed = Guessed(&["tags"]);

/// For types that have nothing to change in place.
pub const FIXED_TIMEOUTS: Timeouts = Timeouts { update: None, ..Timeouts::minutes(10) };

#[derive(Model)]
pub struct Common {
    #[tf(flatten)]
    pub base: Base,
    /// What the object is for.
    #[tf(optional)]
    description: Field<String>,
    /// The project that owns the object. Only an administrator can create one in another project.
    #[tf(optional, computed, replace)]
    tenant_id: Field<String>,
    /// Tags that the object must have. It may have others too.
    #[tf(optional, set, local)]
    tags: Field<Vec<String>>,
    /// Every tag of the object, whoever set it.
    #[tf(set, reads = "tags", follows = ["tags"])]
    all_tags: Field<Vec<String>>,
    #[tf(flatten)]
    specs: ValueSpecs,
}

impl Common {
    fn of(model: &impl Model) -> Self {
        Self::from_value(&model.to_value())
    }
}

/// The arguments that have a value. Modules pass `""`, `0` and `[]` for those they do not use, and
/// Neutron refuses even an empty field if it lacks the extension or policy forbids it.
pub fn given_fields(model: &impl Model) -> Json {
    let mut body = model.to_json();
    if let Some(fields) = body.as_object_mut() {
        fields.retain(|_, value| ![json!(""), json!(0), json!([])].contains(value));
    }
    body
}

/// [`given_fields`], then `more`, then `value_specs`.
pub fn creation_body(model: &impl Model, more: Json) -> Json {
    Common::of(model).specs.added_to(merged(given_fields(model), more))
}

/// The changed arguments, then `more`; `None` if that is nothing.
pub fn update_body<M: Model>(model: &M, prior: &M, more: Json) -> Option<Json> {
    let body = merged(model.changes_json(prior).unwrap_or_else(|| json!({})), more);
    (body != json!({})).then_some(body)
}

/// Two objects' fields together. Those of `more` win.
pub fn merged(mut body: Json, more: Json) -> Json {
    if let (Some(fields), Json::Object(more)) = (body.as_object_mut(), more) {
        fields.extend(more);
    }
    body
}

pub async fn create<R: Rest>(model: &mut R, cx: &Cx) -> Result<()> {
    let object = model.send_create(cx).await?;
    finish_create(model, object, cx).await
}

/// Tags the new `object`, and waits until it is ready.
pub async fn finish_create<R: Rest>(model: &mut R, object: Json, cx: &Cx) -> Result<()> {
    let object = retag(model, &[], object, cx).await?;
    model.settle(object, cx).await
}

pub async fn read<R: Rest>(model: &mut R, cx: &Cx) -> Result<Presence> {
    let presence = model.read_object(cx).await?;
    let Common { mut tags, all_tags, .. } = Common::of(model);
    claims::refresh(&mut tags, &all_tags, cx);
    TAGS.note_import(cx);
    let mut value = model.to_value();
    value.set("tags", tags.to_value());
    *model = R::from_value(&value);
    Ok(presence)
}

pub fn plan<R: Resource>(model: &mut R, plan: &Plan<R>) {
    TAGS.keep_until_configured(model, plan);
    // `""` leaves the choice to Neutron. Only under the legacy rules may a plan then say "unknown",
    // so that dependents get the chosen value in the same apply.
    if plan.prior.is_none() && R::schema().any(&|it| it.is_block && it.is_computed()) {
        let mut value = model.to_value();
        for attribute in R::schema().attributes.iter().filter(|it| it.is_computed()) {
            if value.get(&attribute.name).as_str() == Some("") {
                value.set(&attribute.name, Value::Unknown);
            }
        }
        *model = R::from_value(&value);
    }
}

pub async fn update<R: Rest>(model: &mut R, prior: &R, cx: &Cx) -> Result<()> {
    let updated = send_changes(model, prior, cx).await?;
    finish_update(model, prior, updated, cx).await
}

/// As [`edit`], with the usual body.
pub async fn send_changes<R: Rest>(model: &R, prior: &R, cx: &Cx) -> Result<Json> {
    let body = model.update_body(prior)?;
    edit(model, prior, |_| body.clone(), cx).await
}

/// Writes what `change` derives from the object, and gives the result. Writes nothing if someone else has given an
/// argument that this update changes a third value since the plan.
pub async fn edit<R: Rest>(model: &R, prior: &R, change: impl Fn(&Json) -> Option<Json>, cx: &Cx) -> Result<Json> {
    let guarded = |current: &Json| {
        let mut live = R::from_value(&prior.to_value());
        live.take(current).map_err(|error| *error.cause)?;
        let live = live.to_value();
        let Some(name) = contested(R::schema(), &prior.to_value(), &model.to_value(), &live) else {
            return Ok(change(current));
        };
        let message = format!("someone else has changed `{name}` to {} since the plan was made", live.get(name));
        Err(transport::Error::new(ErrorKind::Conflict, message)
            .with_hint("Nothing was written. Plan again, with a refresh, to see their change."))
    };
    Ok(neutron::try_edit(&model.collection(cx).await?, &model.text_of("id"), guarded).await?)
}

/// Changes the tags. `object` is the reply to the last write.
pub async fn finish_update<R: Rest>(model: &mut R, prior: &R, object: Json, cx: &Cx) -> Result<()> {
    let object = retag(model, Common::of(prior).tags.items(), object, cx).await?;
    model.take(&object)
}

/// Neutron has no revision guard for tags, so `object` must have been seen just now.
async fn retag<R: Rest>(model: &R, old: &[String], mut object: Json, cx: &Cx) -> Result<Json> {
    let new = Common::of(model).tags;
    if new.items() != old {
        let tags = claims::rewritten(&object["tags"], old, new.items());
        neutron::set_tags(&model.collection(cx).await?, text(&object["id"]), &tags).await.at("tags")?;
        object = merged(object, json!({"tags": tags}));
    }
    Ok(object)
}
