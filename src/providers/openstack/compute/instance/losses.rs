//! The volumes that go with an instance, as the cloud knows them: the blocks lack the ids of those that Nova made.

use futures_util::future::join_all;

use super::{Instance, disks};
use crate::clients::openstack::cinder;
use crate::framework::foresight;
use crate::providers::openstack::foresight::kind;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

impl Instance {
    pub(super) async fn name_lost_volumes(&self, cx: &Cx) {
        // Failing that, the warning makes do with what the blocks say.
        if let Ok(Some(volumes)) = operation::glance(self.doomed_volumes(cx)).await {
            cx.find_at_risk(disks::data_on(self.block_device.items(), &volumes));
        }
    }

    /// Those that were attached later with `delete_on_termination` too. `None` if Nova tells of none, as its
    /// oldest versions never do.
    async fn doomed_volumes(&self, cx: &Cx) -> Result<Option<Vec<String>>> {
        let details = self.server(cx).await?.show().await?;
        let attached = items(&details.json["os-extended-volumes:volumes_attached"]);
        let tied: Vec<_> = attached.iter().filter(|it| it["delete_on_termination"] == true).collect();
        let passed_on = passed_on(cx);
        let doomed = tied.iter().map(|it| text(&it["id"])).filter(|id| !passed_on.contains(&id.to_lowercase()));
        let labels = join_all(doomed.map(|id| self.volume_label(id, cx)).collect::<Vec<_>>()).await;
        Ok((!tied.is_empty()).then_some(labels))
    }

    async fn volume_label(&self, id: &str, cx: &Cx) -> String {
        let found = async { self.collection_of(cx, cinder::VOLUMES).await.ok()?.get(id).await.ok() };
        let volume = found.await.unwrap_or_default();
        let size = volume["size"].as_u64().map(|size| format!("{size} GiB ")).unwrap_or_default();
        match text(&volume["name"]) {
            "" => format!("the {size}volume {id}"),
            name => format!("the {size}volume {name:?} ({id})"),
        }
    }
}

/// The volumes that the instance's successor names, which [`super::needs::keep_volumes`] saves from going with it.
fn passed_on(cx: &Cx) -> Vec<String> {
    let devices = cx.config().get("block_device").items().iter();
    let named = devices.filter(|it| it.get("source_type").as_str() == Some(kind::VOLUME));
    let named = named.filter_map(|it| it.get("uuid").as_str()).map(str::to_owned);
    named
        .chain(cx.needed_by_successor(kind::VOLUME))
        .filter(|_| foresight::is_on())
        .map(|id| id.to_lowercase())
        .collect()
}
