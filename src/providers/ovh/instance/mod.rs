//! `ovh_cloud_instance`.

mod changes;
mod observed;
mod rules;

use base64::prelude::{BASE64_STANDARD, Engine};

use self::observed::Observed;
use super::prelude::*;
use crate::planning::ovh::{power, security_groups};

const DATA: &str = "DATA";
const BOOT: &str = "BOOT";
const LONGEST_USER_DATA: usize = 65_535;

/// A Public Cloud virtual machine.
#[derive(Model)]
#[tf(camel_case)]
pub struct Instance {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten)]
    region: Region,
    /// The instance's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The instance's size. A change resizes it in place.
    #[tf(required, non_empty, wire = "flavor.id")]
    flavor_id: Field<String>,
    /// The image to install. A new instance without one boots from a volume.
    #[tf(optional, computed, nullable, omit_empty, keep_if_absent, erases = "its root disk", wire = "image.id")]
    image_id: Field<String>,
    /// Data for cloud-init, in base64 and at most 65535 bytes long. A change, or `""` to clear it, reinstalls the
    /// instance, which erases its root disk. Removing the argument changes nothing.
    #[tf(optional, computed, nullable, secret, unreadable, unsent, check = check::text(decode_user_data))]
    user_data: Field<String>,
    /// Change this number to send `user_data_wo` again, which erases the root disk.
    #[tf(optional, exact, unreadable, unsent)]
    user_data_wo_version: Field<i64>,
    /// The `ovh_cloud_ssh_key` to install at first boot.
    #[tf(optional, replace, omit_empty)]
    ssh_key_name: Field<String>,
    /// The `ovh_cloud_instance_group` that decides which hosts the instance may share.
    #[tf(optional, replace, omit_empty, wire = "group.id")]
    group_id: Field<String>,
    /// Whether the instance runs. A new instance without it is `ACTIVE`.
    #[tf(optional, computed, nullable, one_of = power::STATES)]
    power_state: Field<String>,
    /// The groups that filter every interface. Omitted, a new instance gets the project's default group and an
    /// existing one keeps its groups. `[]` means no group, so no inbound traffic.
    #[tf(apply = security_groups::rule, wire = "securityGroups[].id")]
    security_group_ids: Field<Vec<String>>,
    /// Network interfaces. Each is `auto_assign_public_ip` alone, `ip` alone, `network_id` with `subnet_id`, or
    /// those two with `ip`. Their order means nothing to OVHcloud.
    #[tf(apply = spelling::list, unordered)]
    networks: Field<Vec<Interface>>,
    /// Block volumes to attach. Without `image_id`, a new instance boots from the first that is bootable.
    #[tf(apply = spelling::list, unordered, wire = "volumes[].id")]
    volume_ids: Field<Vec<String>>,
    /// Block volumes to attach, each with its role.
    #[tf(apply = spelling::list, unordered)]
    volumes: Field<Vec<Attachment>>,
    /// File shares that the instance may mount. It needs an interface on each share's network.
    #[tf(apply = spelling::list, unordered)]
    shares: Field<Vec<Mount>>,
    /// The instance as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::omit_empty)]
struct Interface {
    /// A private network.
    #[tf(optional, wire = "id")]
    network_id: Field<String>,
    /// The subnet of that network to take an address from.
    #[tf(optional)]
    subnet_id: Field<String>,
    /// Alone, a public address that the project owns. With a subnet, the interface's own address if it lies in
    /// the subnet, and otherwise a floating IP to associate.
    #[tf(optional, apply = spelling::address, check = check::ip_address().or_empty())]
    ip: Field<String>,
    /// Asks for a public interface whose address OVHcloud picks. At most one entry may.
    #[tf(optional)]
    auto_assign_public_ip: Field<bool>,
}

#[derive(Model)]
struct Attachment {
    /// The `ovh_cloud_storage_block_volume`.
    #[tf(required, non_empty)]
    id: Field<String>,
    /// What the volume is for; left out, `DATA` unless the instance already boots from it. Booting from another
    /// volume replaces the instance.
    #[tf(optional, one_of = [DATA, BOOT], same_if = |a, b| a.is_empty() || b.is_empty())]
    role: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Mount {
    /// The `ovh_cloud_storage_file_share`.
    #[tf(required, non_empty)]
    id: Field<String>,
    /// What the instance may do with the files; `READ_WRITE` if left out.
    #[tf(optional, one_of = super::share_acl::ACCESS_LEVELS, same_if = |a, b| spelling::both_default("READ_WRITE", a, b))]
    access_level: Field<String>,
}

fn decode_user_data(text: &str) -> Result<Vec<u8>, String> {
    if text.len() > LONGEST_USER_DATA {
        return Err(format!("is {} bytes long, and OVHcloud takes at most {LONGEST_USER_DATA}", text.len()));
    }
    BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")).map_err(|_| "is not base64; use `base64encode`".into())
}

impl Kind for Instance {
    const ROUTE: Route = Route::enveloped("compute/instance")
        .observed_if_unsaid(&["/location/availabilityZone", "/powerState"])
        .parameters(&["name", "region"])
        .unlisted("shares");
    const ONE: About =
        source("ovh_cloud_instance", "index/getCloudInstance").adds(&["current_state.volumes.role", "volumes"]);
    const LIST: (About, &'static str) = (
        source("ovh_cloud_instances", "index/getCloudInstances").adds(&[
            "instances.current_state.volumes.role",
            "instances.group_id",
            "instances.networks",
            "instances.security_group_ids",
            "instances.shares",
            "instances.ssh_key_name",
            "instances.volume_ids",
            "instances.volumes",
        ]),
        "instances",
    );
    const FORM: Form = Form::AsDeclared;

