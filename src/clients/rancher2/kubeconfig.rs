//! Kubeconfigs. Rancher mints a token for each one that it generates.

use serde_json::{Value, json};

use super::Client;
use super::clusters::{is_met, unless_denied};
use super::norman::CLUSTERS;
use crate::transport::json::text;
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

impl Client {
    /// `stored` while its token is valid, and otherwise a new kubeconfig. If Rancher cannot give one yet, or will not
    /// to this user, `stored` all the same.
    pub async fn kubeconfig(&self, cluster_id: &str, stored: &str) -> Result<String> {
        if !stored.is_empty() && self.is_kubeconfig_valid(cluster_id, stored).await? {
            return Ok(stored.to_owned());
        }
        if !can_have_kubeconfig(&self.objects(&CLUSTERS).get(cluster_id).await?) {
            return Ok(stored.to_owned());
        }
        Ok(unless_denied(self.generate_kubeconfig(cluster_id).await)?.unwrap_or_else(|| stored.to_owned()))
    }

    pub async fn generate_kubeconfig(&self, cluster_id: &str) -> Result<String> {
        // A token whose reply is lost is known to nobody, so asking again does no harm.
        let reply = self.post_action(&["clusters", cluster_id], "generateKubeconfig", &json!({}), true).await?;
        match text(&reply["config"]) {
            "" => Err(Error::new(ErrorKind::Other, "Rancher's reply to generateKubeconfig has no kubeconfig")),
            config => Ok(config.to_owned()),
        }
    }

    async fn is_kubeconfig_valid(&self, cluster_id: &str, config: &str) -> Result<bool> {
        // Without a token it runs the Rancher CLI to log in.
        let Some(bearer) = value_in(config, "token") else { return Ok(true) };
        if token_id(bearer).is_empty() {
            return Ok(false);
        }
        if let Some(token) = self.token(token_id(bearer)).await.or_absent()? {
            return Ok(token["enabled"] != false && token["expired"] != true);
        }
        // Rancher hides other users' tokens, and the state may be shared. Even a scoped token may read its cluster.
        match self.with_token(bearer.to_owned().into()).objects(&CLUSTERS).get(cluster_id).await {
            Err(error) if matches!(error.status, Some(401 | 403)) => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }
}

/// A kubeconfig for an authorized endpoint lists the cluster's own addresses, which Rancher learns when it connects.
pub fn can_have_kubeconfig(cluster: &Value) -> bool {
    cluster["localClusterAuthEndpoint"]["enabled"] != true || is_met(cluster, "Connected")
}

/// The first value of this key, if it is written on one line as Rancher writes `server` and `token`.
pub fn value_in<'a>(config: &'a str, key: &str) -> Option<&'a str> {
    let value = config.lines().find_map(|line| line.trim_start().strip_prefix(key)?.strip_prefix(':'))?;
    Some(value.trim().trim_matches(['"', '\''])).filter(|value| !value.is_empty())
}

/// The part of `id:secret` that is no secret.
pub fn token_id(bearer: &str) -> &str {
    bearer.split_once(':').map_or("", |(id, _)| id)
}
