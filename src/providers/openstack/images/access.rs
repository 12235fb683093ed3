//! `openstack_images_image_access_v2` and `openstack_images_image_access_accept_v2`: the two sides of sharing an image.

use crate::clients::openstack::glance::MEMBERS;
use crate::providers::openstack::shared::prelude::*;

const ID_FORM: &str = "{image_id}/{member_id}";

/// Offers an image whose visibility is `shared` to another project.
#[derive(Model)]
pub struct Access {
    #[tf(flatten)]
    base: Base,
    /// The image.
    #[tf(required, replace, non_empty, local)]
    image_id: Field<String>,
    /// The project that may use it.
    #[tf(required, replace, non_empty, sends = "member")]
    member_id: Field<String>,
    /// That project's answer. Only it or an administrator can set this.
    #[tf(optional, computed, one_of = ["accepted", "rejected", "pending"])]
    status: Field<String>,
    /// The address of the JSON schema for members.
    schema: Field<String>,
    #[tf(flatten)]
    times: time::Times,
}

impl Managed for Access {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_images_image_access_v2", Upstream::Sdk, Loses::Nothing, "images/ImageAccess")
            .deleted_first()
            .import_id("IMAGE_ID/MEMBER_ID");
    const REST: Rest =
        Rest::object(&MEMBERS, Proof::Address("member_id")).keyed_by("member_id").id(ID_FORM).set_later(&["status"]);
}

/// A project's answer to the offer of an image. Destroying it rejects the image.
#[derive(Model)]
pub struct Acceptance {
    /// The project that answers. It may be left out if the login sees only one offer of the image.
    #[tf(optional, computed, replace, unsent)]
    member_id: Field<String>,
    #[tf(flatten, with = (["status"], Attribute::required))]
    access: Access,
}

impl Acceptance {
    async fn find_member(&mut self, cx: &Cx) -> Result<()> {
        if self.member_id.non_empty().is_none() {
            let offers = self.remote_of(cx, &MEMBERS).await?.list(&Query::new()).await.at("image_id")?;
            let offer = Found::new("offer of the image", Query::new(), offers).only().at("member_id")?;
            self.set_text("member_id", offer["member_id"].as_str().unwrap_or_default());
        }
        Ok(())
    }
}

impl Managed for Acceptance {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_images_image_access_accept_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "images/ImageAccessAccept",
    )
    .deleted_first()
    .import_id("IMAGE_ID[/MEMBER_ID]");
    const REST: Rest = Rest::singleton(&MEMBERS, "member_id").id(ID_FORM);

    fn removal(&self, _live: &Json) -> Option<Json> {
        Some(json!({"status": "rejected"}))
    }

    fn import(&mut self) -> Result<()> {
        let id = self.access.base.id.or_default();
        let (image, member) = id.split_once('/').unwrap_or((&id, ""));
        self.set_text("image_id", image);
        self.set_text("member_id", member);
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.find_member(cx).await?;
        engine::create(self, cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.find_member(cx).await?;
        self.access.base.id.set(format!("{}/{}", self.access.image_id.text(), self.member_id.text()));
        engine::read(self, cx).await
    }
}
