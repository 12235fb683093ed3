//! Swift's PUT takes over whatever has the name. What state holds is deleted in the end, so a create never does.

use crate::clients::openstack::swift::Holder;
use crate::planning::rivals::{self, Reach, Verdict};
use crate::providers::openstack::shared::prelude::*;

/// Fails unless a create has made the object `id`. One of unknown fate names it.
pub fn demand_ours(created: Result<Holder>, about: &About, id: &str) -> Result<()> {
    match created {
        Ok(Holder::Us) => Ok(()),
        Ok(_) => Err(engine::exists_already(about, id).at("name")),
        Err(mut error) => {
            if error.is(ErrorKind::ReplyLost) {
                error.cause.candidates = [id.to_owned()].into();
            }
            Err(error)
        }
    }
}

pub fn refuse_rival<M: Model>(prior: &M, planned: &M, live: &M) -> Result<()> {
    let objects = [prior, planned, live].map(M::to_value);
    let Verdict::Conflict(contested) = rivals::compare(M::schema(), Reach::Changes, objects.each_ref()) else {
        return Ok(());
    };
    let name = contested.first().map_or("", |it| &it.name);
    Err(Error::new(format!("Someone has changed `{name}` since the plan was made.\n\nPlan again.")).at(name))
}
