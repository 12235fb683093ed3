//! rancher2

use crate::framework::prelude::*;

/// Settings.
#[derive(Model)]
pub struct Rancher {
    /// Placeholder.
    #[tf(optional)]
    endpoint: Field<String>,
}

impl Provider for Rancher {
    type Client = ();

    const NAME: &'static str = "rancher2";
    const UPSTREAM_SOURCE: &'static str = "rancher/rancher2";
    const HAS_SDK_STATE: bool = true;

    fn register(_registry: &mut Registry<()>) {}

    async fn configure(self, _: &mut Diagnostics) -> Result<()> {
        Ok(())
    }
}
