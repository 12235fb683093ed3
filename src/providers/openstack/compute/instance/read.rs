//! Taking over what Nova says of an instance.

use super::{Instance, resize};
use crate::clients::openstack::glance;
use crate::clients::openstack::nova::{self, Details, Server, since};
use crate::providers::openstack::shared::prelude::*;

/// The `image_id` that upstream stores for an instance that boots from a volume.
pub const NO_IMAGE: &str = "Attempt to boot from volume - no image supplied";
/// The `image_name` that upstream stores when the image is gone.
pub const NO_IMAGE_NAME: &str = "Image not found";

/// What an instance settles in. A task that passes by itself, such as a reboot, is no drift.
fn power_state(details: &Details, cx: &Cx) -> String {
    match (details.status(), details.json["OS-EXT-STS:vm_state"].as_str()) {
        ("REBOOT" | "HARD_REBOOT" | "PASSWORD" | "REBUILD" | "RESIZE" | "REVERT_RESIZE" | "MIGRATING", beneath) => {
            match beneath {
                Some("stopped") => "shutoff".to_owned(),
                Some(state @ ("paused" | "error")) => state.to_owned(),
                _ => "active".to_owned(),
            }
        }
        // Ours is drift, so that the next apply confirms it. 4 is Nova's `power_state.SHUTDOWN`.
        ("VERIFY_RESIZE", _) if !resize::is_ours(details, cx) => {
            if details.json["OS-EXT-STS:power_state"] == 4 { "shutoff" } else { "active" }.to_owned()
        }
        (status, _) => status.to_lowercase(),
    }
}

impl Instance {
    /// With `claims_all`, every tag and metadata key counts as the configuration's own.
    pub(super) async fn refresh(&mut self, cx: &Cx, claims_all: bool) -> Result<Presence> {
        self.pin_region(cx);
        let server = self.server(cx).await?;
        let Some(details) = server.show().await.or_absent()?.filter(|it| !it.is_deleted()) else {
            return Ok(Presence::Gone);
        };
        self.take_all(&server, &details, cx).await?;
        self.note_resize(&details, cx);
        if claims_all {
            (self.metadata, self.tags) = (self.all_metadata.clone(), self.all_tags.clone());
        }
        if details.status() == "ERROR" {
            let detail = format!("The {}. Repair it, or replace it with `-replace`.", details.fault());
            cx.warn("", format!("The instance {:?} has failed", self.name.text()), detail);
        }
        Ok(Presence::Present)
    }

    pub(super) async fn take_all(&mut self, server: &Server, details: &Details, cx: &Cx) -> Result<()> {
        let hypervisor = self.hypervisor_hostname.clone();
        self.absorb(&details.json)?;
        // An instance that is shelved or not yet placed is nowhere, which is not somewhere else.
        if self.hypervisor_hostname.non_empty().is_none() {
            self.hypervisor_hostname.set(hypervisor.or_default());
        }
        match details.json["OS-EXT-AZ:availability_zone"].as_str().filter(|zone| !zone.is_empty()) {
            Some(zone) => self.availability_zone.set(zone),
            None => self.availability_zone.set(self.availability_zone.or_default()),
        }
        self.key_pair.set(self.key_pair.or_default());
        self.power_state.set(power_state(details, cx));

        let all = self.all_metadata.or_default();
        if let Some(ours) = self.metadata.get_mut() {
            *ours = all.into_iter().filter(|(key, _)| ours.contains_key(key)).collect();
        }
        if let Some(ours) = self.tags.get_mut() {
            ours.retain(|tag| self.all_tags.items().contains(tag));
        }

        self.take_flavor(server, details).await?;
        self.take_image(details, cx).await?;
        if details.status() != "BUILD" {
            self.take_networks(server, details, cx).await?;
            self.take_security_groups(details, cx).await?;
        }
        Ok(())
    }

    /// The name is asked for only when the id is news, so that it survives the flavor's deletion.
    async fn take_flavor(&mut self, server: &Server, details: &Details) -> Result<()> {
        let id = details.flavor_id();
        if self.flavor_id.text() != id || self.flavor_name.non_empty().is_none() {
            let nova = server.nova().up_to(since::EMBEDDED_FLAVOR).await?;
            let name = match nova.collection(nova::FLAVORS).get(id).await.or_absent()? {
                Some(flavor) => flavor["name"].clone(),
                None => nova.collection(nova::SERVERS).get(server.id()).await?["flavor"]["original_name"].clone(),
            };
            self.flavor_name.set(name.as_str().unwrap_or_default());
        }
        self.flavor_id.set(id);
        Ok(())
    }

    /// As for the flavor. Clouds rename and retire images all the time, and that must not plan a rebuild.
    async fn take_image(&mut self, details: &Details, cx: &Cx) -> Result<()> {
        let Some(id) = details.image_id() else {
            if self.image_id.non_empty().is_none() {
                self.image_id.set(NO_IMAGE);
            }
            self.image_name.set(self.image_name.or_default());
            return Ok(());
        };
        if self.image_id.text() != id || !self.image_name.is_known() {
            let image = self.collection_of(cx, glance::IMAGES).await?.get(id).await.or_absent()?;
            self.image_name.set(image.as_ref().map_or(NO_IMAGE_NAME, |it| it["name"].as_str().unwrap_or_default()));
        }
        self.image_id.set(id);
        Ok(())
    }
}
