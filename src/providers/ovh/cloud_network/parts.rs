//! What the networking and compute types of API v1 share.

use crate::engine::Remote;
use crate::providers::ovh::prelude::*;

/// The attributes of a resource in one region of a project.
#[derive(Model)]
pub struct InRegion {
    #[tf(flatten)]
    pub project: InProject,
    /// The region, such as `GRA11`.
    #[tf(required, replace, local, non_empty)]
    pub region_name: Field<String>,
}

impl InRegion {
    pub const IDENTITY: &[&str] = &[PROJECT, "region_name", "id"];
}

/// Where a data source looks.
#[derive(Model)]
pub struct Scope {
    /// The id of the Public Cloud project.
    #[tf(required, local, non_empty)]
    service_name: Field<String>,
    /// The region, such as `GRA11`.
    #[tf(required, local, non_empty)]
    region_name: Field<String>,
}

/// The timeouts of a type that has no update.
pub const fn without_update(minutes: u64) -> Timeouts {
    Timeouts { update: None, ..Timeouts::minutes(minutes) }
}

/// Takes over `object`, but the `kept` arguments only while they have no value, as after an import.
///
/// This is for those that replace the object, and that other tools can change in place.
pub fn take_keeping<M: Model>(item: &mut M, object: &Json, kept: &[&str]) -> Result<()> {
    let before = item.to_value();
    item.absorb(object)?;
    let mut after = item.to_value();
    for name in kept.iter().filter(|name| !before.get(name).is_empty() && !before.get(name).is_unknown()) {
        after.set(name, before.get(name).clone());
    }
    *item = M::from_value(&after);
    Ok(())
}

/// For an output that upstream lets a configuration set, which is true only of an object that exists.
pub fn refuse_choosing<R: Resource>(name: &str, plan: &Plan<R>) -> Result<()> {
    if plan.prior.is_none() && !plan.config().get(name).is_empty() {
        return Err(Error::new(format!("OVHcloud chooses `{name}`. Remove it from the configuration.")).at(name));
    }
    Ok(())
}

/// Waits for a change that an object's status may not show at once. A failure that it does show ends the wait.
pub async fn until_shown(
    remote: &dyn Remote,
    id: &str,
    change: &str,
    is_shown: impl Fn(&Json) -> bool + Sync,
) -> transport::Result<Json> {
    let poll = || async {
        let object = remote.get(id).await?;
        Ok(match remote.progress(&object)? {
            Progress::Done(()) if is_shown(&object) => Progress::Done(object),
            Progress::Done(()) => Progress::Pending("no change".to_owned()),
            Progress::Pending(seen) => Progress::Pending(seen),
        })
    };
    wait::until(&format!("the {} to show {change}", remote.noun()), poll).await
}
