//! Resizing. A confirmation deletes the old copy of the instance, so only whoever asked for the resize may give it.

use super::Instance;
use crate::clients::openstack::nova::{Details, Server};
use crate::providers::openstack::shared::prelude::*;

/// Private state: the flavor of a resize that tetra asked for and has not seen through.
const RESIZING_TO: &str = "resizing_to";

pub fn is_pending(details: &Details) -> bool {
    details.status() == "VERIFY_RESIZE"
}

pub fn is_ours(details: &Details, cx: &Cx) -> bool {
    cx.recall::<String>(RESIZING_TO).is_some_and(|flavor| flavor == details.flavor_id())
}

fn advice(id: &str) -> String {
    format!("Whoever started it can run `openstack server resize confirm {id}`, or `revert` in place of `confirm`.")
}

impl Instance {
    pub(super) async fn resize(&self, server: &Server, now: Details, flavor: &str, cx: &Cx) -> Result<Details> {
        cx.remember(RESIZING_TO, flavor);
        let resized = server.resize(now, flavor).await.inspect_err(|error| {
            // After a refusal, a resize to this flavor is not ours.
            if error.status.is_some_and(|status| status < 500) {
                cx.forget(RESIZING_TO);
            }
        })?;
        self.finish_resize(server, resized, cx).await
    }

    /// Ends a pending resize, if there is one and that is ours to do.
    pub(super) async fn finish_resize(&self, server: &Server, now: Details, cx: &Cx) -> Result<Details> {
        let cloud_confirms = self.has_option(|it| &it.ignore_resize_confirmation);
        if is_pending(&now) && !cloud_confirms && !is_ours(&now, cx) {
            let problem = "The instance waits for a resize or migration to be confirmed that tetra did not start.";
            return Err(Error::new(format!("{problem}\n\n{}", advice(server.id()))));
        }
        let after = server.finish_resize(now, cloud_confirms).await?;
        cx.forget(RESIZING_TO);
        Ok(after)
    }

    /// For a refresh.
    pub(super) fn note_resize(&self, details: &Details, cx: &Cx) {
        if !is_pending(details) && details.task().is_none() {
            cx.forget(RESIZING_TO);
        } else if is_pending(details) && !is_ours(details, cx) {
            let summary = format!("The instance {:?} waits for a resize to be confirmed", self.name.text());
            cx.warn("", summary, advice(self.base.id.text()));
        }
    }
}
