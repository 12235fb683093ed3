//! A project's public addresses: `ovh_cloud_project_failover_ip_attach`, its data source, and the floating IPs.

use super::parts::{Scope, until_shown};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const FAILOVER_IPS: Flat = Flat::new("cloud/project/{service_name}/ip/failover", "id").listed_only().status(Status {
    field: "status",
    ready: &["ok"],
    failed: &[],
    gone: &[],
});

/// Routes an Additional IP of the project to an instance. Destroying it leaves the route as it is.
#[derive(Model)]
#[tf(camel_case)]
pub struct FailoverIp {
    #[tf(flatten)]
    project: InProject,
    /// The address, which must be in the project already.
    #[tf(optional, computed, replace, unsent, check = check::ip_address(), apply = spelling::address)]
    ip: Field<String>,
    /// The id of the instance that receives the address's traffic.
    #[tf(optional, computed, replace, unsent)]
    routed_to: Field<String>,
    /// The block that the address is in. If it is set, it must match.
    #[tf(optional, computed, replace, unsent, apply = spelling::address)]
    block: Field<String>,
    /// The continent that the address is on. If it is set, it must match.
    #[tf(optional, computed, replace, unsent)]
    continent_code: Field<String>,
    /// The country that the address is located in. If it is set, it must match.
    #[tf(optional, computed, replace, unsent, reads = "geoloc")]
    geo_loc: Field<String>,
    /// `ok`, or `operationPending` while the address moves.
    status: Field<String>,
    /// How far the move has got, in percent.
    progress: Field<i64>,
    /// `cloud` or `ovh`.
    sub_type: Field<String>,
}

impl Managed for FailoverIp {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_failover_ip_attach",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProject/FailoverIpAttach",
    )
    .identity(&[PROJECT, "id"])
    .timeouts(Timeouts { create: Some(20), ..Timeouts::NONE })
    .adds(&["timeouts"])
    .immutable();
    const REST: Rest = Rest::singleton(&FAILOVER_IPS, "id");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        match ["ip", "routed_to"].into_iter().find(|name| plan.prior.is_none() && plan.config().get(name).is_null()) {
            Some(name) => Err(Error::new(format!("Attaching an address needs `{name}`.")).at(name)),
            None => Ok(()),
        }
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut wanted = self.to_value();
        wanted.set("routed_to", Value::Null);
        wanted.replace_unknowns_with_null();
        let address = engine::search(&FailoverIpLookup::from_value(&wanted), cx).await?.only().at("ip")?;
        let (addresses, instance) = (FAILOVER_IPS.of(self, cx)?, self.routed_to.text());
        let id = addresses.objects.id_of(&address);
        if address["routedTo"] != instance {
            // An instance that is still being built is refused with a plain 400.
            let (below, body) = ([id.as_str(), "attach"], json!({ "instanceId": instance }));
            let attach = || addresses.act(Method::POST, &below, &body);
            let attaching = wait::while_busy("the instance to take the address", |it| it.status == Some(400), attach);
            operation::at_most(std::time::Duration::from_mins(5), attaching).await.at("routed_to")?;
        }
        self.project.id = id.as_str().into();
        let address = until_shown(&addresses, &id, "its new route", |it| it["routedTo"] == instance).await?;
        Ok(self.absorb(&address)?)
    }

    /// The API has no call that detaches an address.
    async fn delete(&self, _cx: &Context<Api>) -> Result<()> {
        Ok(())
    }
}

/// Finds an Additional IP of a project, and the instance that it is routed to.
#[derive(Model)]
pub struct FailoverIpLookup {
    #[tf(flatten)]
    address: FailoverIp,
}

impl Lookup for FailoverIpLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_failover_ip_attach", Upstream::Sdk, "CloudProject/getFailoverIpAttach");
    const DIALECT: &'static dyn Dialect = &FAILOVER_IPS;

    fn amend_query(&self, query: &mut Query) {
        query.extend(self.address.ip.non_empty().map(|ip| ("ip".to_owned(), ip.to_owned())));
    }
}

#[derive(Model)]
#[tf(camel_case)]
struct FloatingIp {
    /// The floating IP's id.
    id: Field<String>,
    /// The public address.
    ip: Field<String>,
    /// The public network's id.
    network_id: Field<String>,
    /// The region that it is in.
    region: Field<String>,
    /// `active`, `down` or `error`.
    status: Field<String>,
    /// What it leads to, if anything.
    associated_entity: Field<Target>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Target {
    /// The target's id.
    id: Field<String>,
    /// `instance`, `loadbalancer`, `routerInterface`, `dhcp` or `unknown`.
    r#type: Field<String>,
    /// The target's private address.
    ip: Field<String>,
    /// The gateway that translates between the two addresses.
    gateway_id: Field<String>,
}

/// Lists the floating IPs of a region.
#[derive(Model)]
pub struct FloatingIpList {
    #[tf(flatten)]
    scope: Scope,
    /// The floating IPs.
    #[tf(set, reads = "items")]
    cloud_project_floatingips: Field<Vec<FloatingIp>>,
}

impl Lookup for FloatingIpList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_floatingips", Upstream::Framework, "CloudProject/getFloatingIPs");
    const DIALECT: &'static dyn Dialect =
        &Reading::list("cloud/project/{service_name}/region/{region_name}/floatingip");
}
