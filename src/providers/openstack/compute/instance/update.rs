//! Changing an instance in place.

use super::Instance;
use super::networks::Network;
use crate::clients::openstack::nova::{self, Details, Server, since};
use crate::providers::openstack::shared::prelude::*;

/// The `power_state` of an instance that is in one that can be configured.
pub fn resting_state(details: &Details) -> Option<String> {
    matches!(details.status(), "ACTIVE" | "SHUTOFF" | "PAUSED" | "SHELVED_OFFLOADED")
        .then(|| details.status().to_lowercase())
}

impl Instance {
    pub(super) async fn change(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        // Names are resolved first, so that a mistake in one does not leave the instance half changed.
        if let Some(id) = new_choice((&self.flavor_id, &self.flavor_name), (&prior.flavor_id, &prior.flavor_name)) {
            self.flavor_id.set(self.find_flavor(&id, cx).await?);
        }
        if let Some(id) = new_choice((&self.image_id, &self.image_name), (&prior.image_id, &prior.image_name)) {
            self.image_id.set(self.find_image(&id, cx).await?);
        }
        let server = self.server(cx).await?;
        let live = server.show().await?;
        let job = Job::open_update(self, prior, cx).await?;
        job.check_rivals(self, prior, &live.json)?;

        if self.name != prior.name {
            job.remote.update(server.id(), &live.json, json!({"name": self.name.text()})).await.at("name")?;
        }
        self.change_security_groups(prior, &server, &live, cx).await.at("security_groups")?;
        if let Some(networks) = self.change_guest(prior, &server, cx).await? {
            self.network.set(networks);
        }
        self.take_all(&server, &server.show().await?, cx).await
    }

    /// The changes that Nova takes only in some statuses. The instance is woken for them if need be. Gives the
    /// `network` blocks, if they have changed.
    async fn change_guest(&self, prior: &Self, server: &Server, cx: &Cx) -> Result<Option<Vec<Network>>> {
        let flavor = self.flavor_id.non_empty().filter(|_| self.flavor_id != prior.flavor_id);
        let image = self.image_id.non_empty().filter(|_| self.image_id != prior.image_id);
        let password = self.admin_pass.non_empty().filter(|_| self.admin_pass != prior.admin_pass);
        let has_new_files = self.needs_new_files(prior, cx);
        let has_new_labels = self.metadata != prior.metadata || self.tags != prior.tags;
        let has_work = flavor.is_some() || image.is_some() || password.is_some() || has_new_files || has_new_labels;
        let has_other_interfaces = self.has_other_interfaces(prior, cx);
        if !has_work && !has_other_interfaces && self.power_state == prior.power_state {
            return Ok(None);
        }

        let mut now = self.finish_resize(server, server.idle("finish its current task").await?, cx).await?;
        // Unless the plan changes it, the instance is left as it was found.
        let found = resting_state(&now).filter(|_| self.power_state == prior.power_state);
        let power_state = found.unwrap_or_else(|| self.power_state.or_default());
        if has_new_labels {
            now = wake_unless(server, now, &["SHUTOFF", "PAUSED", "SUSPENDED"]).await?;
            self.change_metadata(prior, server).await.at("metadata")?;
            self.change_tags(prior, server).await.at("tags")?;
        }
        let mut networks = None;
        if has_other_interfaces {
            now = wake_unless(server, now, &["SHUTOFF", "PAUSED"]).await?;
            networks = Some(self.change_interfaces(prior, server, cx).await?);
        }
        if let Some(flavor) = flavor.filter(|flavor| *flavor != now.flavor_id()) {
            now = self.resize(server, wake_unless(server, now, &["SHUTOFF"]).await?, flavor, cx).await?;
        }
        let image_id = image.or(now.image_id()).map(str::to_owned);
        if has_new_files || image_id.as_deref() != now.image_id() {
            let mut arguments = json!({"imageRef": image_id});
            if !self.personality.items().is_empty() {
                arguments["personality"] = self.personality_json();
            }
            if let Some(password) = self.admin_pass.non_empty() {
                arguments["adminPass"] = password.into();
            }
            now = server.rebuild(wake_unless(server, now, &["SHUTOFF", "ERROR"]).await?, arguments).await?;
        } else if let Some(password) = password {
            wake_unless(server, now, &[]).await?;
            server.post("action", &json!({"changePassword": {"adminPass": password}})).await.at("admin_pass")?;
            now = server.idle("take the new password").await?;
        }
        if !matches!(power_state.as_str(), "error" | "migrating") {
            server.reach(now, &power_state.to_uppercase()).await.at("power_state")?;
        }
        Ok(networks)
    }

    async fn change_metadata(&self, prior: &Self, server: &Server) -> transport::Result<()> {
        let (mut wanted, before) = (self.metadata.or_default(), prior.metadata.or_default());
        for key in before.keys().filter(|key| !wanted.contains_key(*key)) {
            nova::unless_missing(server.nova().delete(&["servers", server.id(), "metadata", key]).await)?;
        }
        wanted.retain(|key, value| before.get(key) != Some(value));
        if wanted.is_empty() { Ok(()) } else { server.post("metadata", &json!({"metadata": wanted})).await }
    }

    /// One at a time: replacing the list would drop a tag that someone adds meanwhile.
    async fn change_tags(&self, prior: &Self, server: &Server) -> transport::Result<()> {
        let (wanted, before) = (self.tags.items(), prior.tags.items());
        if wanted == before {
            return Ok(());
        }
        let nova = server.nova().requiring(since::SERVER_TAGS, "`tags`").await?;
        for tag in before.iter().filter(|tag| !wanted.contains(tag)) {
            nova.delete(&["servers", server.id(), "tags", tag]).await.or_absent()?;
        }
        for tag in wanted.iter().filter(|tag| !before.contains(tag)) {
            nova.put(&["servers", server.id(), "tags", tag], &Json::Null).await?;
        }
        Ok(())
    }
}

type IdAndName<'a> = (&'a Field<String>, &'a Field<String>);

/// If the image or flavor changes: the id to go by, which is null where the name decides.
fn new_choice((id, name): IdAndName, (prior_id, prior_name): IdAndName) -> Option<Field<String>> {
    if id.is_known() && id != prior_id {
        Some(id.clone())
    } else {
        (name.is_known() && name != prior_name).then_some(Field::Null)
    }
}

/// Makes the instance active, unless it is in one of the `other` statuses that will do.
async fn wake_unless(server: &Server, now: Details, other: &[&str]) -> transport::Result<Details> {
    if other.contains(&now.status()) { Ok(now) } else { server.reach(now, "ACTIVE").await }
}
