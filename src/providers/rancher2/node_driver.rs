//! `rancher2_node_driver`.

use super::dialect::{Common, Norman, as_stored, by_mark};
use crate::clients::rancher2::norman::NODE_DRIVERS;
use crate::clients::rancher2::{Client, driver_progress};
use crate::engine::prelude::*;
use crate::transport::json::text;

/// A program with which Rancher makes machines on one cloud.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct NodeDriver {
    /// The name to register it under. On installing it, Rancher renames it after its binary; that causes no change.
    #[tf(required)]
    name: Field<String>,
    /// Where the Rancher server downloads the binary, or an archive of it.
    #[tf(required)]
    url: Field<String>,
    /// The MD5, SHA-1, SHA-256 or SHA-512 of the download, in hexadecimal.
    #[tf(optional)]
    checksum: Field<String>,
    /// Whether the driver is installed and on offer.
    #[tf(required)]
    active: Field<bool>,
    /// Whether the driver comes with Rancher. Destroying such a driver only removes it from state.
    #[tf(required)]
    builtin: Field<bool>,
    /// What the driver is for.
    #[tf(optional)]
    description: Field<String>,
    /// An id that another system, such as a catalog, has for the driver.
    #[tf(optional)]
    external_id: Field<String>,
    /// The URL of the script that adds the driver's form to Rancher's UI.
    #[tf(optional)]
    ui_url: Field<String>,
    /// The hosts that the form may reach through Rancher's proxy.
    #[tf(optional)]
    whitelist_domains: Field<Vec<String>>,
    #[tf(flatten)]
    common: Common,
}

const DRIVERS: Norman = Norman { progress: driver_progress, ..Norman::of(&NODE_DRIVERS) };

impl Managed for NodeDriver {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_node_driver", Upstream::Sdk, Loses::Nothing, "index/NodeDriver")
        .deleted_first()
        .timeouts(Timeouts::minutes(10));
    const REST: Rest = by_mark(&DRIVERS);

    fn take(&mut self, object: &Json) -> Result<()> {
        let is_named_by_rancher = object["active"] == true || text(&object["url"]).contains(text(&object["name"]));
        let given = self.name.clone();
        self.absorb(object)?;
        if is_named_by_rancher && given.non_empty().is_some() {
            self.name = given;
        }
        Ok(())
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _: &Json, _: &Call) {
        // Templates know the driver by the name that Rancher gave it.
        if let Some(body) = body.as_object_mut().filter(|_| self.name == prior.name) {
            body.remove("name");
        }
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        let id = self.common.id.text();
        if cx.client.objects(&NODE_DRIVERS).get(id).await?["builtin"] == true {
            let detail = format!("{id} comes with Rancher, so it was only removed from state.");
            cx.warn("", "The node driver stays on the server", detail);
            return Ok(());
        }
        engine::delete(self, cx).await
    }
}
