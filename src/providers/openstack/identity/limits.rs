//! `openstack_identity_registered_limit_v3` and `openstack_identity_limit_v3`

use async_trait::async_trait;

use crate::clients::openstack::keystone;
use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

const FOUND_BY: [&str; 3] = ["service_id", "resource_name", "region_id"];

/// What is limited.
#[derive(Model)]
struct Subject {
    /// The region in which the limit holds. Defaults to the provider's.
    #[tf(optional, computed, replace, local, sends = "region_id")]
    region: Field<String>,
    #[tf(flatten)]
    base: Base,
    /// The service that enforces the limit.
    #[tf(required, non_empty)]
    service_id: Field<String>,
    /// The service's name for what is counted, such as `servers`.
    #[tf(required, non_empty)]
    resource_name: Field<String>,
    /// What the limit is for.
    #[tf(optional)]
    description: Field<String>,
}

/// The limit that every project has unless it is given its own. Needs an administrator.
#[derive(Model)]
pub struct RegisteredLimit {
    #[tf(flatten)]
    subject: Subject,
    /// How much a project may have; -1 is unlimited.
    #[tf(required, range = -1..)]
    default_limit: Field<i64>,
}

impl Managed for RegisteredLimit {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_identity_registered_limit_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "identity/RegisteredLimitV3",
    );
    const REST: Rest = Rest::object(
        &Refined(keystone::REGISTERED_LIMITS, Batches::open),
        Proof::Unique(&["service_id", "resource_name"]),
    )
    .found_by(&FOUND_BY);
}

/// The limit of one project or domain, in place of the registered one. Needs an administrator.
#[derive(Model)]
#[tf(exactly_one_of = ["project_id", "domain_id"])]
pub struct Limit {
    #[tf(flatten, with = (["service_id", "resource_name"], Attribute::replace))]
    subject: Subject,
    /// The project that is limited.
    #[tf(optional, computed, replace)]
    project_id: Field<String>,
    /// The domain that is limited.
    #[tf(optional, computed, replace)]
    domain_id: Field<String>,
    /// How much it may have; -1 is unlimited.
    #[tf(required, range = -1..)]
    resource_limit: Field<i64>,
}

impl Managed for Limit {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_identity_limit_v3", Upstream::Sdk, Loses::Nothing, "identity/LimitV3")
            .deleted_first();
    const REST: Rest = Rest::object(
        &Refined(keystone::LIMITS, Batches::open),
        Proof::Unique(&["service_id", "resource_name", "project_id", "domain_id"]),
    )
    .found_by(&FOUND_BY);

    /// Keystone takes an update to 0 or to no description, and ignores it.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let (planned, prior) = (self.to_value(), plan.prior.as_ref().map(Self::to_value).unwrap_or_default());
        for name in ["resource_limit", "description"] {
            if planned.get(name).is_empty() && !prior.get(name).is_empty() {
                plan.replace(name);
                plan.require_acceptance(
                    name,
                    format!("Upstream cannot empty `{name}`. This plan replaces the limit to do so."),
                );
            }
        }
        Ok(())
    }
}

/// Keystone creates limits only in lists.
struct Batches(Collection);

impl Batches {
    fn open(all: Collection, _: Errand<'_>) -> Box<dyn Remote> {
        Box::new(Self(all))
    }
}

#[async_trait]
impl Remote for Batches {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.0)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let key = self.0.kind().plural;
        let reply = self.0.service().send(self.0.request(Method::POST, &[])?.json(&json!({key: [body]}))).await?;
        let created = reply.json::<Json>()?[key].get(0).filter(|it| it.is_object()).cloned();
        created.ok_or_else(|| reply.unusable("it holds no limit"))
    }
}
