//! The ephemeral resource `rancher2_kubeconfig`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::clients::rancher2::Client;
use crate::clients::rancher2::kubeconfig::{token_id, value_in};
use crate::framework::prelude::*;
use crate::planning::yaml;
use crate::transport::json::text;

const TOKEN_ID: &str = "token_id";

/// A kubeconfig that lasts for one run and is never stored. Its token is revoked when the run ends.
#[derive(Model)]
pub struct Kubeconfig {
    /// The `id` of a `rancher2_cluster`, the `cluster_v1_id` of a `rancher2_cluster_v2`, or `local`.
    #[tf(required, non_empty)]
    cluster_id: Field<String>,
    /// The whole file.
    #[tf(sensitive)]
    kube_config: Field<String>,
    /// The URL at which Rancher serves the cluster's API.
    host: Field<String>,
    /// The bearer token. Empty if Rancher's setting `kubeconfig-generate-token` is off.
    #[tf(sensitive)]
    token: Field<String>,
    /// The authority of Rancher's certificate, in PEM. Empty if it is a public one.
    cluster_ca_certificate: Field<String>,
}

impl Ephemeral for Kubeconfig {
    type Client = Client;
    const NAME: &'static str = "rancher2_kubeconfig";

    async fn open(&mut self, cx: &Context<Client>) -> Result<()> {
        let config = cx.client.generate_kubeconfig(self.cluster_id.text()).await.at("cluster_id")?;
        if let Some(bearer) = value_in(&config, "token") {
            cx.remember(TOKEN_ID, token_id(bearer));
        }
        self.token.set(value_in(&config, "token").unwrap_or_default());
        self.host.set(value_in(&config, "server").unwrap_or_default());
        // Rancher folds this one over many lines.
        let parsed = yaml::parse(&config).unwrap_or_default();
        let authority = BASE64_STANDARD.decode(text(&parsed["clusters"][0]["cluster"]["certificate-authority-data"]));
        self.cluster_ca_certificate.set(String::from_utf8_lossy(&authority.unwrap_or_default()));
        self.kube_config.set(config);
        Ok(())
    }

    async fn close(cx: &Context<Client>) -> Result<()> {
        let Some(id) = cx.recall::<String>(TOKEN_ID).filter(|id| !id.is_empty()) else { return Ok(()) };
        Ok(operation::cleanup(cx.client.revoke_token(&id)).await?)
    }
}