    fn first_read(object: &Json) -> Result<Self> {
        let mut found = Self::blank();
        found.take(object)?;
        Ok(found)
    }
}

impl Instance {
    fn attached_ids(&self) -> Vec<String> {
        match self.volumes.get() {
            Some(volumes) => volumes.iter().map(|volume| volume.id.or_default()).collect(),
            None => self.volume_ids.or_default(),
        }
    }
}

impl Managed for Instance {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_instance", Loses::Data("its root disk"), "index/CloudInstance")
        .unique_by(&["service_name", "region", "name"])
        .adds(&["current_state.volumes.role", "user_data", "volumes", "timeouts"])
        .optional_upstream(&["networks", "shares", "volume_ids"])
        .uses(&[
            ("security_group_ids", "ovh_cloud_security_group"),
            ("networks.subnet_id", "ovh_cloud_network_private_vrack_subnet"),
            ("shares.id", "ovh_cloud_storage_file_share"),
        ]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None).hooks_apply(&["user_data", "user_data_wo_version"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.check_shapes(diagnostics);
    }

    fn data_at_risk(&self) -> Option<String> {
        self.image_id.non_empty().map(|_| "its root disk".into())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.plan_with(plan)
    }

    /// Upstream spells out the null that asks for the project's default group.
    fn amend_creation(&self, body: &mut Json) {
        body["securityGroups"] = body["securityGroups"].take();
        if let Some(data) = self.user_data.non_empty() {
            body["userData"] = data.into();
        }
    }

    /// Both volume arguments are read from one list. State keeps those in use, and an import fills both.
    fn take(&mut self, object: &Json) -> Result<()> {
        let (is_first_read, had_volumes, had_ids) =
            (self.name.is_null(), !self.volumes.is_null(), !self.volume_ids.is_null());
        self.absorb(object)?;
        if !is_first_read && !had_volumes {
            self.volumes = Field::Null;
        } else if !is_first_read && !had_ids {
            self.volume_ids = Field::Null;
        }
        // Where the spec is silent, an import would otherwise plan to replace the instance.
        if let Some(observed) = self.current_state.get().filter(|_| is_first_read) {
            for (argument, seen) in [&mut self.ssh_key_name, &mut self.group_id].into_iter().zip(observed.origins()) {
                if let (None, Some(seen)) = (argument.non_empty(), seen) {
                    argument.set(seen);
                }
            }
        }
        if self.security_group_ids.is_null() {
            self.security_group_ids.set(Vec::new());
        }
        Ok(())
    }

    /// Roles are left out: they cannot change in place.
    fn comparable(&self, other: &Self) -> Value {
        let mut other = Self::from_value(&other.to_value());
        let ids = other.attached_ids();
        (other.volume_ids, other.volumes) = match self.volumes.is_null() {
            true => (ids.into(), Field::Null),
            false => (
                Field::Null,
                ids.into_iter().map(|id| Attachment { id: id.into(), role: Field::Null }).collect::<Vec<_>>().into(),
            ),
        };
        other.to_value()
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let wanted = self.divert_power(None);
        self.launch(cx).await?;
        self.finish_power(wanted, cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        self.note_user_data(cx);
        engine::read(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let wanted = self.divert_power(prior.power_state.non_empty());
        self.change(prior, cx).await?;
        self.finish_power(wanted, cx).await
    }
}

/// Finds instances.
#[derive(Model)]
pub struct Wanted {
    /// The id of the Public Cloud project.
    #[tf(required, non_empty, local)]
    service_name: Field<String>,
    /// Finds only the instances in this region.
    #[tf(optional, reads = "location.region")]
    region: Field<String>,
    /// Finds only the instances whose name contains this, in any letter case.
    #[tf(optional, unreadable)]
    name: Field<String>,
}

impl Listable for Instance {
    type Filter = Wanted;

    async fn list(search: Wanted, cx: &Context<Api>) -> Result<Vec<Self>> {
        let mut found: Vec<Self> = engine::list(&search, Query::new(), cx).await?;
        found.retain(|instance| instance.name.text().to_lowercase().contains(&search.name.text().to_lowercase()));
        Ok(found)
    }
}
