//! `openstack_compute_instance_v2`
//!
//! Upstream's `network` is a computed block, so this type is planned under the protocol's legacy rules.
//! They also let a plan hold the hash of `user_data` in place of the configured text.

mod create;
mod disks;
mod hints;
mod interfaces;
mod lookup;
mod losses;
mod names;
pub mod needs;
mod networks;
mod plan;
mod read;
mod resize;
mod security_groups;
mod update;
mod user_data;

use self::disks::BlockDevice;
use self::hints::SchedulerHints;
pub use self::lookup::InstanceLookup;
use self::networks::Network;
use crate::clients::openstack::nova::{Details, Server};
use crate::providers::openstack::shared::prelude::*;

/// What a rebuild erases.
const LOCAL_DISKS: &str = "the root disk and any other local disk";

/// A virtual machine.
#[derive(Model)]
pub struct Instance {
    #[tf(flatten)]
    base: Base,
    /// The instance's name. It need not be unique.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The image to boot from; the default is `OS_IMAGE_ID`. Changing it rebuilds the instance. It has no effect on an
    /// instance that boots from a volume.
    #[tf(optional, computed, local, erases = LOCAL_DISKS, follows = ["image_name"])]
    image_id: Field<String>,
    /// As `image_id`, by name; the default is `OS_IMAGE_NAME`. Renaming or deleting the image later changes nothing.
    #[tf(optional, computed, local, erases = LOCAL_DISKS, follows = ["image_id"], nullable)]
    image_name: Field<String>,
    /// The instance's size; the default is `OS_FLAVOR_ID`. Changing it resizes the instance, which restarts it.
    #[tf(optional, computed, local, follows = ["flavor_name"])]
    flavor_id: Field<String>,
    /// As `flavor_id`, by name; the default is `OS_FLAVOR_NAME`.
    #[tf(optional, computed, local, follows = ["flavor_id"])]
    flavor_name: Field<String>,
    /// What cloud-init runs at first boot, as text or in base64. Plans and state hold only its SHA-1.
    #[tf(optional, replace, unreadable, unsent, check = user_data::fits())]
    user_data: Field<String>,
    /// The names or ids of the security groups on the instance's ports. With `network.port`, the port's other groups are left alone.
    #[tf(optional, computed, set, local)]
    security_groups: Field<Vec<String>>,
    /// The zone to run in. An administrator may write `ZONE:HOST` or `ZONE:HOST:NODE`.
    #[tf(optional, computed, replace, local, same_as = same_zone, conflicts_with = ["availability_zone_hints"])]
    availability_zone: Field<String>,
    /// As `availability_zone`, but the instance is not replaced if it ends up in another zone.
    #[tf(optional, replace, unreadable, sends = "availability_zone", omit_empty)]
    availability_zone_hints: Field<String>,
    /// In place of `network`: `none` for no interface, or `auto` to let Nova find or make a network.
    #[tf(optional, replace, unreadable, unsent, one_of_any_case = ["auto", "none"], conflicts_with = ["network"])]
    network_mode: Field<String>,
    /// The interfaces, in the order in which the guest gets them. Blocks are added and removed in place at the end
    /// of the list. Any other change replaces the instance.
    #[tf(block, computed, local)]
    network: Field<Vec<Network>>,
    /// The hypervisor to run on. Only an administrator may set or see it.
    #[tf(optional, computed, replace, reads = "OS-EXT-SRV-ATTR:hypervisor_hostname")]
    hypervisor_hostname: Field<String>,
    /// Metadata that the guest can read. Keys that others have added are left alone.
    #[tf(optional, local)]
    metadata: Field<Map>,
    /// All of the instance's metadata, whoever added it.
    #[tf(reads = "metadata", follows = ["metadata"])]
    all_metadata: Field<Map>,
    /// Labels to search by. Those that others have added are left alone.
    #[tf(optional, set, local, max_items = 50)]
    tags: Field<Vec<String>>,
    /// All of the instance's tags, whoever added them.
    #[tf(set, reads = "tags", follows = ["tags"])]
    all_tags: Field<Vec<String>>,
    /// Gives the guest its metadata on a small disk as well.
    #[tf(optional, replace, unreadable, omit_empty)]
    config_drive: Field<bool>,
    /// The password of the guest's administrator. Changing it needs an agent in the guest.
    #[tf(optional, secret, unreadable, sends = "adminPass", omit_empty)]
    admin_pass: Field<String>,
    /// The name of the key pair whose public key the guest gets.
    #[tf(optional, replace, wire = "key_name", omit_empty)]
    key_pair: Field<String>,
    /// Disks that the instance has from the start. Changing them replaces the instance.
    #[tf(block, local)]
    block_device: Field<Vec<BlockDevice>>,
    /// Wishes about where the instance runs. Changing them replaces the instance.
    #[tf(block, set, unreadable, unsent)]
    scheduler_hints: Field<Vec<SchedulerHints>>,
    /// Files to write into the root disk. Changing them rebuilds the instance. Most clouds have this switched off.
    #[tf(block, set, unreadable, unsent, erases = LOCAL_DISKS, conflicts_with = ["hypervisor_hostname"])]
    personality: Field<Vec<Personality>>,
    /// `active`, `shutoff`, `paused` or `shelved_offloaded`. State may also hold what Nova reports, such as `error`.
    #[tf(default = "active", local, one_of_any_case = ["active", "shutoff", "paused", "shelved_offloaded"])]
    power_state: Field<String>,
    /// Lets the guest shut down cleanly before the instance is deleted.
    #[tf(default = false, local, recorded)]
    stop_before_destroy: Field<bool>,
    /// Deletes at once on a cloud that would keep a deleted instance for a while.
    #[tf(default = false, local, recorded)]
    force_delete: Field<bool>,
    /// Adjustments for clouds that behave in their own way.
    #[tf(block, set, local, recorded)]
    vendor_options: Field<VendorOptions>,
    /// The IPv4 address of the `access_network`, or else of the first interface that has one.
    #[tf(local)]
    access_ip_v4: Field<String>,
    /// As `access_ip_v4`, for IPv6.
    #[tf(local)]
    access_ip_v6: Field<String>,
    /// When the instance was created, as in `2026-01-31 09:30:00 +0000 UTC`.
    #[tf(convert = time::AS_GO_PRINTS)]
    created: Field<String>,
    /// When Nova last changed the instance.
    #[tf(volatile, convert = time::AS_GO_PRINTS)]
    updated: Field<String>,
}

