//! The plan rules of an instance that declarations cannot express.

use super::networks::{Network, access_addresses};
use super::read::NO_IMAGE_NAME;
use super::{Instance, disks, security_groups, user_data};
use crate::model::compare::equivalent;
use crate::planning::consequences;
use crate::providers::openstack::shared::prelude::*;

pub fn leave_open_if_empty<T: Default + PartialEq>(field: &mut Field<T>) {
    if field.get() == Some(&T::default()) {
        *field = Field::Unknown;
    }
}

impl Instance {
    pub(super) fn plan_user_data(&mut self, plan: &Plan<Self>) {
        let wanted = &plan.config.user_data;
        self.user_data = wanted.get().map_or_else(|| wanted.clone(), |text| user_data::hash(text).into());
        if let Some(prior) = plan.prior.as_ref().map(|prior| &prior.user_data) {
            let is_none = |hash: &Field<String>| {
                !hash.is_unknown() && hash.non_empty().is_none_or(|hash| hash == user_data::hash(""))
            };
            // With `ignore_changes`, the CLI hands back the stored hash as the configured value.
            if wanted == prior || (is_none(&self.user_data) && is_none(prior)) {
                self.user_data = prior.clone();
            }
        }
    }

    pub(super) fn check_new_interfaces(&self, config: &Self) -> Result<()> {
        let wants_too_much =
            |(planned, wanted): (&Network, &Network)| planned.is_to_attach() && wanted.wants_two_addresses();
        let Some(index) = self.network.items().iter().zip(config.network.items()).position(wants_too_much) else {
            return Ok(());
        };
        let problem = "Nova takes one address for each interface. Make a port with both, and give it as `port`.";
        Err(Error::new(problem).at(format!("network.{index}.fixed_ip_v6")))
    }

    pub(super) fn plan_creation(&mut self) {
        let places = [&mut self.base.region, &mut self.availability_zone, &mut self.hypervisor_hostname];
        let sources = [&mut self.image_id, &mut self.image_name, &mut self.flavor_id, &mut self.flavor_name];
        places.into_iter().chain(sources).for_each(leave_open_if_empty);
        leave_open_if_empty(&mut self.security_groups);
        self.network.get_mut().into_iter().flatten().for_each(Network::leave_empty_open);
    }

    pub(super) fn plan_change(&mut self, prior: &Self, plan: &Plan<Self>) {
        self.keep_prior_spelling(prior);
        self.plan_disks(prior, plan);
        self.plan_names(prior, plan);

        let config = &plan.config;
        if self.flavor_id != prior.flavor_id || self.flavor_name != prior.flavor_name {
            forget_if_unset([(&mut self.flavor_id, &config.flavor_id), (&mut self.flavor_name, &config.flavor_name)]);
        }
        if self.image_id != prior.image_id || self.image_name != prior.image_name {
            forget_if_unset([(&mut self.image_id, &config.image_id), (&mut self.image_name, &config.image_name)]);
        }
        let left_to_nova = plan.is_imported() || plan.recall(security_groups::LEFT_TO_NOVA) == Some(true);
        if left_to_nova && config.security_groups.get().is_some_and(Vec::is_empty) {
            self.security_groups = prior.security_groups.clone();
        }
        // No power action leads out of these.
        if matches!(prior.power_state.text(), "error" | "migrating") {
            self.power_state = prior.power_state.clone();
        }
        self.plan_networks(prior, plan);
        if !self.is_replaced(prior, plan) {
            self.warn_of_interfaces(prior, plan);
            self.warn_of_restart(prior, plan);
        }
    }

    fn is_replaced(&self, prior: &Self, plan: &Plan<Self>) -> bool {
        let declared = consequences::of(Self::schema(), &prior.to_value(), &self.to_value(), plan.is_imported());
        plan.is_replacing() || !declared.replacing.is_empty()
    }

    fn warn_of_restart(&self, prior: &Self, plan: &Plan<Self>) {
        let (before, after) = (prior.to_value(), self.to_value());
        // Of an id and a name, the one that follows the other is unknown, though the configuration does not say so.
        let is_changed = |name: &&str| before.get(name) != after.get(name) && !plan.config().get(name).is_empty();
        let resizing = ["flavor_id", "flavor_name"].into_iter().find(is_changed).map(|name| (name, "resizes"));
        let rebuilding = ["image_id", "image_name"].into_iter().find(is_changed);
        let rebuilding = rebuilding.or(self.needs_new_files(prior, plan).then_some("personality"));
        let is_running = matches!(prior.power_state.text(), "active" | "paused");
        if let Some((cause, verb)) = resizing.or(rebuilding.map(|name| (name, "rebuilds"))).filter(|_| is_running) {
            let detail = format!("Changing `{cause}` {verb} the instance, which is down until that is done.");
            plan.warn(cause, format!("Updating the instance {:?} restarts it", prior.name.text()), detail);
        }
    }

