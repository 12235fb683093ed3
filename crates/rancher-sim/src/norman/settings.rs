//! The server's settings and feature flags.

use serde_json::{Value, json};

use super::Type;
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, Release, World};

/// Each with its default.
const BUILT_IN: &[(&str, &str)] = &[
    ("agent-tls-mode", "strict"),
    ("auth-token-max-ttl-minutes", "129600"),
    ("cacerts", ""),
    ("first-login", "true"),
    ("k8s-version", ""),
    ("kubeconfig-default-token-ttl-minutes", "43200"),
    ("kubeconfig-generate-token", "true"),
    ("password-min-length", "12"),
    ("server-url", ""),
    ("server-version", ""),
    ("ui-default-landing", "vue"),
    ("ui-pl", "rancher"),
];

pub(super) static SETTING: Type = Type {
    fixed: &["name"],
    seed: |world| {
        for (name, default) in BUILT_IN {
            let value = if *name == "server-url" { world.url.clone() } else { String::new() };
            world.put(Kind::Setting, json!({"id": name, "name": name, "value": value, "default": default}));
        }
    },
    admit: admit_setting,
    name: |of, setting| of.given_name(setting),
    created: |world, setting| setting["creatorId"] = world.caller.user_id.as_str().into(),
    shown: show_setting,
    ..Type::new(Kind::Setting, "setting", "name value labels:map annotations:map")
};

/// A test sets `source` to `env` for a setting that the server takes from its environment.
fn admit_setting(_: &World, sent: &mut Value, stored: Option<&Value>) -> Outcome<()> {
    let stored = stored.unwrap_or(&Value::Null);
    let id = text(&stored["id"]);
    if stored["source"] == "env" {
        return Err(Reply::not_allowed(format!("{id} is readOnly because its value is from environment variable")));
    }
    if id == "cacerts" {
        return Err(Reply::not_allowed(format!("{id} is readOnly")));
    }
    if sent["value"].is_string() { Ok(()) } else { Err(Reply::error(500, "ServerError", "value not found")) }
}

fn show_setting(world: &World, setting: &mut Value) {
    if setting["id"] == "server-version" {
        setting["default"] = match world.release {
            Release::V2_11 => "v2.11.3",
            Release::V2_12 => "v2.12.0",
            Release::V2_13 => "v2.13.1",
        }
        .into();
    }
    let source = match (text(&setting["source"]), text(&setting["value"])) {
        ("env", _) => "env",
        (_, "") => "default",
        _ => "db",
    };
    if source == "default" {
        setting["value"] = text(&setting["default"]).to_owned().into();
    }
    (setting["source"], setting["customized"]) = (source.into(), (source == "db").into());
}

pub(super) static FEATURE: Type = Type {
    writes: &["PUT"],
    seed: |world| {
        let flags = [("continuous-delivery", true), ("harvester", true), ("unsupported-storage-drivers", false)];
        for (name, default) in flags {
            world.put(Kind::Feature, json!({"id": name, "name": name, "status": {"default": default}}));
        }
    },
    admit: |_, sent, stored| {
        let refuse = |message: String| Err(Reply::error(422, "InvalidBodyContent", message));
        match (&sent["value"], stored.and_then(|it| it["status"]["lockedValue"].as_bool())) {
            (Value::Null, _) => refuse("must contain value".into()),
            (_, Some(locked)) => refuse(format!("feature flag cannot be changed from current value: {locked}")),
            _ => Ok(()),
        }
    },
    shown: |_, feature| {
        if feature["value"].is_null() {
            feature["value"] = feature["status"]["default"].clone();
        }
    },
    ..Type::new(Kind::Feature, "feature", "value:flag labels:map annotations:map")
};
