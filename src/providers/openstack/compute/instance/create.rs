//! Booting an instance.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::disks::{self, BlockDevice};
use super::{Instance, Personality, hints, security_groups, user_data};
use crate::clients::openstack::glance;
use crate::clients::openstack::nova::{self, since};
use crate::providers::openstack::shared::dialect::Objects;
use crate::providers::openstack::shared::prelude::*;

/// An image or a flavor, as the user names it.
enum Choice {
    Id(String),
    Name(String),
}

impl Choice {
    /// `what` is `image` or `flavor`. The configuration comes before the environment, and an id before a name.
    fn of(what: &str, id: &Field<String>, name: &Field<String>) -> Result<Self> {
        let variable = |part| variable(&format!("OS_{}_{part}", what.to_uppercase()));
        let configured =
            id.non_empty().map(|id| Self::Id(id.into())).or(name.non_empty().map(|it| Self::Name(it.into())));
        configured
            .or_else(|| variable("ID").map(Self::Id))
            .or_else(|| variable("NAME").map(Self::Name))
            .ok_or_else(|| Error::new(format!("The instance has no {what}.\n\nSet `{what}_id` or `{what}_name`.")))
    }
}

fn only_id(kind: Kind, mut found: Vec<Json>, name: String) -> Result<String> {
    found.retain(|object| object["name"] == name);
    let object = exactly_one(kind, found, &vec![("name".to_owned(), name)]);
    Ok(object.at(&format!("{}_name", kind.singular))?["id"].as_str().unwrap_or_default().to_owned())
}

impl Instance {
    pub(super) async fn find_image(&self, id: &Field<String>, cx: &Cx) -> Result<String> {
        match Choice::of("image", id, &self.image_name)? {
            Choice::Id(id) => Ok(id),
            Choice::Name(name) => {
                let query = [("name", glance::equal_to(&name))];
                only_id(glance::IMAGES, self.collection_of(cx, glance::IMAGES).await?.list(&query).await?, name)
            }
        }
    }

    pub(super) async fn find_flavor(&self, id: &Field<String>, cx: &Cx) -> Result<String> {
        match Choice::of("flavor", id, &self.flavor_name)? {
            Choice::Id(id) => Ok(id),
            Choice::Name(name) => {
                let flavors = self.collection_of(cx, nova::FLAVORS).await?;
                only_id(nova::FLAVORS, flavors.list(NO_FILTER).await?, name)
            }
        }
    }

    pub(super) fn personality_json(&self) -> Json {
        let file = |it: &Personality| json!({"path": it.file.text(), "contents": STANDARD.encode(it.content.text())});
        self.personality.items().iter().map(file).collect()
    }

    pub(super) async fn boot(&mut self, cx: &Cx) -> Result<()> {
        let nova = self.locate(cx, ServiceType::Compute).await?;
        let nova = self.with_needed_version(nova).await?;
        let body = self.boot_request(&nova, cx).await?;
        if cx.config().get("security_groups") == &Value::List(Vec::new()) {
            cx.remember(security_groups::LEFT_TO_NOVA, true);
        }

        let mut job = Job::on(Objects::boxed(nova.collection(nova::SERVERS)).await?, self, cx);
        job.send_create_with(self, body).await?;

        let server = self.server(cx).await?;
        let built = server.wait_until("be built", |_| true).await?;
        if built.status() == "ERROR" {
            self.power_state.set("error");
            let advice =
                "The instance stays in state, tainted, so that you can look into it. The next apply replaces it.";
            return Err(transport::Error::new(ErrorKind::Other, built.fault()).with_hint(advice).into());
        }
        self.put_groups_on_given_ports(&server, &built, cx).await;
        job.unmark(self, Json::Null).await;
        // Both steps have changed the instance. It is sound even if this look fails.
        let built = operation::with_grace(server.show()).await.unwrap_or(built);
        let details = server.reach(built, &self.power_state.text().to_uppercase()).await.at("power_state")?;
        // The instance is sound, so Ctrl-C need not leave it tainted.
        operation::with_grace(self.take_all(&server, &details, cx)).await
    }

    /// The oldest microversion that has every feature in use: newer ones take features away.
    async fn with_needed_version(&self, mut nova: Service) -> Result<Service> {
        nova = nova.up_to(since::SERVER_DESCRIPTION).await?;
        let devices = self.block_device.items();
        for (is_used, version, attribute) in [
            (self.network_mode.non_empty().is_some(), since::NETWORK_MODE, "network_mode"),
            (!self.tags.items().is_empty(), since::TAGS_AT_BOOT, "tags"),
            (devices.iter().any(|it| it.multiattach.is_true()), since::MULTIATTACH, "multiattach"),
            (devices.iter().any(BlockDevice::has_volume_type), since::VOLUME_TYPE_AT_BOOT, "volume_type"),
            (self.hypervisor_hostname.non_empty().is_some(), since::CHOSEN_HYPERVISOR, "hypervisor_hostname"),
        ] {
            if is_used {
                nova = nova.requiring(version, &format!("`{attribute}`")).await?;
            }
        }
        Ok(nova)
    }

    async fn boot_request(&mut self, nova: &Service, cx: &Cx) -> Result<Json> {
        let mut body = self.to_json();
        self.flavor_id.set(self.find_flavor(&self.flavor_id, cx).await?);
        body["flavorRef"] = self.flavor_id.text().into();
        if !disks::boots_from_volume(self.block_device.items()) {
            self.image_id.set(self.find_image(&self.image_id, cx).await?);
            body["imageRef"] = self.image_id.text().into();
        }

        let mut networks = Vec::new();
        for (index, network) in self.network.get_mut().into_iter().flatten().enumerate() {
            networks.push(network.request(&self.base, cx).await.at(&format!("network.{index}"))?);
        }
        let networks = match self.network_mode.non_empty() {
            Some(mode) => mode.to_lowercase().into(),
            None if networks.is_empty() && nova.microversion() >= Some(since::NETWORK_MODE) => "auto".into(),
            None => Json::from(networks),
        };

        let user_data = cx.config().get("user_data").as_str().unwrap_or_default();
        for (key, value) in [
            ("networks", networks),
            ("availability_zone", self.availability_zone.text().into()),
            ("user_data", user_data::encode(user_data).into()),
            ("security_groups", self.security_groups.items().iter().map(|name| json!({"name": name})).collect()),
            ("metadata", json!(self.metadata.or_default())),
            ("tags", self.tags.items().into()),
            ("block_device_mapping_v2", self.block_device.items().iter().map(BlockDevice::mapping).collect()),
            ("personality", self.personality_json()),
            (nova::SCHEDULER_HINTS, json!(hints::merged(self.scheduler_hints.items()))),
        ] {
            if ![json!(""), json!([]), json!({})].contains(&value) {
                body[key] = value;
            }
        }
        Ok(body)
    }
}
