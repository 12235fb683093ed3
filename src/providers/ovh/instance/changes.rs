//! The steps that an instance adds to a create or an update: boot volume, user data and power.

use super::{BOOT, Instance};
use crate::engine::{Errand, Reach};
use crate::planning::ovh::power;
use crate::planning::ovh::root_disk::UserData;
use crate::planning::rivals::{self, Verdict};
use crate::providers::ovh::prelude::*;
use crate::providers::ovh::volume::Volume;

impl Instance {
    pub(super) async fn launch(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut body = job.creation_body(self);
        if let Some(id) = self.find_boot_volume(cx).await? {
            mark_boot_volume(&mut body, id);
        }
        let created = job.send_create_with(self, body).await?;
        self.note_user_data(cx);
        job.finish(self, created).await
    }

    /// The one of `volume_ids` that a new instance without an image boots from.
    async fn find_boot_volume(&self, call: &Call) -> Result<Option<&str>> {
        let is_decided = self.image_id.non_empty().is_some() || self.volumes.is_known();
        let ids = if is_decided { &[] } else { self.volume_ids.items() };
        if let [only] = ids {
            return Ok(Some(only));
        }
        let errand = Errand { purpose: Purpose::Read, object: &self.to_value(), prior: &Value::Null, call };
        let volumes = Volume::ROUTE.open(errand).await?;
        for id in ids {
            if volumes.get(id).await.at("volume_ids")?["currentState"]["bootable"] == true {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    pub(super) async fn change(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let reinstalls = self.user_data_change(prior, cx) == UserData::Reinstalls;
        let mut job = Job::open_update(self, prior, cx).await?;
        let change = |live: &Json| {
            let mut body = job.update_body(self, &prior.to_value(), live)?;
            if reinstalls {
                prior.check_user_data(live).map_err(|error| *error.cause)?;
                body.get_or_insert_with(|| self.mutable_json())["userData"] = self.user_data.text().into();
            }
            // `volume_ids` has no roles, and a volume without one is taken for a data volume.
            let boot = live["volumes"].as_array().into_iter().flatten().find(|volume| volume["role"] == BOOT);
            if let (Some(body), Some(id)) = (&mut body, boot.and_then(|volume| volume["id"].as_str())) {
                mark_boot_volume(body, id);
            }
            Ok(body)
        };
        let accepted = job.remote.edit(&job.id(self), &change).await?;
        // Whatever becomes of the work, the API has the new user data, and no refresh could tell.
        let mut reached = Self::from_value(&prior.to_value());
        (reached.user_data, reached.user_data_wo_version) = (self.user_data.clone(), self.user_data_wo_version.clone());
        cx.record_progress(&reached);
        self.note_user_data(cx);
        job.finish(self, accepted).await
    }

    /// User data cannot be read, but a checksum that has moved alone gives a change away.
    fn check_user_data(&self, live: &Json) -> Result<()> {
        let mut now = Self::from_value(&self.to_value());
        now.take(live)?;
        let [base, now] = [self, &now].map(|it| self.comparable(it));
        if base.get("checksum") != now.get("checksum")
            && matches!(rivals::compare(Self::schema(), Reach::Whole, [&base, &base, &now]), Verdict::Satisfied)
        {
            return Err(Error::new(
                "the instance has changed since the plan was made. Nothing readable differs, so it may be `user_data`, \
                 which this update sets.\n\nPlan again, and apply if the instance is still to be reinstalled.",
            ));
        }
        Ok(())
    }

    /// Puts the stopover, if the move from `from` needs one, in place of the planned power state, and returns that.
    pub(super) fn divert_power(&mut self, from: Option<&str>) -> Option<Field<String>> {
        let stopover = power::stopover(from, self.power_state.text())?;
        Some(std::mem::replace(&mut self.power_state, stopover.into()))
    }

    pub(super) async fn finish_power(&mut self, wanted: Option<Field<String>>, cx: &Context<Api>) -> Result<()> {
        let Some(wanted) = wanted else { return Ok(()) };
        let reached = Self::from_value(&self.to_value());
        cx.record_progress(&reached);
        self.power_state = wanted;
        self.change(&reached, cx).await
    }
}

fn mark_boot_volume(spec: &mut Json, id: &str) {
    let volumes = spec.get_mut("volumes").and_then(Json::as_array_mut).into_iter().flatten();
    volumes.filter(|volume| volume["id"] == id).for_each(|volume| volume["role"] = BOOT.into());
}
