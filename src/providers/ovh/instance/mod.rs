//! `ovh_cloud_instance`.

mod observed;
mod rules;

use base64::prelude::{BASE64_STANDARD, Engine};

use self::observed::Observed;
use super::envelope::{self, Unreadable};
use super::kind;
use super::prelude::*;
use crate::clients::ovh::Envelope;
use crate::planning::ovh::root_disk::UserData;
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
    #[tf(optional, computed, nullable, omit_empty, erases = "its root disk", wire = "image.id")]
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
    const ONE: About = About::data_source("ovh_cloud_instance", Upstream::Framework, "index/getCloudInstance");
    const LIST: (About, &'static str) =
        (About::data_source("ovh_cloud_instances", Upstream::Framework, "index/getCloudInstances"), "instances");
    const ROUTE: &'static str = "compute/instance";
    const FORM: Form = Form::AsDeclared;
    const OBSERVED_IF_UNSAID: &'static [&'static str] = &["/location/availabilityZone", "/powerState"];

    /// Both volume arguments are read from one list. State keeps those in use, and an import fills both.
    fn tidy(&mut self, before: &Self, is_first_read: bool) {
        if !is_first_read && before.volumes.is_null() {
            self.volumes = Field::Null;
        } else if !is_first_read && before.volume_ids.is_null() {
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
    }
}

impl Enveloped for Instance {
    const ABOUT: About =
        About::resource("ovh_cloud_instance", Upstream::Framework, Loses::Data("its root disk"), "index/CloudInstance")
            .identity(<Self as Kind>::IDENTITY)
            .timeouts(Timeouts::minutes(60));

    /// `volume_ids` has no roles, and a volume without one is taken for a data volume.
    fn complete_put(&self, spec: &mut Json, live: &Envelope) {
        let volumes = live.target_spec["volumes"].as_array().into_iter().flatten();
        if let Some(id) = volumes.filter(|volume| volume["role"] == BOOT).find_map(|volume| volume["id"].as_str()) {
            mark_boot_volume(spec, id);
        }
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
}

fn mark_boot_volume(spec: &mut Json, id: &str) {
    let volumes = spec.get_mut("volumes").and_then(Json::as_array_mut).into_iter().flatten();
    volumes.filter(|volume| volume["id"] == id).for_each(|volume| volume["role"] = BOOT.into());
}

impl Instance {
    fn attached_ids(&self) -> Vec<String> {
        match self.volumes.get() {
            Some(volumes) => volumes.iter().map(|volume| volume.id.or_default()).collect(),
            None => self.volume_ids.or_default(),
        }
    }

    /// The one of `volume_ids` that a new instance without an image boots from.
    async fn find_boot_volume(&self, cx: &Context<Api>) -> Result<Option<&str>> {
        let ids = if self.image_id.non_empty().is_some() { &[] } else { self.volume_ids.items() };
        if let [only] = ids {
            return Ok(Some(only));
        }
        let volumes = kind::collection::<super::volume::Volume>(&self.to_value(), &cx.client)?;
        for id in ids {
            if volumes.envelope(id).await.at("volume_ids")?.current_state["bootable"] == true {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Puts the stopover, if the move from `from` needs one, in place of the planned power state, and returns that.
    fn divert_power(&mut self, from: Option<&str>) -> Option<Field<String>> {
        let stopover = power::stopover(from, self.power_state.text())?;
        Some(std::mem::replace(&mut self.power_state, stopover.into()))
    }

    async fn finish_power(&mut self, wanted: Option<Field<String>>, cx: &Context<Api>) -> Result<()> {
        let Some(wanted) = wanted else { return Ok(()) };
        let reached = Self::from_value(&self.to_value());
        cx.record_progress(&reached);
        self.power_state = wanted;
        envelope::update(self, &reached, None, cx).await
    }
}

impl Resource for Instance {
    type Client = Api;

    const ABOUT: About = <Self as Enveloped>::ABOUT;

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.check_shapes(diagnostics);
    }

    fn data_at_risk(&self) -> Option<String> {
        self.image_id.non_empty().map(|_| "its root disk".into())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.plan_with(plan)
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let wanted = self.divert_power(None);
        let (mut spec, name) = (self.to_json(), self.name.or_default());
        if let Some(id) = self.find_boot_volume(cx).await? {
            mark_boot_volume(&mut spec, id);
        }
        if let Some(data) = self.user_data.non_empty() {
            spec["userData"] = data.into();
        }
        envelope::create(self, spec, &[("name", &name)], cx).await?;
        self.finish_power(wanted, cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        envelope::read(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let user_data = (self.user_data_change(prior, cx.is_imported()) == UserData::Reinstalls).then(|| Unreadable {
            attribute: "user_data",
            field: "userData",
            value: self.user_data.text().into(),
        });
        let wanted = self.divert_power(prior.power_state.non_empty());
        envelope::update(self, prior, user_data, cx).await?;
        self.finish_power(wanted, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        envelope::delete(self, cx).await
    }
}

/// Finds instances.
#[derive(Model)]
pub struct Query {
    /// The id of the Public Cloud project.
    #[tf(required, non_empty)]
    service_name: Field<String>,
    /// Finds only the instances in this region.
    #[tf(optional)]
    region: Field<String>,
    /// Finds only the instances whose name contains this, in any letter case.
    #[tf(optional)]
    name: Field<String>,
}

impl Listable for Instance {
    type Filter = Query;

    async fn list(query: Query, cx: &Context<Api>) -> Result<Vec<Self>> {
        let filters = [("region", &query.region), ("name", &query.name)];
        let filters: Vec<_> = filters.iter().filter_map(|(name, wanted)| Some((*name, wanted.non_empty()?))).collect();
        let found = kind::collection::<Self>(&query.to_value(), &cx.client)?.list(&filters).await?;
        found.into_iter().map(|object| kind::absorbed(&Self::from_value(&query.to_value()), object, true)).collect()
    }
}
