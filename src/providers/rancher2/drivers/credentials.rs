//! What a cloud credential holds, for each cloud.

use crate::framework::prelude::*;
use crate::providers::rancher2::driver_block::declare;

#[derive(Model)]
#[tf(each = declare)]
#[tf(exactly_one_of = [
    "amazonec2_credential_config", "azure_credential_config", "digitalocean_credential_config",
    "google_credential_config", "harvester_credential_config", "linode_credential_config",
    "openstack_credential_config", "s3_credential_config", "vsphere_credential_config",
])]
pub struct CredentialBlocks {
    /// An AWS access key, for EC2 and EKS.
    #[tf(wire = "amazonec2credentialConfig")]
    amazonec2_credential_config: Field<Amazon>,
    /// An Azure service principal, for virtual machines and AKS.
    #[tf(wire = "azurecredentialConfig")]
    azure_credential_config: Field<Azure>,
    /// A DigitalOcean token.
    #[tf(wire = "digitaloceancredentialConfig")]
    digitalocean_credential_config: Field<DigitalOcean>,
    /// A Google service account, for Compute Engine and GKE.
    #[tf(wire = "googlecredentialConfig")]
    google_credential_config: Field<Google>,
    /// Access to a Harvester cluster.
    #[tf(wire = "harvestercredentialConfig")]
    harvester_credential_config: Field<Harvester>,
    /// A Linode token.
    #[tf(wire = "linodecredentialConfig")]
    linode_credential_config: Field<Linode>,
    /// An OpenStack password.
    #[tf(wire = "openstackcredentialConfig")]
    openstack_credential_config: Field<OpenStack>,
    /// Access to an S3 store, for etcd snapshots.
    #[tf(wire = "s3credentialConfig")]
    s3_credential_config: Field<S3>,
    /// A vCenter account.
    #[tf(wire = "vmwarevspherecredentialConfig")]
    vsphere_credential_config: Field<Vsphere>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Amazon {
    /// The id of the access key.
    #[tf(required, secret)]
    access_key: Field<String>,
    /// The secret of the access key.
    #[tf(required, secret)]
    secret_key: Field<String>,
    /// The region to use where none is named.
    #[tf(optional)]
    default_region: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Azure {
    /// The application id of the service principal.
    #[tf(required, secret)]
    client_id: Field<String>,
    /// The password of the service principal.
    #[tf(required, secret)]
    client_secret: Field<String>,
    /// The id of the subscription.
    #[tf(required, secret)]
    subscription_id: Field<String>,
    /// The id of the directory.
    #[tf(optional, computed)]
    tenant_id: Field<String>,
    /// The Azure cloud, such as `AzureChinaCloud`. Rancher's default is the public one.
    #[tf(optional, computed)]
    environment: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct DigitalOcean {
    /// An API token with the right to write.
    #[tf(required, secret)]
    access_token: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Google {
    /// The JSON key of the service account.
    #[tf(required, secret, check = check::text(json_object).or_empty())]
    auth_encoded_json: Field<String>,
}

fn json_object(text: &str) -> Result<Map<Json>, String> {
    serde_json::from_str(text).map_err(|_| "is not a JSON object".into())
}

#[derive(Model)]
#[tf(camel_case)]
struct Harvester {
    /// Whether the Harvester cluster is imported into this Rancher, or external to it.
    #[tf(required, one_of_any_case = ["imported", "external"])]
    cluster_type: Field<String>,
    /// Rancher's id for an imported cluster.
    #[tf(optional)]
    cluster_id: Field<String>,
    /// The text of a kubeconfig for the cluster.
    #[tf(required, secret)]
    kubeconfig_content: Field<String>,
}

#[derive(Model)]
struct Linode {
    /// A personal access token.
    #[tf(required, secret)]
    token: Field<String>,
}

#[derive(Model)]
struct OpenStack {
    /// The password of the user that a template or machine config names.
    #[tf(required, secret)]
    password: Field<String>,
}

/// A credential is a Kubernetes secret, which holds only text.
const FLAG_AS_TEXT: Conversion = Conversion { to_wire: |flag| flag.to_string().into(), from_wire: |text| text };

#[derive(Model)]
#[tf(camel_case)]
struct S3 {
    /// The id of the access key.
    #[tf(required, secret)]
    access_key: Field<String>,
    /// The secret of the access key.
    #[tf(required, secret)]
    secret_key: Field<String>,
    /// The bucket to use where a cluster names none.
    #[tf(optional)]
    default_bucket: Field<String>,
    /// The folder within that bucket.
    #[tf(optional)]
    default_folder: Field<String>,
    /// The region of that bucket.
    #[tf(optional)]
    default_region: Field<String>,
    /// The host name of the store.
    #[tf(optional)]
    default_endpoint: Field<String>,
    /// The PEM certificate of the authority that signed the store's certificate.
    #[tf(optional, secret, wire = "defaultEndpointCA")]
    default_endpoint_ca: Field<String>,
    /// Accepts any certificate from the store.
    #[tf(optional, wire = "defaultSkipSSLVerify", convert = FLAG_AS_TEXT)]
    default_skip_ssl_verify: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Vsphere {
    /// The host name of vCenter.
    #[tf(required)]
    vcenter: Field<String>,
    /// The port of vCenter.
    #[tf(default = "443")]
    vcenter_port: Field<String>,
    /// The vCenter user.
    #[tf(required)]
    username: Field<String>,
    /// The user's password.
    #[tf(required, secret)]
    password: Field<String>,
}
