//! `openstack_db_instance_v1`

use async_trait::async_trait;

use super::{Datastore, timeouts};
use crate::engine::{Refusal, Remote};
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::{Method, StatusCode};
use crate::transport::json::text;
use crate::transport::lock;

const INSTANCES: Refined =
    Refined(Kind::new(ServiceType::Database, "instances", "instance", "instances"), |all, _| Box::new(Instances(all)));

/// A database server. Its flavor, size and version are not read back, so resizing or upgrading it by other means never
/// plans a replacement.
#[derive(Model)]
pub struct Instance {
    #[tf(flatten)]
    base: Base,
    /// The server's name. It need not be unique.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The id of its flavor. Defaults to `OS_FLAVOR_ID`.
    #[tf(optional, computed, replace, sends = "flavorRef", unreadable)]
    flavor_id: Field<String>,
    /// The size of its volume, in GiB.
    #[tf(required, replace, range = 1.., sends = "volume.size", unreadable)]
    size: Field<i64>,
    /// The type of its volume.
    #[tf(optional, replace, omit_empty, sends = "volume.type", unreadable)]
    volume_type: Field<String>,
    /// The software that it runs.
    #[tf(required, block, replace, unreadable)]
    datastore: Field<Datastore>,
    /// The network that it is on.
    #[tf(block, replace, sends = "nics", unreadable)]
    network: Field<Vec<Network>>,
    /// A database that it starts with.
    #[tf(block, replace, sends = "databases", unreadable)]
    database: Field<Vec<Database>>,
    /// A user that it starts with.
    #[tf(block, replace, sends = "users", unreadable)]
    user: Field<Vec<User>>,
    /// Its configuration group. Trove may need a restart for a change, which tetra leaves to you.
    #[tf(optional, clear_with_null, sends = "configuration", reads = "configuration.id")]
    configuration_id: Field<String>,
    /// Its IP addresses.
    #[tf(wire = "ip")]
    addresses: Field<Vec<String>>,
}

#[derive(Model)]
#[tf(each = |it: Attribute| it.optional().replace().omit_empty())]
struct Network {
    /// The network's id.
    #[tf(wire = "net-id")]
    uuid: Field<String>,
    /// A port to use. Only older releases of Trove take this and the next two.
    #[tf(wire = "port-id")]
    port: Field<String>,
    /// The server's IPv4 address.
    #[tf(wire = "v4-fixed-ip")]
    fixed_ip_v4: Field<String>,
    /// The server's IPv6 address.
    #[tf(wire = "v6-fixed-ip")]
    fixed_ip_v6: Field<String>,
}

#[derive(Model)]
#[tf(each = |it: Attribute| it.replace().omit_empty())]
struct Database {
    /// The database's name.
    #[tf(required)]
    name: Field<String>,
    /// Its character set.
    #[tf(optional, wire = "character_set")]
    charset: Field<String>,
    /// Its collation.
    #[tf(optional)]
    collate: Field<String>,
}

#[derive(Model)]
#[tf(each = |it: Attribute| it.replace().omit_empty())]
struct User {
    /// The user's name.
    #[tf(required)]
    name: Field<String>,
    /// The user's password.
    #[tf(optional, secret)]
    password: Field<String>,
    /// The host from which the user may connect. Any by default.
    #[tf(optional)]
    host: Field<String>,
    /// The databases that the user may use.
    #[tf(optional, set, wire = "databases[].name")]
    databases: Field<Vec<String>>,
}

impl Managed for Instance {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_db_instance_v1",
        Upstream::Sdk,
        Loses::Data("all of its databases"),
        "database/Instance",
    )
    .timeouts(timeouts(30));
    const REST: Rest = Rest::object(&INSTANCES, Proof::None).found_by(&[]);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let attached = plan.prior.as_ref().and_then(|prior| prior.configuration_id.non_empty());
        if let Some(group) = attached.filter(|_| plan.config.configuration_id.is_null()) {
            let what = format!(
                "Upstream does not notice a configuration group that was attached by other means. This plan detaches \
                 it. To keep it, set `configuration_id` to {group:?}."
            );
            plan.require_acceptance("configuration_id", what);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        if self.flavor_id.non_empty().is_none() {
            self.flavor_id.set(
                variable("OS_FLAVOR_ID").ok_or_else(|| Error::new("Set `flavor_id`, or the variable OS_FLAVOR_ID."))?,
            );
        }
        engine::create(self, cx).await
    }
}

struct Instances(Collection);

impl Instances {
    async fn configure(&self, id: &str, fields: Json) -> transport::Result<()> {
        let request = self.0.request(Method::PUT, &[id])?.json(&json!({"instance": fields})).repeatable(false);
        self.0.service().send_expecting(StatusCode::ACCEPTED, request).await.map(drop)
    }
}

#[async_trait]
impl Remote for Instances {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.0)
    }

    /// One at a time. A project's first makes its row of quota usage, and Trove answers 500 to any that races it.
    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let _turn = lock::exclusive("database instance", "creation").await?;
        Remote::create(&self.0, body).await
    }

    /// A server takes a configuration group only while it has none.
    async fn update(&self, id: &str, live: &Json, body: Json) -> transport::Result<Json> {
        let (attached, wanted) = (&live["configuration"]["id"], &body["configuration"]);
        if attached != wanted && !attached.is_null() {
            self.configure(id, json!({})).await?;
        }
        if attached != wanted && !wanted.is_null() {
            self.configure(id, json!({"configuration": wanted})).await?;
        }
        self.get(id).await
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        super::contents::refusal(error)
    }

    fn created_at<'a>(&self, instance: &'a Json) -> Option<&'a str> {
        instance["created"].as_str()
    }

    fn progress(&self, instance: &Json) -> transport::Result<Progress<()>> {
        match text(&instance["status"]) {
            "ACTIVE" | "HEALTHY" | "RESTART_REQUIRED" => Ok(Progress::Done(())),
            status @ ("ERROR" | "FAILED") => {
                let reason = instance["fault"]["message"].as_str().unwrap_or("it gives no reason");
                Err(transport::Error::new(ErrorKind::Other, format!("Trove reports the status {status}: {reason}")))
            }
            status => Ok(Progress::Pending(status.to_owned())),
        }
    }
}
