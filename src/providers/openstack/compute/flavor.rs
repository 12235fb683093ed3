//! `openstack_compute_flavor_v2`

use crate::clients::openstack::nova::{self, since};
use crate::providers::openstack::shared::dialect::Objects;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

/// A size of instance. Creating one needs an administrator.
#[derive(Model)]
pub struct Flavor {
    #[tf(flatten)]
    base: Base,
    /// The flavor's id. Nova makes up a UUID by default.
    #[tf(optional, computed, replace, wire = "id")]
    flavor_id: Field<String>,
    /// The flavor's name, unique in the cloud.
    #[tf(required, non_empty, replace)]
    name: Field<String>,
    /// What the flavor is for.
    #[tf(optional, clear_with_null)]
    description: Field<String>,
    /// Memory in MiB.
    #[tf(required, replace, range = 1..)]
    ram: Field<i64>,
    /// The number of virtual processors.
    #[tf(required, replace, range = 1..)]
    vcpus: Field<i64>,
    /// The root disk in GiB. With 0, instances are meant to boot from a volume.
    #[tf(required, replace, range = 0..)]
    disk: Field<i64>,
    /// The swap disk in MiB.
    #[tf(optional, replace, range = 0..)]
    swap: Field<i64>,
    /// A second local disk, in GiB.
    #[tf(optional, replace, range = 0.., wire = "OS-FLV-EXT-DATA:ephemeral")]
    ephemeral: Field<i64>,
    /// The share of network bandwidth. Only Xen ever heeded it.
    #[tf(default = 1, replace, omit_empty, wire = "rxtx_factor")]
    rx_tx_factor: Field<f64>,
    /// Whether every project may use the flavor. By default none may until it is given access.
    #[tf(optional, replace, wire = "os-flavor-access:is_public")]
    is_public: Field<bool>,
    /// Instructions to the scheduler and the hypervisor, such as `hw:cpu_policy`. Set it to `{}` to remove them all.
    #[tf(optional, computed, unsent)]
    extra_specs: Field<Map>,
}

impl Flavor {
    async fn flavors(&self, cx: &Cx) -> Result<Collection> {
        let mut nova = self.service(cx, ServiceType::Compute).await?.up_to(since::INLINE_EXTRA_SPECS).await?;
        if self.description.non_empty().is_some() {
            nova = nova.requiring(since::FLAVOR_DESCRIPTION, "`description`").await.at("description")?;
        }
        Ok(nova.collection(nova::FLAVORS))
    }

    async fn take_whole(&mut self, flavors: &Collection, flavor: Json) -> Result<()> {
        self.absorb(&nova::with_extra_specs(flavors.service(), flavor).await?)?;
        // Nova writes "" for no swap, and null for no description.
        self.swap.set(self.swap.or_default());
        self.description.set(self.description.or_default());
        Ok(())
    }

    async fn send_extra_specs(&self, flavors: &Collection, before: &Map) -> transport::Result<()> {
        let (id, nova) = (self.base.id.text(), flavors.service());
        let Some(specs) = self.extra_specs.get().filter(|specs| *specs != before) else { return Ok(()) };
        for removed in before.keys().filter(|key| !specs.contains_key(*key)) {
            nova.delete(&["flavors", id, "os-extra_specs", removed]).await.or_absent()?;
        }
        if !specs.is_empty() {
            let request = flavors.request(Method::POST, &[id, "os-extra_specs"])?;
            nova.send(request.json(&json!({"extra_specs": specs})).repeatable(true)).await?;
        }
        Ok(())
    }
}

impl Managed for Flavor {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_compute_flavor_v2", Upstream::Sdk, Loses::Nothing, "compute/Flavor");
    const REST: Rest =
        Rest::object(&nova::FLAVORS, Proof::Unique(&["name"])).found_by(&[]).hooks_apply(&["extra_specs"]);

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let flavors = self.flavors(cx).await?;
        self.is_public.set(self.is_public.is_true());
        Job::on(Objects::boxed(flavors.clone()).await?, self, cx).send_create(self).await?;
        self.send_extra_specs(&flavors, &Map::new()).await.at("extra_specs")
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.pin_region(cx);
        let flavors = self.flavors(cx).await?;
        let Some(flavor) = flavors.get(self.base.id.text()).await.or_absent()? else { return Ok(Presence::Gone) };
        self.take_whole(&flavors, flavor).await.map(|()| Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let flavors = self.flavors(cx).await?;
        let live = nova::with_extra_specs(flavors.service(), flavors.get(self.base.id.text()).await?).await?;
        Job::on(Objects::boxed(flavors.clone()).await?, self, cx).check_rivals(self, prior, &live)?;
        if let Some(changes) = self.changes_json(prior) {
            flavors.update(self.base.id.text(), changes).await?;
        }
        self.send_extra_specs(&flavors, &prior.extra_specs.or_default()).await.at("extra_specs")
    }
}

/// Finds the one flavor that has all the given properties.
#[derive(Model)]
pub struct FlavorLookup {
    #[tf(flatten, except = ["ephemeral"], computed)]
    #[tf(filters = ["region", "flavor_id", "name", "description", "ram", "vcpus", "disk", "swap", "rx_tx_factor"])]
    #[tf(filters = ["is_public"], each = unchecked)]
    flavor: Flavor,
    /// The least memory, in MiB.
    #[tf(optional, local, conflicts_with = ["flavor_id"])]
    min_ram: Field<i64>,
    /// The least root disk, in GiB.
    #[tf(optional, local, conflicts_with = ["flavor_id"])]
    min_disk: Field<i64>,
}

/// In a search, a zero value means "any".
fn unchecked(mut attribute: Attribute) -> Attribute {
    attribute.checks.clear();
    attribute
}

impl FlavorLookup {
    const COMPARED: [&str; 7] = ["name", "description", "ram", "vcpus", "disk", "swap", "rx_tx_factor"];

    fn matches(&self, flavor: &Json) -> bool {
        let Ok(found) = Flavor::from_json(flavor) else { return false };
        let (wanted, values) = (self.flavor.to_value(), found.to_value());
        Self::COMPARED.iter().all(|name| wanted.get(name).is_empty() || wanted.get(name) == values.get(name))
            && (self.flavor.is_public.is_null() || self.flavor.is_public == found.is_public)
            && found.ram.or_default() >= self.min_ram.or_default()
            && found.disk.or_default() >= self.min_disk.or_default()
    }
}

impl DataSource for FlavorLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_compute_flavor_v2", Upstream::Sdk, "compute/getFlavor")
        .optional_upstream(&[
            "description",
            "disk",
            "flavor_id",
            "is_public",
            "name",
            "ram",
            "rx_tx_factor",
            "swap",
            "vcpus",
        ]);

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let flavors = self.flavor.flavors(cx).await?;
        let mut found = match self.flavor.flavor_id.non_empty() {
            Some(id) => flavors.get(id).await.or_absent()?.into_iter().collect(),
            None => flavors.list(NO_FILTER).await?,
        };
        found.retain(|flavor| self.matches(flavor));
        let flavor = exactly_one(nova::FLAVORS, found, &scalars(&self.flavor.to_json()).collect())?;
        self.flavor.take_whole(&flavors, flavor).await
    }
}
