//! `etcd_range_scoped_state`.

use super::key_range::Bounds;
use super::wording::{NAMES_SHOWN, sample, warn_of_loss};
use super::{Cx, client_before_create};
use crate::clients::etcd::Client;
use crate::framework::Call;
use crate::framework::prelude::*;

/// Ties the life of keys that an application writes to that of a resource: it empties their range
/// when it is created and when it is destroyed, and leaves it alone in between.
#[derive(Model)]
pub struct RangeScopedState {
    /// The range, as JSON.
    id: Field<String>,
    #[tf(flatten, each = Attribute::replace)]
    bounds: Bounds,
    /// Whether creating the resource deletes every key in the range.
    #[tf(default = true)]
    clear_on_creation: Field<bool>,
    /// Whether destroying the resource deletes every key in the range.
    #[tf(default = true)]
    clear_on_deletion: Field<bool>,
}

impl Resource for RangeScopedState {
    type Client = Client;
    const ABOUT: About =
        About::resource("etcd_range_scoped_state", Upstream::Sdk, Loses::Nothing, "index/RangeScopedState")
            .deleted_first()
            .import_id(r#"{"Key":"KEY","RangeEnd":"RANGE_END"}"#)
            .immutable();

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.bounds.validate("range_end", diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if self.clear_on_creation != false.into()
            && self.bounds.key.is_known()
            && self.bounds.range_end.is_known()
            && let Some(client) = client_before_create(plan).await
        {
            self.warn_of_clearing(client, plan, "clear_on_creation").await;
        }
        Ok(())
    }

    async fn plan_removal(&self, cx: &Cx) {
        if self.clear_on_deletion.is_true() && cx.client.is_reachable().await {
            self.warn_of_clearing(&cx.client, cx, "clear_on_deletion").await;
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        if self.clear_on_creation.is_true() {
            cx.client.delete(&self.bounds.range()).await?;
        }
        self.id.set(self.bounds.id());
        Ok(())
    }

    /// Upstream's import records only the id, and would then replace the resource and empty the range.
    async fn read(&mut self, _: &Cx) -> Result<Presence> {
        if self.bounds.key.is_null() {
            self.import()?;
        }
        Ok(Presence::Present)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        if self.clear_on_deletion.is_true() {
            cx.client.delete(&self.bounds.range()).await?;
        }
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        self.bounds = Bounds::from_id(self.id.text())?;
        self.id.set(self.bounds.id());
        Ok(())
    }
}

impl RangeScopedState {
    async fn warn_of_clearing(&self, client: &Client, call: &Call, flag: &str) {
        if let Ok((count @ 1.., names)) = client.census(&self.bounds.range(), NAMES_SHOWN).await {
            warn_of_loss(call, flag, &format!("`{flag}` deletes"), &sample("", count, names));
        }
    }
}
