//! Managed Private Registry, which is Harbor.

mod container_registry;
mod feature;
mod ip_restrictions;
mod logins;
mod plans;
mod user;

pub(super) use self::feature::Feature;
use super::prelude::*;

const REGISTRIES_PATH: &str = "cloud/project/{service_name}/containerRegistry";
/// Of a registry and of its OpenID Connect settings.
const STATUS: Status =
    Status { field: "status", ready: &["READY"], failed: &["ERROR", "SUSPENDED"], gone: &["DELETED"] };
const REGISTRIES: Flat = Flat::new(REGISTRIES_PATH, "id").status(STATUS).sends_changes();
/// The id of each of a registry's settings, and how the manual writes it.
const SETTING_ID: &str = "{service_name}/{registry_id}";
const SETTING_IMPORT_ID: &str = "SERVICE_NAME/REGISTRY_ID";

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<container_registry::ContainerRegistry>();
    registry.data_source::<container_registry::RegistryLookup>().data_source::<container_registry::RegistryList>();
    registry.data_source::<plans::PlanList>().data_source::<plans::PlanLookup>();
    registry.resource::<user::User>().data_source::<user::UserList>();
    registry.resource::<logins::IamLogin>().resource::<logins::Oidc>().data_source::<logins::OidcLookup>();
    registry.resource::<ip_restrictions::Management>().data_source::<ip_restrictions::ManagementLookup>();
    registry.resource::<ip_restrictions::Images>().data_source::<ip_restrictions::ImagesLookup>();
}

/// The attributes of what belongs to a registry.
#[derive(Model)]
struct InRegistry {
    #[tf(flatten)]
    project: InProject,
    /// The registry's id.
    #[tf(required, replace, local, non_empty)]
    registry_id: Field<String>,
}

/// The id of a list of objects.
fn checksum<'a>(padding: usize, ids: impl Iterator<Item = &'a Field<String>>) -> Field<String> {
    let mut ids: Vec<_> = ids.map(Field::or_default).collect();
    ids.sort();
    super::kubernetes::padded_checksum(padding, &ids)
}
