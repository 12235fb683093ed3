//! The lists that are no collection of the engine's.

use crate::clients::openstack::nova::{self, since};
use crate::framework::adoption::{Listing, Place, Sighting};
use crate::providers::openstack::database;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::text;
use crate::transport::paging::{self, Page};

/// Scopes, and the attribute that the first passes on to everything.
pub const LOGIN: &str = "the login";
pub const STACK_PARTS: &str = "the resources of stacks";
pub const LOGIN_PROJECT: &str = "login_project";

/// Heat's default for `max_nested_stack_depth`. It takes a greater depth for its own limit.
const NESTING: &str = "5";

async fn service(place: &Place<'_>, service: ServiceType) -> Result<Service> {
    Ok(place.call.connected::<Session>()?.service(service, None).await?)
}

fn sighted(json: Json) -> Sighting {
    Sighting { value: Sighting::with([("id", text(&json["id"])), ("name", text(&json["name"]))]).value, json }
}

pub fn login(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let token = place.call.connected::<Session>()?.token().await?;
        Ok(vec![Sighting::with([(LOGIN_PROJECT, token.project_id().unwrap_or_default())])])
    })
}

pub fn stack_parts(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let [name, id] = ["stack_name", "stack_id"].map(|it| place.scope.get(it).as_id_part());
        let heat = service(&place, ServiceType::Orchestration).await?;
        let parts = heat.list(&["stacks", &name, &id, "resources"], "resources", &[("nested_depth", NESTING)]).await?;
        Ok(parts.iter().map(|part| Sighting::with([("id", text(&part["physical_resource_id"]))])).collect())
    })
}

/// At a microversion that shows their tags.
pub fn servers(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let nova = service(&place, ServiceType::Compute).await?.up_to(since::SERVER_TAGS).await?;
        Ok(nova.collection(nova::SERVERS).list(NO_FILTER).await?.into_iter().map(sighted).collect())
    })
}

/// With their settings, which the list leaves out.
pub fn database_configurations(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let groups = service(&place, ServiceType::Database).await?.collection(database::CONFIGURATIONS);
        let mut all = Vec::new();
        for listed in groups.list(NO_FILTER).await? {
            all.extend(groups.get(text(&listed["id"])).await.or_absent()?.map(sighted));
        }
        Ok(all)
    })
}

pub fn containers(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let swift = service(&place, ServiceType::ObjectStore).await?;
        let first = transport::http::Request::new(Method::GET, swift.endpoint().clone()).query("format", "json");
        let read_page = |marker: Option<String>| {
            let request = marker.iter().fold(first.clone(), |request, marker| request.query("marker", marker));
            async {
                let objects: Vec<Json> = swift.send(request).await?.json::<Option<_>>()?.unwrap_or_default();
                Ok(Page { next: objects.last().map(|last| text(&last["name"]).to_owned()), objects })
            }
        };
        let all = paging::read_all(&first.to_string(), read_page).await?;
        Ok(all.iter().map(|it| Sighting::with([("id", text(&it["name"])), ("name", text(&it["name"]))])).collect())
    })
}

pub fn members(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let (keystone, group) =
            (service(&place, ServiceType::Identity).await?, place.scope.get("group_id").as_id_part());
        let users = keystone.list(&["groups", &group, "users"], "users", NO_FILTER).await?;
        Ok(users.iter().map(|user| Sighting::with([("id", &*format!("{}/{group}", text(&user["id"])))])).collect())
    })
}

/// Those on a project or a domain. Assignments on the system have no type.
pub fn assignments(place: Place<'_>, inherited: bool) -> Listing<'_> {
    Box::pin(async move {
        let keystone = service(&place, ServiceType::Identity).await?;
        let mut all = keystone.list(&["role_assignments"], "role_assignments", NO_FILTER).await?;
        all.retain(|it| {
            it["scope"]["system"].is_null() && it["scope"]["OS-INHERIT:inherited_to"].is_null() != inherited
        });
        let id = |it: &Json| {
            let parts = [&it["scope"]["domain"], &it["scope"]["project"], &it["group"], &it["user"], &it["role"]];
            parts.map(|part| text(&part["id"])).join("/")
        };
        Ok(all.iter().map(|it| Sighting::with([("id", &*id(it))])).collect())
    })
}

pub fn flavor_access(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let (nova, flavor) = (service(&place, ServiceType::Compute).await?, place.scope.get("flavor_id").as_id_part());
        let all = nova.list(&["flavors", &flavor, "os-flavor-access"], "flavor_access", NO_FILTER).await?;
        Ok(all.iter().map(|it| Sighting::with([("id", &*format!("{flavor}/{}", text(&it["tenant_id"])))])).collect())
    })
}
