//! `openstack_blockstorage_volume_type_v3`

use super::removed_keys;
use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::holders::Users;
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

impl Managed for VolumeType {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_blockstorage_volume_type_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "blockstorage/VolumeTypeV3",
    );
    const REST: Rest = Rest::object(&cinder::TYPES, Proof::Unique(&["name"])).found_by(&[]).held(
        Held::by(&[&Users::at(cinder::VOLUMES.listed_with("all_tenants", "1"), "volume_type").naming("name")])
            .refused(|it| it.message.contains("still in use")),
    );

    fn amend_creation(&self, body: &mut Json) {
        body.as_object_mut().map(|fields| fields.remove("is_public"));
        body["os-volume-type-access:is_public"] = self.is_public.is_true().into();
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        body.as_object_mut().map(|fields| fields.remove("extra_specs"));
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        Job::open_update(self, prior, cx).await?.send_update(self, prior).await?;
        if self.extra_specs == prior.extra_specs {
            return Ok(());
        }
        // New specs go first: a type that briefly had none would let volumes land on any back end.
        let (types, id) = (self.collection_of(cx, cinder::TYPES).await?, self.base.id.text());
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
