//! The `openstack` provider.

mod blockstorage;
mod compute;
mod identity;
mod images;
mod lb;
mod networking;
mod objectstorage;

use crate::framework::prelude::*;

/// Settings.
#[derive(Model)]
pub struct OpenStack {
    /// Placeholder.
    #[tf(optional)]
    endpoint: Field<String>,
}

impl Provider for OpenStack {
    type Client = ();

    const NAME: &'static str = "openstack";
    const UPSTREAM_SOURCE: &'static str = "terraform-provider-openstack/openstack";
    const HAS_SDK_STATE: bool = true;

    fn register(_registry: &mut Registry<()>) {}

    async fn configure(self, _: &mut Diagnostics) -> Result<()> {
        Ok(())
    }
}
