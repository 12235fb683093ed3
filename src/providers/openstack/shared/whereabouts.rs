//! Where an object was last seen. To a login in another project or region every object is "not found".

use super::Cx;
use crate::framework::prelude::*;

/// Private entry: the project of the login that last saw the object, and the region.
const SEEN_FROM: &str = "seen_from";

pub async fn witness(object: &Value, presence: Presence, cx: &Cx) -> Result<()> {
    let login = cx.client.token().await?;
    let here = [login.project_id().unwrap_or_default().to_owned(), object.get("region").as_id_part()];
    if presence == Presence::Present {
        cx.remember(SEEN_FROM, here.as_slice());
        return Ok(());
    }
    // State from upstream tells at most the owner. An administrator sees every project's objects.
    let is_administrator = login.roles.iter().any(|role| role.name == "admin");
    let owner = Some(object.get("tenant_id").as_id_part()).filter(|owner| !owner.is_empty() && !is_administrator);
    let there = cx.recall::<[String; 2]>(SEEN_FROM).or(owner.map(|owner| [owner, here[1].clone()]));
    let Some(there) = there.filter(|there| *there != here) else { return Ok(()) };
    let place = |[project, region]: &[String; 2]| {
        let project = if project.is_empty() { "no project".to_owned() } else { format!("the project {project}") };
        if region.is_empty() { project } else { format!("{project} in the region {region}") }
    };
    Err(Error::new(format!(
        "The object was last seen from {}, and this login, in {}, cannot find it. That does not show that it is gone.\n\n\
         Check the provider's project and region with `tetra doctor`. If the object has really been deleted, drop it \
         with `state rm`.",
        place(&there),
        place(&here)
    )))
}