#[derive(Clone, PartialEq, Model)]
struct Personality {
    /// The file's path in the guest.
    #[tf(required)]
    file: Field<String>,
    /// The file's text.
    #[tf(required)]
    content: Field<String>,
}

#[derive(Model)]
struct VendorOptions {
    /// For a cloud that confirms resizes by itself: waits for that, and sends no confirmation.
    #[tf(default = false)]
    ignore_resize_confirmation: Field<bool>,
    /// Detaches the ports before the instance is deleted, for a cloud that would delete them with it.
    #[tf(default = false)]
    detach_ports_before_destroy: Field<bool>,
}

/// Nova reports `ZONE` for an instance that was placed with `ZONE:HOST` or `:HOST`.
fn same_zone(a: &str, b: &str) -> bool {
    let places_in = |placement: &str, zone: &str| {
        !zone.contains(':') && placement.split_once(':').is_some_and(|(named, _)| named.is_empty() || named == zone)
    };
    places_in(a, b) || places_in(b, a)
}

impl Instance {
    async fn server(&self, cx: &Cx) -> Result<Server> {
        Ok(Server::new(self.service(cx, ServiceType::Compute).await?, self.base.id.text()))
    }

    fn has_option(&self, option: fn(&VendorOptions) -> &Field<bool>) -> bool {
        self.vendor_options.get().is_some_and(|options| option(options).is_true())
    }
}

