//! `ovh_cloud_project_containerregistry_user` and the list of a registry's users.

use super::{InRegistry, checksum};
use crate::providers::ovh::prelude::*;

const PATH: &str = "cloud/project/{service_name}/containerRegistry/{registry_id}/users";
const USERS: Flat = Flat::new(PATH, "id").listed_only();

/// A user of a private registry, with a password that OVHcloud chooses.
#[derive(Model)]
pub struct User {
    #[tf(flatten)]
    registry: InRegistry,
    /// The name to ask for.
    #[tf(required, replace, non_empty, local, sends = "login")]
    login: Field<String>,
    /// The user's email address.
    #[tf(required, replace, same_as = str::eq_ignore_ascii_case)]
    email: Field<String>,
    /// The name with which the user logs in.
    user: Field<String>,
    /// The user's password. OVHcloud shows it once, so an import lacks it.
    #[tf(sensitive, keep_if_absent, nullable)]
    password: Field<String>,
}

impl Managed for User {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_containerregistry_user",
        Upstream::Sdk,
        Loses::Data("its password"),
        "CloudProject/ContainerRegistryUser",
    )
    .identity(&[PROJECT, "registry_id", "id"])
    .immutable()
    .deleted_first();
    // A user that was adopted after a lost reply would have a password that nobody knows.
    const REST: Rest = Rest::object(&USERS, Proof::None);

    fn take(&mut self, object: &Json) -> Result<()> {
        // Reads may show the password as null.
        let password = self.password.clone();
        self.absorb(object)?;
        if password.non_empty().is_some() {
            self.password = password;
        }
        if self.login.text().is_empty() {
            self.login = self.user.clone();
        }
        Ok(())
    }
}

/// Lists the users of a private registry.
#[derive(Model)]
pub struct UserList {
    #[tf(flatten)]
    registry: InRegistry,
    /// The users.
    #[tf(reads = "items")]
    result: Field<Vec<Listed>>,
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, computed, only = ["id", "email", "user"])]
    user: User,
}

impl Lookup for UserList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_containerregistry_users",
        Upstream::Sdk,
        "CloudProject/getContainerRegistryUsers",
    );
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH);

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        let users = self.result.items();
        self.registry.project.id = checksum(users.len(), users.iter().map(|it| &it.user.registry.project.id));
        Ok(())
    }
}
