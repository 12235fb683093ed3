//! The roles that come with Rancher, which can be imported but are hardly the user's to change.

use crate::engine::Item;
use crate::engine::prelude::*;
use crate::model::compare::equivalent;
use crate::planning::rivals::written;

/// Rancher accepts any update of a built-in role, and drops all of it but the `changeable` arguments.
pub fn refuse_dropped_changes(planned: &dyn Item, prior: &dyn Item, changeable: &[&str]) -> Result<()> {
    let (new, old) = (planned.value(), prior.value());
    let is_dropped = |it: &&Attribute| {
        let (new, old) = (new.get(&it.name), old.get(&it.name));
        !changeable.contains(&it.name.as_str()) && !new.contains_unknown() && !equivalent(it, new, old)
    };
    match written(planned.declaration()).find(is_dropped) {
        Some(Attribute { name, .. }) if *old.get("builtin") == Value::Bool(true) => Err(Error::new(format!(
            "Rancher lets only `{}` change in a role that it comes with.\n\n\
             Give `{name}` the value that the role has, or declare a role of your own.",
            changeable.join("` and `")
        ))
        .at(name.as_str())),
        _ => Ok(()),
    }
}

pub async fn delete_unless_builtin(role: &dyn Item, call: &Call) -> Result<()> {
    let job = Job::open(role, Purpose::Delete, call).await?;
    let id = job.id(role);
    if job.remote.get(&id).await?["builtin"] != true {
        return job.remove(role).await;
    }
    call.warn(
        "",
        "The role stays on the server",
        format!("{id} comes with Rancher, so it was only removed from state."),
    );
    Ok(())
}