impl Managed for Instance {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_compute_instance_v2",
        Upstream::Sdk,
        Loses::Data("the data on its disks"),
        "compute/Instance",
    )
    .timeouts(Timeouts::minutes(30))
    .uses(&[
        ("security_groups", "openstack_networking_secgroup_v2"),
        ("network.uuid", "openstack_networking_network_v2"),
    ]);
    // No guest sees a description. Nova would read a name to filter by as a pattern.
    const REST: Rest = Rest::object(&crate::clients::openstack::nova::SERVERS, Proof::Mark("description"))
        .found_by(&[])
        .hooks_apply(&[
            "image_id",
            "image_name",
            "flavor_id",
            "flavor_name",
            "security_groups",
            "network",
            "metadata",
            "tags",
            "block_device",
            "personality",
            "power_state",
        ]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        disks::validate(self.block_device.items(), diagnostics);
        networks::validate(self.network.items(), diagnostics);
        hints::validate(self.scheduler_hints.items(), diagnostics);
        let needs_newer_api = |device: &BlockDevice| device.multiattach.is_true() || device.has_volume_type();
        if !self.personality.items().is_empty() && self.block_device.items().iter().any(needs_newer_api) {
            let problem = "No version of Nova's API takes `personality` together with a block device's `volume_type` \
                           or `multiattach`. Write the files with `user_data`.";
            diagnostics.invalid("personality", problem);
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.check_names(plan).await?;
        self.plan_user_data(plan);
        match &plan.prior {
            None => self.plan_creation(),
            Some(prior) => self.plan_change(prior, plan),
        }
        self.check_new_interfaces(&plan.config)
    }

    fn data_at_risk(&self) -> Option<String> {
        disks::lost_with_instance(self.block_device.items())
    }

    async fn plan_removal(&self, cx: &Cx) {
        self.name_lost_volumes(cx).await;
    }

    /// What one reply tells, for comparing with a plan. A refresh asks further.
    fn take(&mut self, server: &Json) -> Result<()> {
        self.absorb(server)?;
        let details = Details { json: server.clone() };
        self.metadata = self.all_metadata.clone();
        self.flavor_id.set(details.flavor_id());
        if let Some(image) = details.image_id() {
            self.image_id.set(image);
        }
        if let Some(state) = update::resting_state(&details) {
            self.power_state.set(state);
        }
        Ok(())
    }

    /// Metadata is written key by key.
    fn comparable(&self, other: &Self) -> Value {
        let (mut other, ours) = (Self::from_value(&other.to_value()), self.metadata.or_default());
        other.metadata.get_mut().into_iter().for_each(|all| all.retain(|key, _| ours.contains_key(key)));
        other.to_value()
    }

    /// Below the microversion that the mark needs, Nova makes the name the description.
    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        if let Some(description) = body.get_mut("description") {
            *description = self.name.text().into();
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.boot(cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = self.refresh(cx, cx.is_importing()).await?;
        if presence == Presence::Present && cx.is_importing() && self.image_id.text() == read::NO_IMAGE {
            self.block_device.set(disks::discover_root(&self.server(cx).await?, self, cx).await?);
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        self.change(prior, cx).await
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let server = self.server(cx).await?;
        if self.stop_before_destroy.is_true() {
            let now = server.show().await?;
            if now.status() == "ACTIVE"
                && let Err(error) = server.reach(now, "SHUTOFF").await
            {
                operation::check_stop()?;
                cx.warn("stop_before_destroy", "The instance is deleted without having stopped", error.to_string());
            }
        }
        // Nova detaches nothing from an instance that has no guest.
        if self.has_option(|it| &it.detach_ports_before_destroy)
            && matches!(server.show().await?.status(), "ACTIVE" | "PAUSED" | "SHUTOFF")
        {
            for port in self.network.items().iter().filter_map(|network| network.port.non_empty()) {
                server.detach(&server.interfaces(), port, |_| false).await?;
            }
        }
        Ok(server.delete(self.force_delete.is_true()).await?)
    }
}
