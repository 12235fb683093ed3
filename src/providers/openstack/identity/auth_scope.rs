//! `openstack_identity_auth_scope_v3`

use secrecy::ExposeSecret;

use crate::clients::openstack::{CatalogEntry, Endpoint, Named};
use crate::providers::openstack::shared::prelude::*;

/// Tells who the provider is logged in as, where, and which services it can reach.
#[derive(Model)]
pub struct AuthScope {
    /// The same as `name`.
    id: Field<String>,
    #[tf(flatten)]
    base: Base,
    /// Any text. It only becomes the `id`.
    #[tf(required)]
    name: Field<String>,
    /// Fills in `token_id`, which puts the token into state. The ephemeral `openstack_identity_token_v3` does not.
    #[tf(optional)]
    set_token_id: Field<bool>,
    /// The provider's token, if `set_token_id` asks for it.
    #[tf(sensitive, nullable)]
    token_id: Field<String>,
    /// The id of the user who is logged in.
    user_id: Field<String>,
    /// That user's name.
    user_name: Field<String>,
    /// The id of the user's domain.
    user_domain_id: Field<String>,
    /// The name of the user's domain.
    user_domain_name: Field<String>,
    /// The project's id, if the login is scoped to a project.
    project_id: Field<String>,
    /// That project's name.
    project_name: Field<String>,
    /// The id of the project's domain.
    project_domain_id: Field<String>,
    /// The name of the project's domain.
    project_domain_name: Field<String>,
    /// The domain's id, if the login is scoped to a domain.
    domain_id: Field<String>,
    /// That domain's name.
    domain_name: Field<String>,
    /// The roles of this login, sorted by name.
    roles: Field<Vec<HeldRole>>,
    /// The services that the cloud offers.
    service_catalog: Field<Vec<CatalogService>>,
}

#[derive(Model)]
struct HeldRole {
    /// The role's id.
    role_id: Field<String>,
    /// The role's name.
    role_name: Field<String>,
}

#[derive(Model)]
struct CatalogService {
    /// The service's id.
    id: Field<String>,
    /// Its name, such as `nova`.
    name: Field<String>,
    /// Its type, such as `compute`.
    r#type: Field<String>,
    /// Its address for each region and interface.
    endpoints: Field<Vec<CatalogEndpoint>>,
}

#[derive(Model)]
struct CatalogEndpoint {
    /// The endpoint's id.
    id: Field<String>,
    /// The region that it serves.
    region: Field<String>,
    /// That region's id, which is normally its name too.
    region_id: Field<String>,
    /// `public`, `internal` or `admin`.
    interface: Field<String>,
    /// The address.
    url: Field<String>,
}

impl DataSource for AuthScope {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_identity_auth_scope_v3", Upstream::Sdk, "identity/getAuthScope");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let token = cx.client.token().await?;
        self.id = self.name.clone();
        if self.set_token_id.is_true() {
            self.token_id.set(token.id.expose_secret());
        }
        let pair = |named: &Option<Named>| {
            let Named { id, name } = named.clone().unwrap_or_default();
            (Field::Known(id), Field::Known(name))
        };
        (self.user_id, self.user_name) = pair(&token.user);
        (self.user_domain_id, self.user_domain_name) = pair(&token.user_domain);
        (self.project_id, self.project_name) = pair(&token.project);
        (self.project_domain_id, self.project_domain_name) = pair(&token.project_domain);
        (self.domain_id, self.domain_name) = pair(&token.domain);
        // Keystone's order differs from one login to the next, which would show as a change in outputs.
        let mut roles = token.roles.clone();
        roles.sort_by(|one, other| one.name.cmp(&other.name));
        let held = |Named { id, name }| HeldRole { role_id: id.into(), role_name: name.into() };
        self.roles.set(roles.into_iter().map(held).collect::<Vec<_>>());
        self.service_catalog.set(token.catalog.iter().cloned().map(service).collect::<Vec<_>>());
        Ok(())
    }
}

fn service(CatalogEntry { id, name, service_type, endpoints }: CatalogEntry) -> CatalogService {
    let endpoint = |Endpoint { id, region, region_id, interface, url }| CatalogEndpoint {
        id: id.into(),
        region: region.into(),
        region_id: region_id.into(),
        interface: interface.into(),
        url: url.into(),
    };
    let endpoints = Field::Known(endpoints.into_iter().map(endpoint).collect());
    CatalogService { id: id.into(), name: name.into(), r#type: service_type.into(), endpoints }
}
