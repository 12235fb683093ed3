//! Who may use the server: users, their logins and their tokens.

mod tokens;

use serde_json::{Value, json};

pub(crate) use self::tokens::route as route_tokens;
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{CREATOR, Kind, World};
use crate::{ADMIN_PASSWORD, TOKEN};

const SESSION_MINUTES: i64 = 960;

/// The login under which a request is served.
#[derive(Clone)]
pub(crate) struct Caller {
    pub user_id: String,
    pub token_id: String,
}

impl Default for Caller {
    fn default() -> Self {
        Self { user_id: CREATOR.into(), token_id: TOKEN.split(':').next().unwrap_or_default().into() }
    }
}

pub(crate) fn seed(world: &mut World) {
    let admin = json!({
        "id": CREATOR, "username": "admin", "name": "Default Admin", "password": ADMIN_PASSWORD, "enabled": true,
        "mustChangePassword": false, "principalIds": [format!("local://{CREATOR}")], "state": "active",
        "labels": {"authz.management.cattle.io/bootstrapping": "admin-user"}, "annotations": {},
    });
    world.put(Kind::User, admin);
    let (id, key) = TOKEN.split_once(':').unwrap_or_default();
    world.put(Kind::Token, tokens::record(id, key, CREATOR, json!({})));
}

/// Puts the server as it is just after its installation: nobody has logged in yet.
pub(crate) fn reinstall(world: &mut World) {
    let tokens: Vec<_> = world.all(Kind::Token).map(|token| text(&token["id"]).to_owned()).collect();
    for id in tokens {
        world.remove(Kind::Token, &id);
    }
    world.change(Kind::User, CREATOR, |admin| {
        (admin["password"], admin["mustChangePassword"]) = (ADMIN_PASSWORD.into(), true.into());
    });
    world.change(Kind::Setting, "server-url", |setting| setting["value"] = "".into());
}

impl World {
    /// Whether `bearer` opens `path`. If so, its owner is the caller.
    pub fn authenticate(&mut self, bearer: &str, path: &str) -> bool {
        let (id, key) = bearer.split_once(':').unwrap_or_default();
        let Some(token) = self.get(Kind::Token, id) else { return false };
        let (user_id, scope) = (text(&token["userId"]), text(&token["clusterId"]));
        let is_in_scope = |root: &str| format!("{path}/").starts_with(&format!("{root}/{scope}/"));
        let is_valid = token["token"] == key
            && token["enabled"] != false
            && !tokens::is_expired(token)
            && (scope.is_empty() || ["/k8s/clusters", "/v3/clusters", "/v3/cluster"].into_iter().any(is_in_scope))
            && self.get(Kind::User, user_id).is_some_and(|user| user["enabled"] != false);
        if is_valid {
            self.caller = Caller { user_id: user_id.into(), token_id: id.into() };
        }
        is_valid
    }

    /// A setting's value, or else its default.
    pub fn setting(&self, name: &str) -> &str {
        let setting = self.get(Kind::Setting, name).unwrap_or(&Value::Null);
        Some(text(&setting["value"])).filter(|value| !value.is_empty()).unwrap_or(text(&setting["default"]))
    }
}

/// `/v3-public`, which needs no token.
pub(crate) fn route_public(world: &mut World, request: &Request, path: &[&str]) -> Outcome {
    let is_login = request.method == "POST" && request.query.get("action").is_some_and(|it| it == "login");
    if !is_login || !path.join("/").eq_ignore_ascii_case("localProviders/local") {
        return Err(Reply::not_found("no such action"));
    }
    let sent = &request.body;
    let user = world.all(Kind::User).find(|user| user["username"] == text(&sent["username"]));
    let user = user.filter(|user| user["password"] == text(&sent["password"]));
    let user = user.ok_or_else(|| Reply::error(401, "Unauthorized", "authentication failed"))?;
    if user["enabled"] == false {
        return Err(Reply::error(403, "PermissionDenied", ""));
    }
    // The lifetime that the request asks for is ignored.
    let session = json!({"isDerived": false, "ttl": SESSION_MINUTES * 60_000, "description": sent["description"]});
    let user_id = text(&user["id"]).to_owned();
    let bearer = world.issue_token("token-", &user_id, session);
    let id = bearer.split(':').next();
    Ok(Reply::created(json!({"id": id, "type": "token", "baseType": "token", "token": bearer})))
}
