//! The server's settings.

use serde_json::json;

use super::Type;
use crate::world::{Kind, Release};

pub(super) static SETTING: Type = Type {
    seed: |world| {
        world.put(Kind::Setting, json!({"id": "k8s-version", "value": ""}));
        world.put(Kind::Setting, json!({"id": "server-version"}));
    },
    shown: |world, setting| {
        if setting["id"] == "server-version" {
            setting["value"] = match world.release {
                Release::V2_11 => "v2.11.3",
                Release::V2_12 => "v2.12.0",
                Release::V2_13 => "v2.13.1",
            }
            .into();
        }
    },
    ..Type::read_only(Kind::Setting, "setting")
};
