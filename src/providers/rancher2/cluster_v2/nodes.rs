//! What Rancher puts on the nodes of a provisioning cluster: settings, files and registries.

use super::wire::{self, BY_HOSTNAME, BYTES, SORTED};
use crate::framework::prelude::*;

/// Settings for some of the machines.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct SelectorConfig {
    /// Which machines. Without it, all.
    #[tf(block)]
    machine_label_selector: Field<Selector>,
    /// Settings of RKE2 or K3s, in YAML.
    #[tf(default = "protect-kernel-defaults: false", apply = wire::yaml_mapping)]
    config: Field<String>,
}

/// Files for some of the machines.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct SelectorFiles {
    /// Which machines. Without it, all.
    #[tf(block)]
    machine_label_selector: Field<Selector>,
    /// Where the files come from.
    #[tf(block)]
    file_sources: Field<Vec<FileSource>>,
}

/// A Kubernetes label selector. A machine must meet all of it.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct Selector {
    /// Labels that a machine must have.
    #[tf(optional)]
    match_labels: Field<Map>,
    /// Rules that its labels must meet.
    #[tf(block)]
    match_expressions: Field<Vec<Expression>>,
}

/// A rule for one label.
#[derive(Model)]
#[tf(each = wire::sparse)]
struct Expression {
    /// The label's key.
    #[tf(optional)]
    key: Field<String>,
    /// `In`, `NotIn`, `Exists` or `DoesNotExist`.
    #[tf(optional)]
    operator: Field<String>,
    /// The values for `In` and `NotIn`.
    #[tf(optional, unordered, convert = SORTED)]
    values: Field<Vec<String>>,
}

/// An object in the cluster's namespace. Its annotation `rke.cattle.io/object-authorized-for-clusters` must name the cluster.
#[derive(Model)]
#[tf(each = wire::sparse)]
struct FileSource {
    /// A secret that holds files.
    #[tf(block)]
    secret: Field<FileHolder>,
    /// A config map that holds files.
    #[tf(block, wire = "configMap")]
    configmap: Field<FileHolder>,
}

/// A secret or a config map.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct FileHolder {
    /// Its name.
    #[tf(required)]
    name: Field<String>,
    /// The mode of files that have no `permissions`, such as `0600`.
    #[tf(optional)]
    default_permissions: Field<String>,
    /// The keys that become files.
    #[tf(block)]
    items: Field<Vec<File>>,
}

/// One file.
#[derive(Model)]
#[tf(each = wire::sparse)]
struct File {
    /// The key that holds its content.
    #[tf(required)]
    key: Field<String>,
    /// Its absolute path on the machine.
    #[tf(required)]
    path: Field<String>,
    /// Its mode, such as `0644`.
    #[tf(optional)]
    permissions: Field<String>,
    /// Whether it can change without a drain of the node.
    #[tf(optional)]
    dynamic: Field<bool>,
    /// The SHA-256 that the content must have, in base64.
    #[tf(optional)]
    hash: Field<String>,
}

/// Where nodes pull images from.
#[derive(Model)]
#[tf(each = wire::sparse)]
pub struct Registries {
    /// How to connect to each registry.
    #[tf(block, unordered, convert = BY_HOSTNAME)]
    configs: Field<Vec<RegistryAccess>>,
    /// What to use in the place of a registry.
    #[tf(block, unordered, convert = BY_HOSTNAME)]
    mirrors: Field<Vec<Mirror>>,
}

/// Credentials and trust for one registry.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct RegistryAccess {
    /// The registry's host, with its port if it has one.
    #[tf(required)]
    hostname: Field<String>,
    /// The secret, in the cluster's namespace, that holds the login.
    #[tf(optional)]
    auth_config_secret_name: Field<String>,
    /// The secret that holds a client certificate.
    #[tf(optional)]
    tls_secret_name: Field<String>,
    /// The authorities to trust, in PEM.
    #[tf(optional, convert = BYTES)]
    ca_bundle: Field<String>,
    /// Whether any certificate is accepted.
    #[tf(optional, wire = "insecureSkipVerify")]
    insecure: Field<bool>,
}

/// The mirrors of one registry.
#[derive(Model)]
#[tf(each = wire::sparse)]
struct Mirror {
    /// The registry's host, as image names have it.
    #[tf(required)]
    hostname: Field<String>,
    /// The mirrors' URLs, in the order in which they are tried.
    #[tf(optional, wire = "endpoint")]
    endpoints: Field<Vec<String>>,
    /// Regular expressions for image names, each with its replacement.
    #[tf(optional, wire = "rewrite")]
    rewrites: Field<Map>,
}

/// Absolute paths on the nodes. Rancher refuses to change them later.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct DataDirectories {
    /// For Rancher's system agent.
    #[tf(optional)]
    system_agent: Field<String>,
    /// For the files of provisioning.
    #[tf(optional)]
    provisioning: Field<String>,
    /// For RKE2 or K3s.
    #[tf(optional)]
    k8s_distro: Field<String>,
}
