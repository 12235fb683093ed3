//! Applies the rules in `planning::ovh` to an instance's configuration and plan.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::{BOOT, Instance};
use crate::framework::Call;
use crate::framework::prelude::*;
use crate::planning::consequences;
use crate::planning::ovh::root_disk::{self, Boot, UserData};
use crate::planning::ovh::{networks, security_groups, spelling};

/// In private state.
const USER_DATA: &str = "user_data";
const SHAPES: &str = "An entry is `auto_assign_public_ip = true` alone, `ip` alone, `network_id` with `subnet_id`, \
                      or those two with `ip`.";

const UNDECIDED: &str = "The plan keeps the instance. If the value turns out to need a new instance, the apply stops \
                         before it touches this one, and the next plan replaces it. `-replace` does so at once.";

impl Instance {
    pub(super) fn check_shapes(&self, diagnostics: &mut Diagnostics) {
        let config = self.to_value();
        for (position, mistake) in networks::mistakes(config.get("networks").items()) {
            let (path, problem) = (format!("networks.{position}"), format!("{} {SHAPES}", mistake.explanation()));
            match mistake.is_fatal() {
                true => diagnostics.invalid(path, problem),
                false => diagnostics.warn(path, "Unusual network entry", problem),
            }
        }
        for list in ["shares", "volumes", "volume_ids"] {
            let mut ids = config.get(list).items().iter().filter_map(|item| item.as_str().or(item.get("id").as_str()));
            let mut seen = HashSet::new();
            if let Some(id) = ids.find(|id| !seen.insert(*id)) {
                diagnostics.invalid(list, format!("{id:?} is listed twice."));
            }
        }
        // Both are read from one list. Generated configuration has both.
        if let (Some(ids), Some(volumes)) = (self.volume_ids.get(), self.volumes.get())
            && !config.get("volumes").contains_unknown()
            && (ids.len() != volumes.len() || !self.attached_ids().iter().all(|id| ids.contains(id)))
        {
            diagnostics
                .invalid("volume_ids", "`volume_ids` and `volumes` list different volumes. Set only one of them.");
        }
        let boot_volumes = self.volumes.items().iter().filter(|volume| volume.role.text() == BOOT).count();
        if boot_volumes > 1 {
            diagnostics.invalid("volumes", "Only one volume may have the role BOOT.");
        }
        if boot_volumes > 0 && self.image_id.non_empty().is_some() {
            diagnostics.invalid("volumes", "An instance boots either from `image_id` or from a BOOT volume.");
        }
    }

    pub(super) fn plan_with(&mut self, plan: &Plan<Self>) -> Result<()> {
        let prior_groups = plan.prior.as_ref().map(|prior| prior.security_group_ids.to_value()).unwrap_or_default();
        if security_groups::stops_inbound_traffic(&prior_groups, plan.config().get("security_group_ids")) {
            let detail = format!(
                "With `security_group_ids = []` no group lets anything in to {}, not even SSH. To keep its groups, or \
                 to get the project's default one, leave the argument out.",
                self.name.to_value()
            );
            plan.warn("security_group_ids", "An instance will accept no inbound traffic", detail);
        }
        let Some(prior) = &plan.prior else { return self.plan_creation(&plan.config) };

        if plan.is_imported() {
            let (mut as_imported, stored) = (self.with_imported_volumes(prior), prior.to_value());
            spelling::plan_lists(Self::schema(), plan.config(), &stored, &mut as_imported, true);
            if as_imported == stored {
                *self = Self::from_value(&stored);
                return Ok(());
            }
        }
        self.plan_root_disk(prior, plan);
        Ok(())
    }

    fn plan_creation(&mut self, config: &Self) -> Result<()> {
        if config.user_data.is_null() {
            self.user_data = Field::Null;
        }
        if [config.image_id.to_value(), config.volume_ids.to_value(), config.volumes.to_value()]
            .iter()
            .all(Value::is_empty)
        {
            return Err(Error::new("A new instance needs an `image_id`, or a volume to boot from.").at("image_id"));
        }
        Ok(())
    }

    /// An import fills both volume arguments. The one that is not configured is no change while the other agrees.
    fn with_imported_volumes(&self, prior: &Self) -> Value {
        let mut planned = self.to_value();
        for (unused, used) in [("volume_ids", "volumes"), ("volumes", "volume_ids")] {
            if planned.get(unused).is_null() && !planned.get(used).is_null() {
                planned.set(unused, prior.to_value().get(unused).clone());
            }
        }
        planned
    }