    /// A new name for the image or flavor changes nothing while an id says which is meant, or if it may be the old one.
    fn plan_names(&mut self, prior: &Self, plan: &Plan<Self>) {
        let config = &plan.config;
        let is_pinned = |id: &Field<String>, before: &Field<String>| id.non_empty().is_some() && id == before;
        if is_pinned(&config.flavor_id, &prior.flavor_id) {
            self.flavor_name = prior.flavor_name.clone();
        }
        if is_pinned(&config.image_id, &prior.image_id) {
            self.image_name = prior.image_name.clone();
        } else if prior.image_name.text() == NO_IMAGE_NAME
            && config.image_id.to_value().is_empty()
            && self.image_name != prior.image_name
        {
            (self.image_id, self.image_name) = (prior.image_id.clone(), prior.image_name.clone());
            let detail = "The instance's image was gone when it was first read, so nothing shows whether this name \
                          is another. To rebuild the instance, give `image_id`.";
            plan.warn("image_name", "`image_name` has no effect", detail);
        }
    }

    /// Under the legacy rules even a stored null may stand for a configured `""` or `[]`.
    fn keep_prior_spelling(&mut self, prior: &Self) {
        let (mut planned, prior) = (self.to_value(), prior.to_value());
        for attribute in &Self::schema().attributes {
            let before = attribute.shape(prior.get(&attribute.name).clone());
            if equivalent(attribute, &attribute.shape(planned.get(&attribute.name).clone()), &before) {
                planned.set(&attribute.name, before);
            }
        }
        *self = Self::from_value(&planned);
    }

    fn plan_networks(&mut self, prior: &Self, plan: &Plan<Self>) {
        let (wanted, existing) = (plan.config.network.items(), prior.network.items());
        let is_as_wanted = wanted.len() == existing.len() && wanted.iter().zip(existing).all(|(a, b)| a.describes(b));
        if plan.config.network.is_unknown() {
            plan.replace("network");
        } else if prior.power_state.text() == "build" {
            self.network = prior.network.clone();
        } else if !wanted.is_empty() && !is_as_wanted {
            // An import cannot tell the instance's own interfaces from those attached later.
            match pick(wanted, existing).filter(|_| plan.is_imported()) {
                Some(picked) => {
                    let detail = "The import could not tell the instance's own interfaces from those attached later. \
                                  This update only writes the configured ones to state, and detaches nothing.";
                    plan.warn("network", "`network` is recorded, not applied", detail);
                    self.network.set(picked);
                }
                None if self.plan_interfaces(prior, plan) => {}
                None => plan.replace("network"),
            }
        }
        if self.network != prior.network {
            [self.access_ip_v4, self.access_ip_v6] = access_addresses(self.network.items());
        }
    }

    fn plan_disks(&mut self, prior: &Self, plan: &Plan<Self>) {
        let (wanted, existing) = (self.block_device.items(), prior.block_device.items());
        if self.block_device.to_value() != prior.block_device.to_value() {
            if plan.is_imported() && self.block_device.is_known() && disks::could_have_made(wanted, existing, plan) {
                let detail = "Nova does not tell all of an instance's block devices, so the import left some out. \
                              This update only writes the configured ones to state.";
                plan.warn("block_device", "`block_device` is recorded, not applied", detail);
            } else {
                return plan.replace("block_device");
            }
        }
        if disks::boots_from_volume(existing) {
            if self.image_name != prior.image_name && prior.image_name.non_empty().is_some() {
                let detail = "The instance boots from a volume. To give it another image, change `block_device`.";
                plan.warn("image_name", "`image_name` has no effect", detail);
            }
            (self.image_id, self.image_name) = (prior.image_id.clone(), prior.image_name.clone());
            if self.needs_new_files(prior, plan) {
                plan.replace("personality");
            }
        }
    }

    /// Whether `personality` asks for a rebuild. After an import it is only recorded.
    pub(super) fn needs_new_files(&self, prior: &Self, call: &crate::framework::Call) -> bool {
        let (wanted, before) = (self.personality.items(), prior.personality.items());
        (wanted != before || self.personality.is_unknown()) && !(call.is_imported() && before.is_empty())
    }
}

/// What `follows` does for an argument that is left out, for one that is `""`.
fn forget_if_unset(fields: [(&mut Field<String>, &Field<String>); 2]) {
    for (planned, _) in fields.into_iter().filter(|(_, configured)| configured.get().is_some_and(String::is_empty)) {
        *planned = Field::Unknown;
    }
}

/// An existing interface for each wanted one, if there are enough.
fn pick(wanted: &[Network], existing: &[Network]) -> Option<Vec<Network>> {
    let mut unused = existing.to_vec();
    let pick_one = |wanted: &Network| {
        let mut picked = unused.remove(unused.iter().position(|it| wanted.describes(it))?);
        picked.access_network.set(wanted.access_network.is_true());
        Some(picked)
    };
    wanted.iter().map(pick_one).collect()
}
