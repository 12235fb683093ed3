//! `ovh_iploadbalancing_refresh`.

use super::Service;
use crate::providers::ovh::ip::tasks;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::lock;

const LOAD_BALANCERS: Flat = Flat::new("ipLoadbalancing", "serviceName").tasks("ipLoadbalancing/{service_name}/task");

/// Puts a load balancer's stored changes into service, whoever made them. Destroying it does nothing.
#[derive(Model)]
pub struct Refresh {
    #[tf(flatten)]
    service: Service,
    /// The load balancer's service name.
    #[tf(local)]
    id: Field<String>,
    /// Any values. When one changes, the load balancer is refreshed again.
    #[tf(required, replace, local)]
    keepers: Field<Vec<String>>,
}

impl Managed for Refresh {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_iploadbalancing_refresh", Upstream::Sdk, Loses::Nothing, "IpLoadBalancing/Refresh")
            .import_id("")
            .immutable()
            .timeouts(Timeouts { create: Some(20), ..Timeouts::NONE })
            .adds(&["timeouts"]);
    const REST: Rest = Rest::action(&LOAD_BALANCERS);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let (remote, name) = (LOAD_BALANCERS.of(self, cx)?, self.service.service_name.or_default());
        let _turn = lock::exclusive("load balancer", &name).await?;
        // A refresh that is under way may have started before the latest change.
        tasks::wait_for_earlier(&remote.objects, &name, ("action", "refreshIplb"), &["todo", "doing"]).await?;
        if remote.objects.read(&[&name, "pendingChanges"], &[]).await? != json!([]) {
            remote.act(Method::POST, &[&name, "refresh"], &Json::Null).await?;
        }
        self.id.set(name);
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        Err(Error::new("A refresh leaves nothing to import. Apply it, which sends nothing unless changes are pending."))
    }
}
