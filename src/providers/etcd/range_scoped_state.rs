//! `etcd_range_scoped_state`.

use super::key_range::Bounds;
use super::wording::{NAMES_SHOWN, sample, warn_of_loss};
use super::{Cx, client_before_create, takeover};
use crate::clients::etcd::Client;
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
    #[tf(default = true, recorded, unreadable)]
    clear_on_creation: Field<bool>,
    /// Whether destroying the resource deletes every key in the range.
    #[tf(default = true, keep_stored_null, recorded, unreadable)]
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
        if self.clear_on_creation != false.into() && self.bounds.key.is_known() && self.bounds.range_end.is_known() {
            let client = client_before_create(plan).await;
            let held = if let Some(client) = client { self.held(client).await.ok().flatten() } else { None };
            takeover::note_warning(plan, &self.bounds.id(), held.is_some());
            if let Some(names) = held {
                warn_of_loss(plan, "clear_on_creation", "`clear_on_creation` deletes", &names);
            }
        }
        Ok(())
    }

    async fn plan_removal(&self, cx: &Cx) {
        if self.clear_on_deletion.is_true()
            && cx.client.is_reachable().await
            && let Ok(Some(names)) = self.held(&cx.client).await
        {
            warn_of_loss(cx, "clear_on_deletion", "`clear_on_deletion` deletes", &names);
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        if self.clear_on_creation.is_true() {
            let held = match self.held(&cx.client).await {
                // Deleting needs only the permission to write.
                Err(error) if error.is(ErrorKind::Forbidden) => None,
                held => held?,
            };
            takeover::check::<Self>(cx, &self.bounds.id(), held)?;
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
    /// Names the keys in the range, if there are any.
    async fn held(&self, client: &Client) -> transport::Result<Option<String>> {
        let (count, names) = client.census(&self.bounds.range(), NAMES_SHOWN).await?;
        Ok((count > 0).then(|| sample("", count, names)))
    }
}
