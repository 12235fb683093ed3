//! The token with which nodes and agents join a cluster.

use crate::clients::rancher2::Client;
use crate::framework::prelude::*;

/// The token and commands that join a node or an existing cluster to Rancher. Each command holds the token.
#[derive(Model)]
#[tf(camel_case)]
pub struct RegistrationToken {
    /// Its id, as `CLUSTER:NAME`.
    id: Field<String>,
    /// The id of the cluster in the management API.
    cluster_id: Field<String>,
    /// Its name.
    name: Field<String>,
    /// The secret itself.
    token: Field<String>,
    /// Imports an existing cluster when run against it.
    command: Field<String>,
    /// As `command`, without checking Rancher's certificate.
    insecure_command: Field<String>,
    /// The address of the manifest that `command` applies.
    manifest_url: Field<String>,
    /// Registers the Linux machine that it is run on. Append its roles, such as `--worker`.
    node_command: Field<String>,
    /// As `node_command`, without checking Rancher's certificate.
    insecure_node_command: Field<String>,
    /// Registers a Windows machine as a worker.
    windows_node_command: Field<String>,
    /// As `windows_node_command`, without checking Rancher's certificate.
    insecure_windows_node_command: Field<String>,
    /// The token's labels.
    labels: Field<Map>,
    /// The token's annotations.
    annotations: Field<Map>,
}

impl RegistrationToken {
    /// The cluster's token, or null if this user may not see it.
    pub async fn of(client: &Client, cluster_id: &str) -> Result<Field<Self>> {
        let Some(found) = client.registration_token(cluster_id).await? else { return Ok(Field::Null) };
        let mut token = Self::blank();
        token.absorb(&found)?;
        Ok(Field::Known(token))
    }
}
