//! etcd

use crate::framework::prelude::*;

/// Settings.
#[derive(Model)]
pub struct Etcd {
    /// Placeholder.
    #[tf(optional)]
    endpoint: Field<String>,
}

impl Provider for Etcd {
    type Client = ();

    const NAME: &'static str = "etcd";
    const UPSTREAM_SOURCE: &'static str = "ferlab-ste-justine/etcd";
    const HAS_SDK_STATE: bool = true;

    fn register(_registry: &mut Registry<()>) {}

    async fn configure(self, _: &mut Diagnostics) -> Result<()> {
        Ok(())
    }
}
