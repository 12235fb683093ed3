//! `openstack_compute_servergroup_v2`

use crate::clients::openstack::nova::{self, since};
use crate::providers::openstack::shared::dialect::Objects;
use crate::providers::openstack::shared::prelude::*;

/// A group of instances that the scheduler keeps together or apart. An instance joins it through `scheduler_hints`.
#[derive(Model)]
#[tf(at_least_one_of = ["policies", "value_specs"])]
pub struct ServerGroup {
    #[tf(flatten)]
    base: Base,
    /// The group's name.
    #[tf(required, non_empty, replace)]
    name: Field<String>,
    /// One policy: `affinity`, `anti-affinity`, `soft-affinity` or `soft-anti-affinity`.
    #[tf(optional, replace, min_items = 1, max_items = 1)]
    policies: Field<Vec<String>>,
    /// Refines the `anti-affinity` policy.
    #[tf(block, computed, unsent)]
    rules: Field<Rules>,
    #[tf(flatten)]
    specs: ValueSpecs,
    /// The ids of the instances in the group.
    members: Field<Vec<String>>,
}

#[derive(Model)]
struct Rules {
    /// How many of the group's instances may share a host. 0 leaves it at Nova's default, which is 1.
    #[tf(optional, replace, range = 0..)]
    max_server_per_host: Field<i64>,
}

impl ServerGroup {
    fn most_per_host(&self) -> Option<i64> {
        self.rules.get()?.max_server_per_host.get().copied().filter(|most| *most > 0)
    }
}

/// Newer microversions name one `policy`, and leave out a limit that was not set.
fn in_one_form(group: &Json) -> Json {
    let mut group = group.clone();
    if let Some(policy) = group["policy"].as_str() {
        group["policies"] = json!([policy]);
    }
    if group["rules"].is_object() && group["rules"]["max_server_per_host"].is_null() {
        group["rules"]["max_server_per_host"] = 0.into();
    }
    group
}

const GROUPS: Kind = nova::SERVER_GROUPS.up_to(since::GROUP_RULES);

impl Managed for ServerGroup {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_compute_servergroup_v2", Upstream::Sdk, Loses::Nothing, "compute/ServerGroup")
            .single_items(&["policies"]);
    const REST: Rest = Rest::object(&GROUPS, Proof::None).found_by(&[]);

    fn take(&mut self, group: &Json) -> Result<()> {
        Ok(self.absorb(&in_one_form(group))?)
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.most_per_host().is_some() && self.policies.items().iter().any(|policy| policy != "anti-affinity") {
            diagnostics.invalid("rules", "`max_server_per_host` works only with the policy \"anti-affinity\".");
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let nova = self.locate(cx, ServiceType::Compute).await?;
        let (nova, body) = match self.most_per_host() {
            Some(most) => (
                nova.requiring(since::GROUP_RULES, "`rules`").await.at("rules")?,
                json!({"name": self.name.text(), "policy": "anti-affinity", "rules": {"max_server_per_host": most}}),
            ),
            None => (nova.up_to(since::SOFT_AFFINITY).await?, self.to_json()),
        };
        let mut job = Job::on(Objects::boxed(nova.collection(nova::SERVER_GROUPS)).await?, self, cx);
        let body = self.specs.added_to(body);
        job.send_create_with(self, body).await?;
        Ok(())
    }
}

/// Finds one of the project's server groups by its name.
#[derive(Model)]
pub struct ServerGroupLookup {
    #[tf(flatten, except = ["value_specs"], computed, filters = ["region"], with = (["name"], Attribute::required))]
    group: ServerGroup,
    /// The user who created the group.
    user_id: Field<String>,
    /// The project that owns the group.
    project_id: Field<String>,
    /// Empty: Nova has never stored metadata for a group.
    metadata: Field<Map>,
}

impl Lookup for ServerGroupLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_compute_servergroup_v2", Upstream::Sdk, "compute/getServergroupV2");
    const DIALECT: &'static dyn Dialect = &GROUPS;

    async fn search(&self, cx: &Cx) -> Result<Found> {
        let nova = self.service(cx, ServiceType::Compute).await?.up_to(since::GROUP_RULES).await?;
        let (groups, name) = (nova::all_server_groups(&nova.collection(GROUPS)).await?, self.group.name.or_default());
        let named = groups.iter().filter(|group| group["name"] == name).map(in_one_form).collect();
        Ok(Found::new(GROUPS.noun(), vec![("name".into(), name)], named))
    }
}
