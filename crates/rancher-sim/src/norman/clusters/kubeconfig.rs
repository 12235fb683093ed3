//! The action `generateKubeconfig`, which mints a token each time.

use serde_json::{Value, json};

use crate::exchange::text;
use crate::world::World;

const DEFAULT_MINUTES: i64 = 43_200;

pub(super) fn generate(world: &mut World, cluster: &Value) -> String {
    let (id, name, endpoint) = (text(&cluster["id"]), text(&cluster["name"]), &cluster["localClusterAuthEndpoint"]);
    let host = world.url.trim_start_matches("http://");
    let mut servers = vec![(name.to_owned(), format!("https://{host}/k8s/clusters/{id}"))];
    let is_direct = endpoint["enabled"] == true;
    servers.extend(is_direct.then(|| match text(&endpoint["fqdn"]) {
        "" => (format!("{name}-node-1"), "https://192.0.2.11:6443".to_owned()),
        fqdn => (format!("{name}-fqdn"), format!("https://{fqdn}")),
    }));
    let login = if world.setting("kubeconfig-generate-token") == "false" {
        format!("exec:\n      args:\n        - token\n        - --server={host}\n      command: rancher")
    } else {
        format!("token: \"{}\"", mint(world, is_direct.then_some(id)))
    };
    let mut lines = vec!["apiVersion: v1\nkind: Config\nclusters:".to_owned()];
    lines.extend(servers.iter().map(|(name, url)| format!("- name: \"{name}\"\n  cluster:\n    server: \"{url}\"")));
    lines.push(format!("\nusers:\n- name: \"{name}\"\n  user:\n    {login}\n\n\ncontexts:"));
    for (context, _) in &servers {
        lines.push(format!("- name: \"{context}\"\n  context:\n    user: \"{name}\"\n    cluster: \"{context}\""));
    }
    lines.push(format!("\ncurrent-context: \"{name}\"\n"));
    lines.join("\n")
}

/// Only the token for an authorized endpoint is scoped to its cluster.
fn mint(world: &mut World, scope: Option<&str>) -> String {
    let minutes = world.setting("kubeconfig-default-token-ttl-minutes").parse().unwrap_or(DEFAULT_MINUTES);
    let ttl = world.clamp_lifetime(minutes.saturating_mul(60_000));
    let user_id = world.caller.user_id.clone();
    let details = json!({"ttl": ttl, "description": "Kubeconfig token", "clusterId": scope});
    world.issue_token(&format!("kubeconfig-{user_id}"), &user_id, details)
}
