//! What Rancher's webhook puts into a provisioning cluster that has a template for Pod Security Admission, and takes
//! out of one that has none. It does so at every write, so a configuration may have these or not.

use crate::model::{Json, Value};

const API_SERVER_ARGUMENTS: &str = "kube-apiserver-arg";

fn is_argument(argument: &Json) -> bool {
    let folder = argument.as_str().and_then(|it| it.strip_prefix("admission-control-config-file=/etc/rancher/"));
    matches!(folder, Some("rke2/config/rancher-psact.yaml" | "k3s/config/rancher-psact.yaml"))
}

/// The webhook also makes a list of a lone argument, and removes an empty one.
pub fn without_argument(mut global_config: Json) -> Json {
    let Some(settings) = global_config.as_object_mut() else { return global_config };
    let mut arguments = match settings.remove(API_SERVER_ARGUMENTS) {
        Some(Json::Array(arguments)) => arguments,
        lone => Vec::from_iter(lone),
    };
    arguments.retain(|it| !is_argument(it));
    if !arguments.is_empty() {
        settings.insert(API_SERVER_ARGUMENTS.into(), arguments.into());
    }
    global_config
}

/// Whether this is the webhook's `machine_selector_files` block.
pub fn is_file(files: &Value) -> bool {
    let [source] = files.get("file_sources").items() else { return false };
    source.get("secret").at(0).get("name").as_str().is_some_and(|it| it.ends_with("-admission-configuration-psact"))
}
