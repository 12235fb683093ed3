//! The life of a user, which is the same for every engine.
//!
//! Each cluster comes with an administrator. A resource of that name takes it over, and leaves it when destroyed.

use super::parts::{STATUS, create_member, members, reset_password, set, wants_reset};
use crate::engine::Item;
use crate::model::compare::equivalent;
use crate::planning::rivals::written;
use crate::providers::ovh::prelude::*;

/// The users of one engine.
pub struct Users {
    pub flat: Flat,
    /// The names of the administrator.
    built_in: &'static [&'static str],
    /// Whether upstream leaves the administrator's permissions alone.
    upstream_spares_built_in: bool,
    /// Whether upstream can empty a list of permissions.
    upstream_clears: bool,
}

const fn users(path: &'static str) -> Users {
    let flat = members(path).status(STATUS);
    Users { flat, built_in: &["avnadmin"], upstream_spares_built_in: false, upstream_clears: false }
}

pub const ANY: Users = users("cloud/project/{service_name}/database/{engine}/{cluster_id}/user");
pub const CLICKHOUSE: Users = users("cloud/project/{service_name}/database/clickhouse/{cluster_id}/user");
pub const OPENSEARCH: Users = users("cloud/project/{service_name}/database/opensearch/{cluster_id}/user");
pub const MONGODB: Users = Users {
    built_in: &["admin", "admin@admin"],
    upstream_clears: true,
    ..users("cloud/project/{service_name}/database/mongodb/{cluster_id}/user")
};
pub const POSTGRESQL: Users = Users {
    upstream_spares_built_in: true,
    ..users("cloud/project/{service_name}/database/postgresql/{cluster_id}/user")
};
pub const VALKEY: Users = Users {
    built_in: &["default"],
    upstream_spares_built_in: true,
    ..users("cloud/project/{service_name}/database/valkey/{cluster_id}/user")
};

impl Users {
    fn is_built_in(&self, user: &Value) -> bool {
        user.get("name").as_str().is_some_and(|name| self.built_in.contains(&name))
    }

    pub fn plan<U: Managed>(&self, user: &U, plan: &Plan<U>) {
        let planned = user.to_value();
        let is_built_in = self.is_built_in(&planned);
        let Some(prior) = plan.prior.as_ref().map(U::to_value) else {
            if is_built_in {
                let detail = "This user comes with the cluster. It is taken over, and its old password stops working.";
                plan.warn("name", "The administrator's password will be reset", detail);
            }
            return;
        };
        for list in written(U::schema()).filter(|it| !equivalent(it, prior.get(&it.name), planned.get(&it.name))) {
            let (name, is_emptied) = (list.name.as_str(), planned.get(&list.name).is_empty());
            let was_ignored = if is_built_in {
                self.upstream_spares_built_in && !is_emptied
            } else {
                is_emptied && !self.upstream_clears
            };
            if was_ignored {
                let what = format!(
                    "This plan changes the user's `{name}`, which upstream left as they were. To keep them, configure \
                     those that the user has."
                );
                plan.require_acceptance(name, what);
            }
        }
    }

    /// The administrator's permissions are managed only where they are configured, so that it cannot be stripped by
    /// omission.
    pub fn take<U: Managed>(&self, user: &mut U, object: &Json) -> Result<()> {
        let before = user.to_value();
        user.absorb(object)?;
        if self.is_built_in(&before) {
            for list in written(U::schema()).filter(|it| !it.is_computed() && before.get(&it.name).is_empty()) {
                set(user, &list.name, before.get(&list.name).clone());
            }
        }
        Ok(())
    }

    pub async fn create<U: Managed>(&self, user: &mut U, call: &Call) -> Result<()> {
        if self.is_built_in(&user.to_value()) {
            self.take_over(user, call).await?;
        } else {
            create_member(user, call).await?;
        }
        // The user was found and not made, or the reply with its password was lost.
        if user.to_value().get("password").as_id_part().is_empty() {
            self.reset(user, call).await?;
        }
        Ok(())
    }

    pub async fn update<U: Managed>(&self, user: &mut U, prior: &U, call: &Call) -> Result<()> {
        let is_reset = wants_reset(user, &prior.to_value());
        self.change_permissions(user, prior, call).await?;
        if is_reset { self.reset(user, call).await } else { Ok(()) }
    }

    pub async fn delete(&self, user: &dyn Item, call: &Call) -> Result<()> {
        if self.is_built_in(&user.value()) { Ok(()) } else { engine::delete(user, call).await }
    }

    async fn take_over<U: Managed>(&self, user: &mut U, call: &Call) -> Result<()> {
        let all = Job::open(user, Purpose::Read, call).await?.remote.list(&Query::new()).await?;
        let found = all.iter().find(|it| self.built_in.iter().any(|name| it["username"] == *name));
        let found = found.ok_or_else(|| Error::new("The cluster has no administrator of this name.").at("name"))?;
        let mut prior = U::from_value(&user.to_value());
        prior.absorb(found)?;
        set(user, "id", prior.to_value().get("id").clone());
        self.change_permissions(user, &prior, call).await
    }

    async fn change_permissions<U: Managed>(&self, user: &mut U, prior: &U, call: &Call) -> Result<()> {
        let (mut wanted, stored) = (user.to_value(), prior.to_value());
        for name in written(U::schema()).map(|it| &it.name).filter(|_| self.is_built_in(&stored)) {
            if wanted.get(name).is_empty() || wanted.get(name).is_unknown() {
                wanted.set(name, stored.get(name).clone());
            }
        }
        let mut job = Job::open_update(user, prior, call).await?;
        let latest = job.send_update(&U::from_value(&wanted), prior).await?;
        job.finish(user, latest).await
    }

    async fn reset<U: Managed>(&self, user: &mut U, call: &Call) -> Result<()> {
        let mut job = Job::open(user, Purpose::Read, call).await?;
        let id = job.id(user);
        reset_password(user, &self.flat, &[&id], call).await?;
        job.finish(user, Json::Null).await
    }
}
