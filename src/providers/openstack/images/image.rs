//! `openstack_images_image_v2`

use super::source::Source;
use crate::clients::openstack::glance;
use crate::clients::openstack::{cinder, nova};
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// A disk image from which instances boot.
#[derive(Model)]
pub struct Image {
    #[tf(flatten)]
    base: Base,
    /// The UUID to give the image. Glance makes one up by default.
    #[tf(optional, computed, replace, wire = "id", check = check::parses::<uuid::Uuid>("a UUID").or_empty())]
    image_id: Field<String>,
    /// The image's name. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// What the disk is packed in; usually `bare`.
    #[tf(required, replace, one_of = ["bare", "ovf", "aki", "ari", "ami", "ova", "docker", "compressed"])]
    container_format: Field<String>,
    /// The format of the disk, such as `qcow2`.
    #[tf(required, replace)]
    #[tf(one_of = ["raw", "vhd", "vhdx", "vmdk", "vdi", "iso", "ploop", "qcow2", "aki", "ari", "ami"])]
    disk_format: Field<String>,
    #[tf(flatten)]
    source: Source,
    /// The smallest root disk that the image boots from, in GiB.
    #[tf(default = 0, range = 0.., wire = "min_disk")]
    min_disk_gb: Field<i64>,
    /// The least memory that the image boots with, in MiB.
    #[tf(default = 0, range = 0.., wire = "min_ram")]
    min_ram_mb: Field<i64>,
    /// Makes Glance refuse to delete the image.
    #[tf(default = false)]
    protected: Field<bool>,
    /// Leaves the image out of ordinary lists. It can still be used by its id.
    #[tf(default = false, omit_empty, keep_if_absent, wire = "os_hidden")]
    hidden: Field<bool>,
    /// Who may use the image. `public` needs an administrator.
    #[tf(default = "private", one_of = ["public", "private", "shared", "community"])]
    visibility: Field<String>,
    /// Labels to search by.
    #[tf(optional, set)]
    tags: Field<Vec<String>>,
    /// Further properties, such as `hw_disk_bus`. After the next refresh it also holds those that Glance adds.
    /// Leaving out one whose name starts with `os_` does not remove it.
    #[tf(optional, computed, local)]
    properties: Field<Map>,
    /// The MD5 of the data.
    checksum: Field<String>,
    /// The size of the data.
    #[tf(wire = "size")]
    size_bytes: Field<i64>,
    /// The project that owns the image.
    owner: Field<String>,
    /// Glance's status, such as `active`.
    status: Field<String>,
    /// The path at which Glance serves the data.
    file: Field<String>,
    /// The path of the JSON schema of images.
    schema: Field<String>,
    /// Empty: Glance keeps what it knows of an image in `properties`.
    #[tf(local)]
    metadata: Field<Map>,
    /// When the image was created.
    created_at: Field<String>,
    /// When the image was last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
}

/// Properties that stay when the configuration leaves them out, because clouds add them.
fn is_left_alone(property: &str) -> bool {
    glance::is_reserved(property) || property.starts_with("os_")
}

impl Image {
    async fn fill(&mut self, images: &Collection, cx: &Cx) -> Result<()> {
        // The data comes first, so that a bad path or URL creates nothing.
        let file = self.source.file(cx).await?;
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        job.send_create(self).await?;
        let id = self.base.id.or_default();
        match &file {
            Some(file) => glance::upload(images, &id, &file.path).await?,
            None => glance::import_from(images, &id, self.source.url()).await.at("image_source_url")?,
        }
        let image = glance::ready(images, &id).await?;
        if let Some(expected) = file.and_then(|file| file.md5).filter(|md5| image["checksum"] != *md5) {
            return Err(Error::new(format!(
                "Glance stored data with the MD5 {}, but the file's is \"{expected}\".\n\n\
                 If this cloud converts images as they arrive, set `verify_checksum = false`.",
                image["checksum"]
            )));
        }
        self.take(&image)
    }
}

/// A store such as Ceph makes disks as clones of the image, and then keeps it for them.
const CLONES: Held = Held::by(&[
    &Users::at(nova::SERVERS, "image.id").listed_by("image", "id"),
    &Users::at(cinder::VOLUMES, "volume_image_metadata.image_id"),
]);

impl Managed for Image {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_images_image_v2", Upstream::Sdk, Loses::Data("the image's data"), "images/Image")
            .timeouts(Timeouts { update: None, ..Timeouts::minutes(30) })
            .adds(&["timeouts.delete"])
            .optional_upstream(&["image_cache_path"]);
    const REST: Rest =
        Rest::object(&glance::IMAGES, Proof::Address("image_id")).hooks_apply(&["properties"]).held(CLONES);

    fn take(&mut self, image: &Json) -> Result<()> {
        self.absorb(image)?;
        self.properties.set(glance::properties(image));
        self.metadata.set(Map::new());
        Ok(())
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.source.validate(diagnostics);
    }

    /// Under the strict rules, the CLI takes the configured map or the stored one, and nothing in between.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let (Some(prior), Some(wanted)) = (&plan.prior, self.properties.get()) {
            let mut merged = prior.properties.or_default();
            merged.retain(|key, _| is_left_alone(key));
            merged.extend(wanted.clone());
            if plan.is_lenient() || prior.properties.get() == Some(&merged) {
                self.properties.set(merged);
            }
        }
        Ok(())
    }

    fn data_at_risk(&self) -> Option<String> {
        (!self.source.is_at_hand()).then(|| "the image's data, for which there is no source at hand".into())
    }

    fn amend_creation(&self, body: &mut Json) {
        for (key, value) in self.properties.or_default() {
            if !glance::is_reserved(&key) && body.get(&key).is_none() {
                body[key] = value.into();
            }
        }
    }

    fn comparable(&self, other: &Self) -> Value {
        let mut other = Self::from_value(&other.to_value());
        other.properties.get_mut().into_iter().for_each(|all| all.retain(|key, _| !is_left_alone(key)));
        other.to_value()
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        let (wanted, before) = (self.properties.or_default(), prior.properties.or_default());
        let removed = before.keys().filter(|key| !wanted.contains_key(*key) && !is_left_alone(key));
        let changed = wanted.keys().filter(|key| before.get(*key) != wanted.get(*key) && !glance::is_reserved(key));
        for key in removed.chain(changed) {
            if body.get(key).is_none() {
                body[key] = wanted.get(key).cloned().into();
            }
        }
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        if cx.is_importing() {
            self.source.fill_in_cache_path();
        }
        engine::read(self, cx).await
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let images = self.locate(cx, ServiceType::Image).await?.collection(glance::IMAGES);
        // With an id of our own making, the image is certainly ours if the reply is lost.
        if self.image_id.non_empty().is_none() {
            self.image_id.set(uuid::Uuid::new_v4().to_string());
        }
        let filled = self.fill(&images, cx).await;
        if let (Err(_), Some(id)) = (&filled, self.base.id.non_empty()) {
            // An image without its data is of no use. If it cannot be removed, it stays in state, tainted.
            let remove = async {
                glance::patch(&images, id, &json!({"protected": false})).await?;
                images.delete(id).await
            };
            if operation::with_grace(remove).await.or_absent().is_ok() {
                self.base.id = Field::Null;
            }
        }
        filled
    }
}
