//! The volumes that go with an instance, as the cloud knows them: the blocks lack the ids of those that Nova made.

use std::time::Duration;

use futures_util::future::join_all;

use super::{Instance, disks};
use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

/// After that the warning makes do with what the blocks say.
const LONGEST_LOOK: Duration = Duration::from_secs(10);

impl Instance {
    pub(super) async fn name_lost_volumes(&self, cx: &Cx) {
        if let Ok(volumes @ [_, ..]) = operation::at_most(LONGEST_LOOK, self.doomed_volumes(cx)).await.as_deref() {
            disks::data_on(self.block_device.items(), volumes).inspect(|data| cx.find_at_risk(data));
        }
    }

    /// Those that were attached later with `delete_on_termination` too.
    async fn doomed_volumes(&self, cx: &Cx) -> Result<Vec<String>> {
        let details = self.server(cx).await?.show().await?;
        let attached = items(&details.json["os-extended-volumes:volumes_attached"]);
        let doomed = attached.iter().filter(|it| it["delete_on_termination"] == true);
        Ok(join_all(doomed.map(|it| self.volume_label(text(&it["id"]), cx))).await)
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
