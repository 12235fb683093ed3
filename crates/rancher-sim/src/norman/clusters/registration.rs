//! Registration tokens. The store makes the token, and a controller writes the commands.

use serde_json::{Value, json};

use crate::exchange::text;
use crate::norman::{Type, require_reference};
use crate::world::{Kind, World, random_suffix};

pub(crate) static REGISTRATION_TOKEN: Type = Type {
    required: &["clusterId"],
    fixed: &["clusterId", "name"],
    admit: |world, sent, _| require_reference(world, sent, "clusterId", Kind::Cluster),
    name: |of, token| format!("{}:{}", text(&token["clusterId"]), of.given_name(token)),
    created,
    ..Type::new(Kind::ClusterRegistrationToken, "clusterRegistrationToken", "name clusterId labels:map annotations:map")
};

/// The controller of provisioning clusters makes this one. Other clusters have none until a client asks.
pub(crate) fn add_default_token(world: &mut World, cluster_id: &str) {
    let mut token =
        json!({"id": format!("{cluster_id}:default-token"), "clusterId": cluster_id, "name": "default-token"});
    created(world, &mut token);
    world.put(Kind::ClusterRegistrationToken, token);
}

fn created(world: &mut World, token: &mut Value) {
    token["token"] = (0..10).map(|_| random_suffix()).collect::<String>().into();
    token["state"] = "active".into();
    let id = text(&token["id"]).to_owned();
    world.later(1, move |world| {
        let has_setting = world.get(Kind::Setting, "server-url").is_some();
        let server = if has_setting { world.setting("server-url") } else { &world.url }.to_owned();
        if !server.is_empty() {
            world.change(Kind::ClusterRegistrationToken, &id, |token| write_commands(token, &server));
        }
    });
}

fn write_commands(token: &mut Value, server: &str) {
    let secret = text(&token["token"]).to_owned();
    let manifest = format!("{server}/v3/import/{secret}_{}.yaml", text(&token["clusterId"]));
    let linux = |curl: &str| {
        let arguments = format!("--server {server} --label 'cattle.io/os=linux' --token {secret}");
        format!(" curl {curl} {server}/system-agent-install.sh | sudo  sh -s - {arguments}")
    };
    let windows = |curl: &str| {
        let arguments = format!("-Server {server} -Label 'cattle.io/os=windows' -Token {secret} -Worker");
        format!(" curl.exe {curl} {server}/wins-agent-install.ps1 -o install.ps1; ./install.ps1 {arguments}")
    };
    token["command"] = format!("kubectl apply -f {manifest}").into();
    token["insecureCommand"] = format!("curl --insecure -sfL {manifest} | kubectl apply -f -").into();
    token["nodeCommand"] = linux("-fL").into();
    token["insecureNodeCommand"] = linux("--insecure -fL").into();
    token["windowsNodeCommand"] = windows("-fL").into();
    token["insecureWindowsNodeCommand"] = windows("--insecure -fL").into();
    token["manifestUrl"] = manifest.into();
}
