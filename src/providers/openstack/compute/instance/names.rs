//! An image or a flavor that the configuration gives both by id and by name.

use super::{Instance, disks};
use crate::clients::openstack::{glance, nova};
use crate::providers::openstack::shared::prelude::*;

impl Instance {
    /// The id decides, so a new name that is not the id's cannot be applied.
    pub(super) async fn check_names(&self, plan: &Plan<Self>) -> Result<()> {
        let (Some(session), config) = (&plan.client, &plan.config) else { return Ok(()) };
        let prior = plan.prior.as_ref();
        let mut choices =
            vec![(nova::FLAVORS, &config.flavor_id, &config.flavor_name, prior.map(|it| &it.flavor_name))];
        if !disks::boots_from_volume(self.block_device.items()) {
            choices.push((glance::IMAGES, &config.image_id, &config.image_name, prior.map(|it| &it.image_name)));
        }
        for (kind, id, name, prior_name) in choices {
            // A plan that only creates makes no call.
            let (Some(id), Some(name), Some(prior_name)) = (id.non_empty(), name.non_empty(), prior_name) else {
                continue;
            };
            if prior_name.text() == name {
                continue;
            }
            let service = session.service(kind.service, Some(self.base.region.text())).await?;
            let (what, found) = (kind.singular, service.collection(kind).get(id).await.or_absent()?);
            let attribute = format!("{what}_name");
            match found.as_ref().map(|it| it["name"].as_str().unwrap_or_default()) {
                Some(actual) if actual == name => {}
                Some(actual) => {
                    return Err(Error::new(format!(
                        "`{what}_id` and `{what}_name` disagree: {what} {id} is named {actual:?}, not {name:?}.\n\n\
                         Give only one of the two."
                    ))
                    .at(attribute));
                }
                None => {
                    let detail =
                        format!("`{what}_id` decides, and its {what} is gone. To go by the name, remove the id.");
                    plan.warn(&*attribute, format!("`{attribute}` has no effect"), detail);
                }
            }
        }
        Ok(())
    }
}
