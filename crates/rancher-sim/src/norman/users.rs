//! Users, their passwords, and the search for principals.

use serde_json::{Value, json};

use super::{Removal, Type, show};
use crate::access;
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{Kind, World};

const FIELDS: &str = "name description username password enabled:flag=true mustChangePassword:flag principalIds:list \
    labels:map annotations:map";

pub(super) static USER: Type = Type {
    fixed: &["password"],
    passwords: &["password"],
    admit,
    created: |_, user| {
        user["principalIds"] = json!([format!("local://{}", text(&user["id"]))]);
        user["state"] = "active".into();
    },
    deleted,
    actions: |_| &["setpassword"],
    act: set_password,
    ..Type::new(Kind::User, "user", FIELDS)
};

pub(super) static TOKEN: Type = Type {
    writes: &["POST", "DELETE"],
    intercept: |world, request, path| Some(access::route_tokens(world, request, path)),
    ..Type::new(Kind::Token, "token", "")
};

pub(super) static PRINCIPAL: Type =
    Type { collection_actions: &["search"], act: search, ..Type::read_only(Kind::Principal, "principal") };

fn admit(world: &World, sent: &mut Value, stored: Option<&Value>) -> Outcome<()> {
    if let Some(stored) = stored {
        if stored["id"] == world.caller.user_id && sent["enabled"] == false {
            return Err(Reply::error(422, "InvalidAction", "You cannot deactivate yourself"));
        }
        return Ok(());
    }
    check_password(world, text(&sent["username"]), text(&sent["password"]))?;
    if world.all(Kind::User).any(|user| user["username"] == sent["username"]) {
        let mut refusal = Reply::error(422, "NotUnique", "Username is already in use.");
        refusal.body["fieldName"] = "username".into();
        return Err(refusal);
    }
    Ok(())
}

fn check_password(world: &World, username: &str, password: &str) -> Outcome<()> {
    let shortest: usize = world.setting("password-min-length").parse().unwrap_or_default();
    let problem = match password {
        _ if password.chars().count() < shortest => format!("Password must be at least {shortest} characters"),
        _ if password == username => "Password cannot be the same as username".into(),
        _ => return Ok(()),
    };
    Err(Reply::error(422, "InvalidBodyContent", problem))
}

fn deleted(world: &mut World, user: &Value) -> Outcome<Removal> {
    if user["id"] == world.caller.user_id {
        return Err(Reply::error(422, "InvalidAction", "You cannot delete yourself"));
    }
    for kind in
        [Kind::Token, Kind::GlobalRoleBinding, Kind::ClusterRoleTemplateBinding, Kind::ProjectRoleTemplateBinding]
    {
        let owned = world.all(kind).filter(|it| it["userId"] == user["id"]);
        for id in owned.map(|it| text(&it["id"]).to_owned()).collect::<Vec<_>>() {
            world.remove(kind, &id);
        }
    }
    Ok(Removal::Lingering)
}

/// The user's tokens stay valid.
fn set_password(world: &mut World, mut user: Value, _: &str, request: &Request) -> Outcome {
    let password = text(&request.body["newPassword"]);
    let username = user["username"].as_str();
    let username = username.ok_or_else(|| Reply::error(500, "ServerError", "Cannot set password of non-local user"))?;
    check_password(world, username, password)?;
    (user["password"], user["mustChangePassword"]) = (password.into(), false.into());
    world.change(Kind::Setting, "first-login", |setting| setting["value"] = "false".into());
    let user = world.put(Kind::User, user);
    Ok(Reply::ok(show(world, &USER, &user)))
}

/// Of the local provider, which has no groups.
fn search(world: &mut World, _: Value, _: &str, request: &Request) -> Outcome {
    let folded = |value: &Value| text(value).to_lowercase().split_whitespace().collect::<String>();
    let key = folded(&request.body["name"]);
    let matches = |user: &&Value| {
        text(&user["id"]).starts_with(&key) || ["username", "name"].iter().any(|it| folded(&user[it]).contains(&key))
    };
    let principal = |user: &Value| {
        let name = if text(&user["name"]).is_empty() { &user["username"] } else { &user["name"] };
        json!({
            "id": format!("local://{}", text(&user["id"])), "type": "principal", "principalType": "user",
            "provider": "local", "name": name, "loginName": user["username"],
        })
    };
    let wants_users = matches!(text(&request.body["principalType"]), "" | "user");
    let data: Vec<_> = world.all(Kind::User).filter(|_| wants_users).filter(matches).map(principal).collect();
    Ok(Reply::ok(json!({"type": "collection", "data": data})))
}
