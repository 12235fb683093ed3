//! Swift's PUT takes over whatever has the name. What state holds is deleted in the end, so a create never does.

use crate::planning::rivals::{self, Reach, Verdict};
use crate::providers::openstack::shared::prelude::*;

pub fn exists_already(about: &About, id: &str) -> Error {
    let advice = "To manage it, which includes deleting it in the end, import it";
    Error::new(format!("{id:?} exists already.\n\n{advice}:\n\n{}", import_block(about, id))).at("name")
}

/// Names what a create of unknown fate may have made.
pub fn announce(mut error: Error, about: &About, id: &str) -> Error {
    if error.is(ErrorKind::ReplyLost) {
        error.cause.hint = Some(format!("{id:?} may exist. If it does, import it:\n\n{}", import_block(about, id)));
    }
    error
}

fn import_block(about: &About, id: &str) -> String {
    format!("  import {{\n    to = {}.NAME\n    id = {id:?}\n  }}", about.name)
}

pub fn refuse_rival<M: Model>(prior: &M, planned: &M, live: &M) -> Result<()> {
    let objects = [prior, planned, live].map(M::to_value);
    let Verdict::Conflict(contested) = rivals::compare(M::schema(), Reach::Changes, objects.each_ref()) else {
        return Ok(());
    };
    let name = contested.first().map_or("", |it| &it.name);
    Err(Error::new(format!("Someone has changed `{name}` since the plan was made.\n\nPlan again.")).at(name))
}
