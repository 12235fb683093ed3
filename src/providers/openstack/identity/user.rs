//! `openstack_identity_user_v3`

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::prelude::*;

/// Keystone keeps any other key of a user as it is given. Those are `extra`.
const OWN_KEYS: [&str; 12] = [
    "default_project_id",
    "description",
    "domain_id",
    "enabled",
    "extra",
    "federated",
    "id",
    "links",
    "name",
    "options",
    "password",
    "password_expires_at",
];

/// Keystone has each rule as a bare list.
const RULES: Conversion = Conversion {
    to_wire: |rules| rules.as_array().into_iter().flatten().map(|block| block["rule"].clone()).collect(),
    from_wire: |rules| rules.as_array().into_iter().flatten().map(|rule| json!({"rule": rule})).collect(),
};

/// A user.
#[derive(Model)]
pub struct User {
    #[tf(flatten)]
    base: Base,
    /// The name to log in with, unique within the domain. It must be set.
    #[tf(optional, same_as = same_trimmed)]
    name: Field<String>,
    /// Who or what the user is.
    #[tf(optional)]
    description: Field<String>,
    /// The domain that owns the user. Defaults to that of the provider's login.
    #[tf(optional, computed, replace)]
    domain_id: Field<String>,
    /// The project of a login that names none. It grants no role there.
    #[tf(optional, computed)]
    default_project_id: Field<String>,
    /// Whether the user can log in.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// The password. Removing the argument leaves the password as it is.
    #[tf(optional, secret, unreadable)]
    password: Field<String>,
    /// Further properties, such as `email`.
    #[tf(optional, local)]
    extra: Field<Map>,
    #[tf(flatten, under = "options")]
    options: Options,
}

#[derive(Model)]
struct Options {
    /// Exempts the user from having to change a password that an administrator set.
    #[tf(optional, nullable)]
    ignore_change_password_upon_first_use: Field<bool>,
    /// Lets the user log in with a password that has expired.
    #[tf(optional, nullable)]
    ignore_password_expiry: Field<bool>,
    /// Exempts the user from being locked out after failed logins.
    #[tf(optional, nullable)]
    ignore_lockout_failure_attempts: Field<bool>,
    /// Whether the `multi_factor_auth_rule` blocks apply.
    #[tf(optional, nullable)]
    multi_factor_auth_enabled: Field<bool>,
    /// The combinations of methods with which the user may log in. Any one is enough.
    #[tf(block, wire = "multi_factor_auth_rules", convert = RULES)]
    multi_factor_auth_rule: Field<Vec<Rule>>,
}

#[derive(Model)]
struct Rule {
    /// Methods that must all be used, such as `password` and `totp`.
    #[tf(required, min_items = 1)]
    rule: Field<Vec<String>>,
}

impl User {
    /// Adds the changes to `extra`. Keystone cannot drop such a key, only make it null.
    fn complete(&self, body: &mut Json, prior_extra: &Map) {
        let extra = self.extra.or_default();
        for key in extra.keys().chain(prior_extra.keys()).filter(|key| extra.get(*key) != prior_extra.get(*key)) {
            body[key] = extra.get(key).cloned().into();
        }
        // Sending "" would make that the password.
        if let Some(fields) = body.as_object_mut().filter(|_| self.password.non_empty().is_none()) {
            fields.remove("password");
        }
    }
}

impl Managed for User {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_identity_user_v3", Upstream::Sdk, Loses::Nothing, "identity/User");
    const REST: Rest = Rest::object(&keystone::USERS, Proof::Unique(&["name", "domain_id"])).hooks_apply(&["extra"]);

    fn take(&mut self, user: &Json) -> Result<()> {
        self.absorb(user)?;
        let fields = user.as_object().into_iter().flatten();
        let extra = fields.filter(|(key, value)| !OWN_KEYS.contains(&key.as_str()) && !value.is_null());
        let as_text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.extra.set(extra.map(|(key, value)| (key.clone(), as_text(value))).collect::<Map>());
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        super::ask_before_moving(&prior.domain_id, &self.domain_id, plan);
        let kept = self.extra.or_default();
        let removed: Vec<_> = prior.extra.or_default().into_keys().filter(|key| !kept.contains_key(key)).collect();
        if !removed.is_empty() && !self.extra.is_unknown() {
            let what =
                format!("This plan clears {removed:?}, which upstream leaves be. To keep a key, add it to `extra`.");
            plan.require_acceptance("extra", what);
        }
        Ok(())
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        super::require_name(&self.name, diagnostics);
        for key in self.extra.or_default().keys().filter(|key| OWN_KEYS.contains(&key.as_str())) {
            let detail = format!("`{key}` is one of Keystone's own fields, so it cannot be a key of `extra`.");
            diagnostics.error("extra", "Reserved key", detail);
        }
    }

    fn amend_creation(&self, body: &mut Json) {
        self.complete(body, &Map::new());
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        self.complete(body, &prior.extra.or_default());
    }
}

/// Finds one user.
#[derive(Model)]
pub struct UserLookup {
    #[tf(flatten, computed, filters = ["region", "name", "domain_id", "enabled"])]
    #[tf(only = ["id", "region", "name", "domain_id", "enabled", "description", "default_project_id"])]
    user: User,
    /// For a federated user: the identity provider's id.
    #[tf(optional, keep_if_absent)]
    idp_id: Field<String>,
    /// For a federated user: the federation protocol's id.
    #[tf(optional, keep_if_absent)]
    protocol_id: Field<String>,
    /// For a federated user: the id that the identity provider gave them.
    #[tf(optional, keep_if_absent)]
    unique_id: Field<String>,
    /// A comparison with the password's expiry, such as `lt:2030-01-01T00:00:00Z`. In the result it is the expiry
    /// itself, or `0001-01-01T00:00:00Z` if there is none.
    #[tf(optional, unreadable, check = check::text(comparison))]
    password_expires_at: Field<String>,
}

impl Lookup for UserLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_identity_user_v3", Upstream::Sdk, "identity/getUser")
        .optional_upstream(&["name"]);
    const DIALECT: &'static dyn Dialect = &keystone::USERS;

    fn take(&mut self, found: Found) -> Result<()> {
        let user = found.only()?;
        self.absorb(&user)?;
        let expiry = (time::ZONELESS.from_wire)(user["password_expires_at"].clone());
        self.password_expires_at.set(expiry.as_str().unwrap_or("0001-01-01T00:00:00Z"));
        Ok(())
    }
}

fn comparison(text: &str) -> Result<(), String> {
    match text.split_once(':') {
        Some(("lt" | "lte" | "gt" | "gte" | "eq" | "neq", time)) if time.parse::<jiff::Timestamp>().is_ok() => Ok(()),
        _ => Err("must be lt, lte, gt, gte, eq or neq, a colon and a time, as in lt:2030-01-01T00:00:00Z".to_owned()),
    }
}
