//! `ovh_cloud_project_user` and its data sources.

use std::collections::BTreeSet;

use super::{OfUser, USERS_PATH};
use crate::clients::ovh::settings::variable;
use crate::engine::Remote;
use crate::providers::ovh::kubernetes::padded_checksum;
use crate::providers::ovh::prelude::*;
use crate::providers::ovh::project::PROJECT_VARIABLE;
use crate::transport::http::Method;

const NAME: &str = "ovh_cloud_project_user";
const USERS: Flat = Flat::new(USERS_PATH, "id")
    .status(Status { field: "status", ready: &["ok", "disabled"], failed: &[], gone: &["deleted"] })
    .sends_changes();
const ROLES: Flat = Flat::new("cloud/project/{service_name}/role", "id");
const RC_VARIABLES: [&str; 4] = ["OS_AUTH_URL", "OS_TENANT_ID", "OS_TENANT_NAME", "OS_USERNAME"];
/// Private entry: a refresh has found other roles than those in state.
const ROLES_DRIFTED: &str = "roles_drifted";

/// A user of a Public Cloud project, who can log in to OpenStack and own S3 keys.
#[derive(Model)]
pub struct User {
    #[tf(flatten)]
    project: InProject,
    /// What the user is for.
    #[tf(optional, replace, omit_empty)]
    description: Field<String>,
    /// A role of the user, such as `objectstore_operator`.
    #[tf(optional, omit_empty, local, sends = "role")]
    role_name: Field<String>,
    /// Further roles. The user has these, `role_name` and no others.
    #[tf(optional, unordered, local, sends = "roles")]
    role_names: Field<Vec<String>>,
    /// Any change of this text gives the user a new password.
    #[tf(optional, local, unreadable, nullable)]
    password_reset: Field<String>,
    /// The user's password. OVHcloud shows it once, so an import lacks it until `password_reset` changes.
    #[tf(sensitive, keep_if_absent, nullable, follows = ["password_reset"])]
    password: Field<String>,
    /// `OS_AUTH_URL`, `OS_TENANT_ID`, `OS_TENANT_NAME` and `OS_USERNAME`, for OpenStack's clients. It cannot be chosen.
    #[tf(optional, computed, recorded, local)]
    openstack_rc: Field<Map>,
    #[tf(flatten, with = (["roles"], |roles: Attribute| roles.follows(["role_name", "role_names"])))]
    profile: Profile,
}

#[derive(Model)]
#[tf(camel_case)]
struct Profile {
    /// The name with which the user logs in.
    username: Field<String>,
    /// The user's roles in full.
    roles: Field<Vec<Role>>,
    /// `ok`, `creating`, `updating`, `disabled` or `deleting`.
    status: Field<String>,
    /// When the user was created.
    creation_date: Field<String>,
}

#[derive(Model)]
struct Role {
    /// The role's id.
    id: Field<String>,
    /// The role's name.
    name: Field<String>,
    /// What the role is for.
    description: Field<String>,
    /// What the role allows.
    #[tf(set)]
    permissions: Field<Vec<String>>,
}

impl Managed for User {
    type Client = Api;

