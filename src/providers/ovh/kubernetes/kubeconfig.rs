//! A cluster's kubeconfig, and the ephemeral `ovh_cloud_project_kubeconfig`.

use super::CLUSTERS;
use crate::planning::yaml;
use crate::providers::ovh::prelude::*;
use crate::providers::ovh::project;

/// The parts of a kubeconfig that the `kubernetes` and `helm` providers take.
#[derive(Model)]
pub struct Credentials {
    /// The URL of the API server.
    host: Field<String>,
    /// The certificate of the cluster's authority: PEM, in base64.
    #[tf(sensitive)]
    cluster_ca_certificate: Field<String>,
    /// The administrator's certificate: PEM, in base64.
    #[tf(sensitive)]
    client_certificate: Field<String>,
    /// The administrator's private key: PEM, in base64.
    #[tf(sensitive)]
    client_key: Field<String>,
}

#[derive(Model)]
pub struct Access {
    /// The administrator's kubeconfig file, in YAML.
    #[tf(sensitive, local)]
    pub kubeconfig: Field<String>,
    /// The parts of that file, as a list of one.
    #[tf(sensitive, local, list)]
    pub kubeconfig_attributes: Field<Credentials>,
}

impl Access {
    pub async fn fetch(in_project: &impl Model, cluster: &str, call: &Call) -> Result<Self> {
        Self::parse(&Self::ask(in_project, cluster, call).await?)
    }

    pub async fn ask(in_project: &impl Model, cluster: &str, call: &Call) -> Result<Json> {
        Ok(CLUSTERS.of(in_project, call)?.objects.read_by_post(&[cluster, "kubeconfig"]).await?)
    }

    pub fn parse(reply: &Json) -> Result<Self> {
        let content = reply["content"].as_str().unwrap_or_default();
        // The parser's own words could quote the key.
        let file = yaml::parse(content).unwrap_or_default();
        let (server, user) = (&file["clusters"][0]["cluster"], &file["users"][0]["user"]);
        if !server.is_object() || !user.is_object() {
            return Err(Error::new("OVHcloud gave no usable kubeconfig for the cluster."));
        }
        let text = |value: &Json| value.as_str().unwrap_or_default().into();
        let credentials = Credentials {
            host: text(&server["server"]),
            cluster_ca_certificate: text(&server["certificate-authority-data"]),
            client_certificate: text(&user["client-certificate-data"]),
            client_key: text(&user["client-key-data"]),
        };
        Ok(Self { kubeconfig: content.into(), kubeconfig_attributes: credentials.into() })
    }
}

/// Reads the administrator's credentials for a Managed Kubernetes cluster, and keeps them out of plans and state.
#[derive(Model)]
pub struct Kubeconfig {
    #[tf(flatten, only = ["service_name"])]
    project: InProject,
    /// The cluster's id.
    #[tf(required, non_empty)]
    kube_id: Field<String>,
    /// The administrator's kubeconfig file, in YAML.
    #[tf(sensitive)]
    kubeconfig: Field<String>,
    #[tf(flatten)]
    credentials: Credentials,
}

impl Ephemeral for Kubeconfig {
    type Client = Api;

    const NAME: &'static str = "ovh_cloud_project_kubeconfig";

    async fn open(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut arguments = self.to_value();
        project::locate(&mut arguments)?;
        *self = Self::from_value(&arguments);
        let access = Access::fetch(self, self.kube_id.text(), cx).await?;
        self.kubeconfig = access.kubeconfig;
        if let Field::Known(credentials) = access.kubeconfig_attributes {
            self.credentials = credentials;
        }
        Ok(())
    }
}
