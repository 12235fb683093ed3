//! `/v3/tokens`, which has handlers of its own: a user sees only their tokens, and none can be changed.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{Kind, World, random_suffix};

/// A token as it is stored. `details` overrides the fields of an API key that never expires.
pub(super) fn record(id: &str, key: &str, user_id: &str, details: Value) -> Value {
    let mut token = json!({
        "id": id, "name": id, "token": key, "userId": user_id, "authProvider": "local", "isDerived": true,
        "enabled": true, "expired": false, "ttl": 0, "description": "", "clusterId": null,
        "created": Timestamp::now().strftime("%FT%TZ").to_string(),
        "labels": {"authn.management.cattle.io/token-userId": user_id, "cattle.io/creator": "norman"},
    });
    for (name, value) in details.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        token[name] = value.clone();
    }
    token
}

fn expiry(token: &Value) -> Option<Timestamp> {
    let lifetime = SignedDuration::from_millis(token["ttl"].as_i64().filter(|ttl| *ttl != 0)?);
    text(&token["created"]).parse::<Timestamp>().ok()?.checked_add(lifetime).ok()
}

/// A test need not wait: it may set `expired`.
pub(super) fn is_expired(token: &Value) -> bool {
    token["expired"] == true || expiry(token).is_some_and(|expiry| expiry <= Timestamp::now())
}

impl World {
    /// Stores a token whose id starts with `prefix`, and gives it as `id:key`.
    pub fn issue_token(&mut self, prefix: &str, user_id: &str, details: Value) -> String {
        let (id, key) = (format!("{prefix}{}", random_suffix()), (0..10).map(|_| random_suffix()).collect::<String>());
        self.put(Kind::Token, record(&id, &key, user_id, details));
        format!("{id}:{key}")
    }

    /// The milliseconds that a token gets when `asked` are asked for. 0 is for ever.
    pub fn clamp_lifetime(&self, asked: i64) -> i64 {
        match self.setting("auth-token-max-ttl-minutes").parse::<i64>().unwrap_or_default().saturating_mul(60_000) {
            0 => asked,
            longest if asked == 0 => longest,
            longest => asked.min(longest),
        }
    }
}

pub(crate) fn route(world: &mut World, request: &Request, path: &[&str]) -> Outcome {
    let caller = world.caller.clone();
    let is_own = |token: &&Value| token["userId"] == caller.user_id;
    let find = |id: &str| {
        let token = world.get(Kind::Token, id).filter(is_own).map(|token| show(world, token));
        token.ok_or_else(|| Reply::not_found(format!("{id} not found")))
    };
    match (request.method.as_str(), path, request.query.get("action").map(String::as_str)) {
        // Filters and limits are ignored.
        ("GET", [], _) => {
            let data: Vec<_> = world.all(Kind::Token).filter(is_own).map(|token| show(world, token)).collect();
            Ok(Reply::ok(json!({"type": "collection", "data": data})))
        }
        ("GET", [id], _) => find(id).map(Reply::ok),
        ("POST", [], None) => Ok(derive(world, &request.body)),
        ("POST", [], Some("logout")) => {
            world.remove(Kind::Token, &caller.token_id);
            Ok(Reply::ok(Value::Null))
        }
        ("DELETE", [id], _) => {
            if find(id)?["current"] == true {
                let message = "Cannot delete token for current session. Use logout instead";
                return Err(Reply::error(400, "ServerError", message));
            }
            world.remove(Kind::Token, id);
            Ok(Reply::no_content())
        }
        _ => Err(Reply::not_allowed(format!("Method {} not supported", request.method))),
    }
}

/// Only these three fields count: labels, annotations and `userId` are dropped.
fn derive(world: &mut World, sent: &Value) -> Reply {
    let ttl = world.clamp_lifetime(sent["ttl"].as_i64().unwrap_or_default());
    let details = json!({"ttl": ttl, "description": sent["description"], "clusterId": sent["clusterId"]});
    let user_id = world.caller.user_id.clone();
    let bearer = world.issue_token("token-", &user_id, details);
    let stored = world.get(Kind::Token, bearer.split(':').next().unwrap_or_default());
    let mut shown = show(world, stored.unwrap_or(&Value::Null));
    shown["token"] = bearer.into();
    Reply::created(shown)
}

fn show(world: &World, stored: &Value) -> Value {
    let mut shown = stored.clone();
    shown.as_object_mut().map(|fields| fields.remove("token"));
    shown["type"] = "token".into();
    shown["links"] = json!({"self": format!("{}/v3/tokens/{}", world.url, text(&stored["id"]))});
    shown["expired"] = is_expired(stored).into();
    shown["expiresAt"] = expiry(stored).map(|expiry| expiry.to_string()).unwrap_or_default().into();
    shown["current"] = (stored["id"] == world.caller.token_id && stored["isDerived"] == false).into();
    shown
}