    const ABOUT: About =
        About::resource(NAME, Upstream::Sdk, Loses::Data("its password and its S3 keys"), "CloudProject/User")
            .identity(&[PROJECT, "id"])
            .also_imports(|id| Some(format!("{}/{id}", variable(PROJECT_VARIABLE).filter(|_| !id.contains('/'))?)))
            .timeouts(Timeouts::minutes(10))
            .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&USERS, Proof::None).hooks_apply(&["password_reset"]);

    /// The roles stay as they are written while they are the user's.
    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        let mut held: BTreeSet<_> = self.profile.roles.items().iter().map(|role| role.name.or_default()).collect();
        if held != self.named_roles() {
            if !held.remove(self.role_name.text()) {
                self.role_name.set("");
            }
            self.role_names.set(Vec::from_iter(held));
        }
        Ok(())
    }

    /// Either argument may name a role.
    fn comparable(&self, other: &Self) -> Value {
        let mut user = other.to_value();
        user.set("role_name", Value::Null);
        user.set("role_names", Field::Known(Vec::from_iter(other.named_roles())).to_value());
        user
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let stored_rc = plan.prior.as_ref().and_then(|prior| prior.openstack_rc.get());
        if plan.config.openstack_rc.get().is_some_and(|rc| !rc.is_empty() && Some(rc) != stored_rc) {
            return Err(Error::new("OVHcloud decides `openstack_rc`. Remove the argument.").at("openstack_rc"));
        }
        let Some(prior) = &plan.prior else { return Ok(()) };
        if self.role_name.is_unknown() || self.role_names.is_unknown() {
            return Ok(());
        }
        if self.named_roles() != prior.named_roles() {
            if plan.recall(ROLES_DRIFTED) == Some(true) {
                let what = "The user's roles were changed outside, and will be set back. To keep them, name them.";
                plan.require_acceptance("role_names", what);
            }
        } else if plan.is_imported() && prior.role_name.is_known() && prior.role_names.is_known() {
            // An import cannot know which argument names which role.
            (self.role_name, self.role_names) = (prior.role_name.clone(), prior.role_names.clone());
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        self.role_ids(cx).await?;
        engine::create(self, cx).await?;
        self.read_rc(cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let stored = self.named_roles();
        let presence = engine::read(self, cx).await?;
        if stored != self.named_roles() && !cx.is_importing() {
            cx.remember(ROLES_DRIFTED, true);
        }
        if presence == Presence::Present && self.profile.status.text() == "ok" {
            self.read_rc(cx).await?;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let (mut job, users) = (Job::open_update(self, prior, cx).await?, USERS.of(self, cx)?);
        let id = job.id(self);
        job.check_rivals(self, prior, &users.get(&id).await?)?;
        let role_ids = if self.named_roles() == prior.named_roles() { None } else { Some(self.role_ids(cx).await?) };
        if self.password_reset.text() != prior.password_reset.text() {
            let renewed = users.act(Method::POST, &[&id, "regeneratePassword"], &Json::Null).await?;
            let password = renewed["password"].as_str().filter(|password| !password.is_empty());
            let missing = || Error::new("OVHcloud's reply has no password. Apply again to get a new one.");
            self.password.set(password.ok_or_else(missing)?);
            let (password, password_reset) = (self.password.clone(), self.password_reset.clone());
            cx.record_progress(&Self { password, password_reset, ..Self::from_value(&prior.to_value()) });
            users.finish(&id, Json::Null).await?;
        }
        if let Some(role_ids) = role_ids {
            users.act(Method::PUT, &[&id, "role"], &json!({ "rolesIds": role_ids })).await?;
        }
        cx.forget(ROLES_DRIFTED);
        job.finish(self, Json::Null).await
    }
}

impl User {
    fn named_roles(&self) -> BTreeSet<String> {
        let names = self.role_names.items().iter().map(String::as_str);
        names.chain(self.role_name.non_empty()).map(Into::into).collect()
    }

    /// Fails for a name that the project does not know.
    async fn role_ids(&self, call: &Call) -> Result<Vec<Json>> {
        let known = ROLES.of(self, call)?.objects.read(&[], &[]).await?;
        let known = known["roles"].as_array().map_or(&[][..], Vec::as_slice);
        let id = |name: String| {
            known.iter().find(|role| role["name"] == name).map(|role| role["id"].clone()).ok_or_else(|| {
                let names: Vec<_> = known.iter().filter_map(|role| role["name"].as_str()).collect();
                let argument = if self.role_name.text() == name { "role_name" } else { "role_names" };
                Error::new(format!("The project has no role {name:?}. It has: {}.", names.join(", "))).at(argument)
            })
        };
        self.named_roles().into_iter().map(id).collect()
    }

    async fn read_rc(&mut self, call: &Call) -> Result<()> {
        // The route demands a region, and only copies it into the script.
        let region = ("region".to_owned(), "to_be_overriden".to_owned());
        let reply = USERS.of(self, call)?.objects.read(&[self.project.id.text(), "openrc"], &[&region]).await?;
        let lines = reply["content"].as_str().unwrap_or_default().lines();
        let exports = lines.filter_map(|line| line.trim().strip_prefix("export ")?.split_once('='));
        let exports = exports.filter(|(name, _)| RC_VARIABLES.contains(name));
        self.openstack_rc
            .set(Map::from_iter(exports.map(|(name, value)| (name.into(), value.trim_matches('"').into()))));
        Ok(())
    }
}

#[derive(Model)]
struct Described {
    /// What the user is for.
    description: Field<String>,
    #[tf(flatten)]
    profile: Profile,
}

/// Reads a user of a Public Cloud project.
#[derive(Model)]
pub struct UserLookup {
    #[tf(flatten)]
    address: OfUser,
    #[tf(flatten)]
    user: Described,
}

impl Lookup for UserLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getUser");
    const DIALECT: &'static dyn Dialect = &USERS;
    const KEY: Option<&'static str> = Some("user_id");
}

/// Lists the users of a Public Cloud project.
#[derive(Model)]
pub struct UserList {
    #[tf(flatten)]
    project: InProject,
    /// The users.
    #[tf(reads = "items")]
    users: Field<Vec<Listed>>,
}

#[derive(Model)]
struct Listed {
    /// The user's id.
    #[tf(reads = "id")]
    user_id: Field<String>,
    #[tf(flatten)]
    user: Described,
}

impl Lookup for UserList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_users", Upstream::Sdk, "CloudProject/getUsers");
    const DIALECT: &'static dyn Dialect = &Reading::list(USERS_PATH);

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        let ids: Vec<_> = self.users.items().iter().map(|user| user.user_id.or_default()).collect();
        self.project.id = padded_checksum(ids.len(), &ids);
        Ok(())
    }
}
