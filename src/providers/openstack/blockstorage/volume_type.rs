//! `openstack_blockstorage_volume_type_v3`

use super::removed_keys;
use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

/// A class of volumes, which tells the scheduler and the back end how to store them. Needs an administrator.
#[derive(Model)]
pub struct VolumeType {
    #[tf(flatten)]
    base: Base,
    /// A name that is unique in the cloud.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// What the type is for.
    #[tf(optional, computed)]
    description: Field<String>,
    /// Whether every project may use it. A new type is private unless this is true.
    #[tf(optional, computed)]
    is_public: Field<bool>,
    /// What a back end must offer, and settings for its driver, such as `volume_backend_name`.
    #[tf(optional, computed)]
    extra_specs: Field<Map>,
}

impl Rest for VolumeType {
    const KIND: Kind = cinder::TYPES;

    fn update_body(&self, prior: &Self) -> Result<Option<Json>> {
        let Some(Json::Object(mut changes)) = self.changes_json(prior) else { return Ok(None) };
        changes.remove("extra_specs");
        Ok((!changes.is_empty()).then(|| changes.into()))
    }
}

impl Resource for VolumeType {
    const ABOUT: About = About::resource(
        "openstack_blockstorage_volume_type_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "blockstorage/VolumeTypeV3",
    );

    rest_resource!(read, delete);

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let mut body = self.to_json();
        if let Some(fields) = body.as_object_mut() {
            fields.remove("is_public");
            fields.insert("os-volume-type-access:is_public".into(), self.is_public.is_true().into());
        }
        // Unless asked, the list leaves out private types.
        let all = vec![("is_public".to_owned(), "None".to_owned())];
        let has_our_name = |found: &Json| found["name"] == self.name.text();
        let created = create_in(&self.collection(cx).await?, &body, &all, has_our_name).await?;
        self.take(&created)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        self.send_update(prior, cx).await?;
        if self.extra_specs == prior.extra_specs {
            return Ok(());
        }
        // New specs go first: a type that briefly had none would let volumes land on any back end.
        let (types, id) = (self.collection(cx).await?, self.base.id.text());
        let set = types.request(Method::POST, &[id, "extra_specs"])?.repeatable(true);
        types
            .service()
            .send(set.json(&json!({"extra_specs": self.extra_specs.or_default()})))
            .await
            .at("extra_specs")?;
        for key in removed_keys(&prior.extra_specs, &self.extra_specs) {
            let remove = types.request(Method::DELETE, &[id, "extra_specs", key])?;
            types.service().send(remove).await.or_absent().at("extra_specs")?;
        }
        Ok(())
    }
}
