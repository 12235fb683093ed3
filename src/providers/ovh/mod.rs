//! ovh

use crate::framework::prelude::*;

/// Settings.
#[derive(Model)]
pub struct Ovh {
    /// Placeholder.
    #[tf(optional)]
    endpoint: Field<String>,
}

impl Provider for Ovh {
    type Client = ();

    const NAME: &'static str = "ovh";
    const UPSTREAM_SOURCE: &'static str = "ovh/ovh";
    const HAS_SDK_STATE: bool = false;

    fn register(_registry: &mut Registry<()>) {}

    async fn configure(self, _: &mut Diagnostics) -> Result<()> {
        Ok(())
    }
}
