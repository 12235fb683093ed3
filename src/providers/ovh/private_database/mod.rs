//! What lives in a Web Cloud Databases service: its databases, users, grants and allowed addresses.

mod database;
mod user;
mod whitelist;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<database::Database>().data_source::<database::DatabaseLookup>();
    registry.resource::<user::User>().data_source::<user::UserLookup>();
    registry.resource::<user::Grant>().data_source::<user::GrantLookup>();
    registry.resource::<whitelist::Entry>().data_source::<whitelist::EntryLookup>();
}

#[derive(Model)]
struct InService {
    /// The name of the Web Cloud Databases service.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
    /// The service's name, and what names the object in it.
    id: Field<String>,
}

/// A collection whose writes the service carries out as tasks.
const fn with_tasks(path: &'static str, key: &'static str) -> Flat {
    Flat::new(path, key).tasks("hosting/privateDatabase/{service_name}/tasks")
}

const fn about(name: &'static str, loses: Loses, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, loses, pulumi)
        .timeouts(Timeouts::minutes(10))
        .adds(&["timeouts"])
        .deleted_first()
}

/// For an object that is never updated.
const CREATE_AND_DELETE: Timeouts = Timeouts { update: None, ..Timeouts::minutes(10) };
