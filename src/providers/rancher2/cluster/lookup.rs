//! The data source `rancher2_cluster`.

use super::model::Cluster;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::CLUSTERS;
use crate::engine::prelude::*;
use crate::transport::json::text;

/// Finds a cluster of any kind by name, one made by `rancher2_cluster_v2` included.
#[derive(Model)]
pub struct ClusterLookup {
    /// The cluster's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// A kubeconfig. Each read mints a token for it, so it is filled in only for a configuration that reads it. The
    /// ephemeral resource `rancher2_kubeconfig` leaves no token behind.
    #[tf(sensitive_in_full_schema)]
    kube_config: Field<String>,
    /// The environment variables of Rancher's agents, as `NAME=value`.
    #[tf(unfilled_upstream)]
    agent_env_vars: Field<Vec<String>>,
    #[tf(
        flatten,
        computed,
        filters = ["default_pod_security_admission_configuration_template_name"],
        except = [
            "name", "kube_config", "agent_env_vars", "cluster_agent_deployment_customization",
            "fleet_agent_deployment_customization", "desired_agent_image", "desired_auth_image", "docker_root_dir",
            "enable_cluster_istio", "istio_enabled", "windows_prefered_cluster",
        ]
    )]
    found: Cluster,
}

impl DataSource for ClusterLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_cluster", Upstream::Sdk, "index/getCluster").single_items(&[
        "aks_config_v2",
        "cluster_auth_endpoint",
        "cluster_registration_token",
        "cluster_template_answers",
        "eks_config_v2",
        "gke_config_v2",
        "k3s_config",
        "oke_config",
        "rke2_config",
        "rke_config",
    ]);

    async fn read(&mut self, cx: &Context<Client>) -> Result<()> {
        let query = vec![("name".to_owned(), self.name.text().to_owned())];
        let listed = cx.client.objects(&CLUSTERS).list(&query).await?;
        let cluster = Found::new("cluster", query, listed).only()?;
        self.found = Cluster::blank();
        self.found.take(&cluster)?;
        self.found.read_companions(&cx.client, cx.may_be_configured("data.rancher2_cluster", "kube_config")).await?;
        self.kube_config = self.found.kube_config.clone();
        let variables = cluster["agentEnvVars"].as_array().into_iter().flatten();
        let variables = variables.map(|it| format!("{}={}", text(&it["name"]), text(&it["value"])));
        self.agent_env_vars.set(variables.collect::<Vec<_>>());
        Ok(())
    }
}