    /// The volume that this instance, as it is in state, boots from.
    fn boot_volume(&self) -> Option<&str> {
        let observed = self.current_state.get().into_iter().flat_map(|state| state.volumes.items());
        let roles =
            self.volumes.items().iter().map(|it| (&it.id, &it.role)).chain(observed.map(|it| (&it.id, &it.role)));
        roles.filter(|(_, role)| role.text() == BOOT).find_map(|(id, _)| id.non_empty())
    }

    fn plan_root_disk(&self, prior: &Self, plan: &Plan<Self>) {
        let (before, after) = (prior.to_value(), self.to_value());
        let changed = |names: &[&'static str]| {
            names.iter().copied().filter(|it| before.get(it) != after.get(it)).collect::<Vec<_>>()
        };
        match root_disk::boot(prior.boot_volume(), prior.image_id.non_empty().is_some(), plan.config()) {
            Boot::Kept => {}
            Boot::Changed => {
                return changed(&["image_id", "volume_ids", "volumes"]).into_iter().for_each(|name| plan.replace(name));
            }
            Boot::Undecided => plan.warn("", "What an instance boots from is not known yet", UNDECIDED),
        }
        if !consequences::of(Self::schema(), &before, &after, false).replacing.is_empty() {
            return;
        }
        let cause = if self.user_data_wo_version.is_null() { "user_data" } else { "user_data_wo_version" };
        let (name, user_data) = (before.get("name"), self.user_data_change(prior, plan));
        let reinstalls = matches!(user_data, UserData::Reinstalls).then_some(cause);
        let restarting = changed(&["flavor_id", "image_id"]).into_iter().chain(reinstalls).next();
        let is_replaced = reinstalls.is_some() && prior.image_id.non_empty().is_none();
        if let Some(cause) = restarting.filter(|_| matches!(prior.power_state.text(), "ACTIVE" | "") && !is_replaced) {
            let detail =
                format!("Changing `{cause}` stops the instance, and all that runs on it, until the change is made.");
            plan.warn(cause, format!("Updating ovh_cloud_instance {name} restarts it"), detail);
        }
        match user_data {
            UserData::Untouched => {}
            UserData::Reinstalls if prior.image_id.non_empty().is_none() && after.get(cause).is_unknown() => {
                plan.warn(cause, format!("`{cause}` is not known yet"), UNDECIDED);
            }
            // The API reinstalls only from an image. A new instance on the same volume gets the new data.
            UserData::Reinstalls if prior.image_id.non_empty().is_none() => plan.replace(cause),
            UserData::Reinstalls => {
                let detail = format!("Changing `{cause}` reinstalls the instance, which erases its root disk.");
                plan.loses(cause, format!("Updating ovh_cloud_instance {name} loses data"), detail);
            }
            UserData::Recorded => {
                let detail = format!(
                    "OVHcloud does not tell user data, so the import of {name} left it out. This update writes it to \
                     state and does not reinstall. If the instance should run it, replace the instance with `-replace`."
                );
                plan.warn(cause, format!("`{cause}` is recorded, not applied"), detail);
            }
        }
    }

    /// The same answer during plan and apply, so that no reinstallation comes without its warning.
    pub(super) fn user_data_change(&self, prior: &Self, call: &Call) -> UserData {
        let recorded = prior.user_data_print().or_else(|| call.recall(USER_DATA));
        root_disk::user_data(recorded.as_deref(), self.user_data_print().as_deref(), call.is_imported())
    }

    /// State loses the argument while the configuration does not name it, and the instance still has the data.
    pub(super) fn note_user_data(&self, call: &Call) {
        self.user_data_print().into_iter().for_each(|print| call.remember(USER_DATA, print));
    }

    /// Stands for the user data without giving it away. Write-only data is known by its version.
    fn user_data_print(&self) -> Option<String> {
        match (&self.user_data_wo_version, &self.user_data) {
            (Field::Unknown, _) | (Field::Null, Field::Unknown) => Some("?".to_owned()),
            (Field::Known(version), _) => Some(format!("#{version}")),
            (Field::Null, Field::Known(data)) if !data.is_empty() => Some(hex::encode(Sha256::digest(data))),
            (Field::Null, data) => data.get().cloned(),
        }
    }
}
